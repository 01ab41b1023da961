// Sets of the implementation's moves, in words.
#pragma once

#include "moves.hpp"

namespace archec::verify::conflicts {

/// Descriptions such as "p in A and p sends M" that together take in all of `moves`, and nothing outside `at_most`.
/// One that is empty means any move. Of very many, the last stands for the rest.
std::vector<std::string> describe(std::span<const Moves::Choice> choices, Bdd moves, Bdd at_most);

} // namespace archec::verify::conflicts
