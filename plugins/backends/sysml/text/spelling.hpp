// Names, strings and numbers as SysML writes them.
#pragma once

#include "base/value.hpp"

#include <optional>
#include <string>

namespace archec::sysml {

/// In quotes, unless it is a plain word and no keyword.
std::string spell_name(std::string_view name);
std::string spell_string(std::string_view text);
/// Nothing for a whole number beyond 32 bits, which SysML tools do not read.
std::optional<std::string> spell_number(const Value& number);

/// "BRAKE_CMD" gives "BrakeCmd".
std::string pascal_case(std::string_view name);
/// "BRAKE_CMD" gives "brakeCmd".
std::string camel_case(std::string_view name);

/// Whether parts, actions or their kin inherit the name from the standard library, so that it would hide a model's own.
bool is_inherited(std::string_view name);

} // namespace archec::sysml
