// Alternating simulation: an inside refines a protocol if it takes all that the protocol surely takes, and gives only
// what the protocol may give, and so on from wherever those lead.
//
// That alone asks nothing about an input that the protocol takes only before or after an `internal`, so a part that
// died or went wild there would pass. So such an input is followed wherever both can take it. And where the inside has
// gone quiet, it must refine a state in which the protocol has too; if there is none, it must take those inputs.
#pragma once

#include "interfaces/refinement/outside.hpp"

namespace archec::interfaces {

/// A run after which the inside gives an output that the protocol does not, or refuses an input that it takes.
struct Difference {
  std::vector<std::uint32_t> run; ///< The Assembly's actions. For an output, the last one gives it.
  Passing passing;
  std::uint32_t inside_state = 0;
  std::uint32_t protocol_state = 0;
  bool protocol_chose = false; ///< It could have gone another way, where another run tells them apart.
};

struct Simulation {
  std::optional<Difference> difference;
  std::set<Passing> seen; ///< In the runs that the protocol asks of the inside.
};

/// Throws TooLarge.
Simulation simulate(Outside& inside, Outside& protocol);

} // namespace archec::interfaces
