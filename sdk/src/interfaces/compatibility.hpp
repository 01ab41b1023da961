// Whether the players of an Assembly fit together, and if not, how they clash.
#pragma once

#include "interfaces/composition.hpp"

namespace archec::interfaces {

/// A run of sends and internal moves, after which a message is sent that cannot be taken.
struct Clash {
  std::vector<std::uint32_t> run; ///< Its actions. The last is that message.
  std::uint32_t refuser = 0;
  Places places; ///< Before the last action.
};

/// A shortest one that these players can come to from there. Throws TooLarge.
std::optional<Clash> clash_from(const Cast& cast, const Places& start, std::span<const std::uint32_t> players);

struct Compatibility {
  enum class Answer : std::uint8_t { Yes, Unknown, No };

  explicit Compatibility(const Cast& cast);

  /// Those of the whole composition, if it is known and they fit in 64 bits: states, and transitions.
  std::optional<std::pair<std::uint64_t, std::uint64_t>> size() const;

  Answer answer = Answer::Yes;
  /// One for each group of players that has nothing to do with the others. All are here if it is Yes with no `limit`.
  std::vector<Composition> groups;
  std::optional<Clash> clash; ///< If it is No, unless there is a `limit`.
  std::string limit;          ///< What was too large.

private:
  void add_group(const Cast& cast, std::span<const std::uint32_t> players);
};

} // namespace archec::interfaces
