// Numbers and strings.
#pragma once

#include "syntax/cursor.hpp"

namespace archec::syntax {

/// At a Number token: a Number or a Duration.
model::Expr read_number(Cursor& in);

/// At a String token: its content, with escapes replaced.
std::string read_string(Cursor& in);

/// The `0` of `0..5ms` takes the unit of the `5ms`.
void share_unit(Cursor& in, model::Expr& low, const model::Expr& high);

} // namespace archec::syntax
