// What a verdict says of the search behind it.
#pragma once

#include "search/report.hpp"

namespace archec::verify {

/// "6,625,109 states"
std::string counted_in_groups(std::uint64_t count, std::string_view noun);

/// Of a search that has reached a limit: how far it got, what made it large, and what to do.
std::string how_far(const Report& report, std::size_t most_bytes);

std::string what_was_sampled(const std::set<std::string>& names);

/// What a pass takes for granted, on that tick and with those inputs.
std::string premises_of(const Stage& stage, const std::set<Nanoseconds>& ticks, const std::set<MoveId>& inputs);

} // namespace archec::verify
