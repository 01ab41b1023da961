// What a verdict says of the search behind it.
#pragma once

#include "search/report.hpp"

namespace archec::verify {

/// "6,625,109 states"
std::string counted_in_groups(std::uint64_t count, std::string_view noun);

/// Of a search that has reached a limit: how far it got, what made it large, and what to do.
std::string how_far(const Report& report, std::size_t most_bytes);

std::string what_was_sampled(const std::set<std::string>& names);

/// "a, b, c and 2 more"
std::string some_of(std::vector<std::string> names);

} // namespace archec::verify
