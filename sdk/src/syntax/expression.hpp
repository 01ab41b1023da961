// Expressions and formulas, for the readers of statements. Each gives an Invalid node if the cursor has failed.
#pragma once

#include "syntax/cursor.hpp"

namespace archec::syntax {

/// A whole formula. It stops before `followers`, the words of the statement around it; any other word is a mistake.
model::Expr parse_formula(Cursor& in, Words followers = {});
/// The same where no time passes, as in an action: there `next(x)` calls a function.
model::Expr parse_expression(Cursor& in, Words followers = {});
/// A formula in a sentence, where any word may follow.
model::Expr parse_phrase(Cursor& in, Words followers);

/// Arithmetic, with no comparison or logic outside parentheses.
model::Expr parse_value(Cursor& in);
/// `lo..hi`
model::Expr parse_range(Cursor& in);
model::Expr parse_range_or_value(Cursor& in);
/// A literal, a name, or anything in parentheses.
model::Expr parse_duration(Cursor& in);
/// `wheel[0].cmd`. `what` is for the message: "a port".
model::Expr parse_path(Cursor& in, std::string_view what);
/// A path or a call: how an action starts.
model::Expr parse_target(Cursor& in);
/// At a `(`: `(1, mode = Auto)`
std::vector<model::Expr> parse_arguments(Cursor& in);

} // namespace archec::syntax
