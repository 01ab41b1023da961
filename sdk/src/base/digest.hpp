#pragma once

#include <string>
#include <string_view>

namespace archec {

/// Sixteen hex digits that change with the text, but not with its line endings. They tell an accident, not a forgery.
std::string digest_of(std::string_view text);

} // namespace archec
