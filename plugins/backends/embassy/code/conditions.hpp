// Conditions in Rust, with nothing in them that is always true or always false.
#pragma once

#include "code/scalars.hpp"

#include <functional>

namespace archec::embassy {

/// `a && b` or `a || b` of any number; with none, the constant.
Code all_of(const std::vector<Code>& conditions);
Code any_of(const std::vector<Code>& conditions);
Code negated(const Code& condition);
/// With no comparison that the number's type decides.
Code is_among(const Code& number, std::span<const Range> ranges);

/// `if condition { ... }`; only what is inside if that is the constant `true`, and nothing if it is `false`.
void write_if(Source& out, const Code& condition, const std::function<void()>& inside);

/// What is done for one pattern: statements, each with its `;`.
struct Arm {
  std::string pattern;
  Texts statements;
};

/// A `match`, or an `if let` where that says as much. Arms with no statement do nothing, as do other values unless the
/// arms are `all` there is.
void write_match(Source& out, const std::string& subject, std::vector<Arm> arms, bool all);

} // namespace archec::embassy
