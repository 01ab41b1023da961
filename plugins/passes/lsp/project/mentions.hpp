// Each place at which a declaration's name is written, and which declarations must keep one name.
#pragma once

#include "elaborate/index.hpp"
#include "project/spelling.hpp"

#include <span>

namespace archec::lsp {

using elaborate::Declaration;

struct Mention : Spelt {
  const Declaration* declaration = nullptr;
  bool declares = false;
};

class Mentions {
public:
  explicit Mentions(const elaborate::Index& index);

  /// By file, line and column. A name that means several declarations comes once for each.
  const std::vector<Mention>& all() const { return all_; }
  /// Those of the name that the place is in, or just after.
  std::span<const Mention> at(Location place) const;
  /// Declarations have one family if one replaces the other, or if a name that is written once means both.
  std::size_t family_of(const Declaration& declaration) const { return families_[declaration.number]; }

private:
  void add(const elaborate::Index& index, const elaborate::Use& use, PathReader& path);
  void add_steps_before(const elaborate::Index& index, const Declaration& last, std::string_view prefix,
                        PathReader& path);
  void find_families(const elaborate::Index& index);

  std::vector<Mention> all_;
  std::vector<std::size_t> families_;
};

} // namespace archec::lsp
