// Expressions back to text.
#pragma once

#include "model/expr.hpp"

#include <span>

namespace archec::syntax {

/// On one line, with the parentheses that it needs to be read back the same.
std::string print(const model::Expr& expr);
/// The same, for `parse_value` or `parse_range_or_value` to read.
std::string print_value(const model::Expr& expr);
/// The same, for `parse_duration` to read.
std::string print_duration(const model::Expr& expr);
/// `(1, mode = Auto)`
std::string print_arguments(std::span<const model::Expr> arguments);
/// In quotes, with escapes.
std::string print_string(std::string_view content);

/// Whether it is one word, which needs no backticks where a name is declared.
bool is_plain(std::string_view name);

} // namespace archec::syntax
