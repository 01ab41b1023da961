// From a DBC file's statements to the Model's declarations.
#pragma once

#include "database.hpp"
#include "model/model.hpp"

namespace archec::dbc {

model::File to_declarations(const Database& database, const SourceFile& source, Diagnostics& diagnostics);

/// One field for each signal, in order.
std::vector<model::Field> to_fields(const Database& database, const Message& message, Diagnostics& diagnostics);

std::vector<model::Label> to_labels(std::span<const Label> labels);
model::Expr to_expr(const Number& number);

} // namespace archec::dbc
