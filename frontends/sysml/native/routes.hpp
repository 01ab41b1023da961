// The way from a whole to a feature of one of its parts.
#pragma once

#include "native/blueprints.hpp"

namespace archec::sysml {

/// A feature of a part, or of the whole itself.
struct End {
  std::vector<Route> parts;
  const Blueprint* owner = nullptr;
  const Frame* feature = nullptr; ///< Among the owner's own frames.

  bool is_own() const { return parts[0].empty(); }
};

/// Which part of an array is meant, from 1.
using Positions = std::map<const Element*, std::int64_t>;

/// For a frame that lies in the whole's root. Throws Unfit if a position has no part.
End descend(Frames& frames, const Blueprint& whole, const Frame& frame, const Positions& positions = {});

/// Adds links to a whole. An interface and a flow over it are one link, or each message would arrive twice.
class Linker {
public:
  using Ends = std::pair<std::string, std::string>;

  explicit Linker(Blueprint& whole) : whole_(whole) {}
  Ends link(const Route& from, const Route& to, Location where, bool both_ways);

private:
  Blueprint& whole_;
  std::set<Ends> linked_;
};

/// Links what is sent `to` a part, if both ends lie in parts of this whole. The rest waits for a whole around it.
void deliver_parcels(Frames& frames, Blueprint& whole, Linker& linker);

} // namespace archec::sysml
