// What has made a space large.
#pragma once

#include "search/rows.hpp"

namespace archec::verify {

/// The few things in a state that take the most values in a sample of the states, each with how many.
std::vector<std::pair<std::string, std::size_t>> widest_in(const Rows& states, const Bits& bits);

} // namespace archec::verify
