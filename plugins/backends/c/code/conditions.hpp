// Conditions in C, with nothing in them that is always true or always false.
#pragma once

#include "code/scalars.hpp"

namespace archec::c {

/// `a && b` or `a || b` of any number; with none, the constant.
Code all_of(const std::vector<Code>& conditions);
Code any_of(const std::vector<Code>& conditions);
/// With no comparison that the number's C type decides.
Code is_among(const Code& number, std::span<const Range> ranges);
/// `if (condition) { ... }`, or only what is inside if that is the constant `true`.
void write_if(Source& out, const Code& condition, const std::function<void()>& inside);

} // namespace archec::c
