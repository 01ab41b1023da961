// EARS sentences, for the readers of statements.
#pragma once

#include "syntax/cursor.hpp"

namespace archec::syntax {

/// Up to the end of the statement. Nothing if the cursor has failed.
std::optional<model::Sentence> parse_sentence(Cursor& in);

} // namespace archec::syntax
