// Procedures, statements and expressions as text.
#pragma once

#include "program/program.hpp"

namespace archec::program_text {

/// In backticks, unless it is one word.
std::string name_text(const std::string& name);
std::string type_text(const prog::Types& types, prog::TypeId id);
std::string value_text(const prog::Types& types, prog::TypeId id, const Value& value);

/// `component` is the unit as the model has it; null for the shared one.
std::string procedure_text(const prog::Program& program, const prog::Unit& unit, const sys::Component* component,
                           const prog::Procedure& procedure);

} // namespace archec::program_text
