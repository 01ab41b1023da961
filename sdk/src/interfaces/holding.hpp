// The inputs that the environment must hold back, although a part that they go to could take them.
#pragma once

#include "interfaces/compatibility.hpp"

namespace archec::interfaces {

struct Holding {
  /// Some players, each in one state.
  using Situation = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

  std::uint32_t input = 0;
  bool is_for_ever = false;
  std::vector<Situation> situations; ///< It must be held back in each of these, and nowhere else.
  std::size_t further_states = 0;    ///< But for these, which have no situation.
  std::optional<Clash> otherwise;    ///< What giving it can lead to, at the first chance.
};

std::vector<Holding> holdings_in(const Cast& cast, const Composition& composition);

/// What giving the input in that state can lead to; nothing if that is too far to find.
std::optional<Clash> clash_after(const Cast& cast, const Composition& composition, std::uint32_t state,
                                 std::uint32_t input);

} // namespace archec::interfaces
