// What a search takes for granted about the environment, and so has to say.
#pragma once

#include "slice/slice.hpp"

namespace archec::verify {

/// Whether an open port gets a message of which no value can be tried.
bool has_untried_input(const Stage& stage);
/// Why the slice lacks an input that could matter to it, so that it proves nothing; empty if it lacks none.
std::string untried_input(const Slice& slice);

/// Of the fields of its inputs that matter: that they are valid, or count in order.
std::set<std::string> premises_about_fields(const Slice& slice);

/// All that a pass takes for granted, on those ticks and with those inputs.
std::string premises_of(const Stage& stage, const std::set<Nanoseconds>& ticks, const std::set<MoveId>& inputs,
                        const std::set<std::string>& others);

} // namespace archec::verify
