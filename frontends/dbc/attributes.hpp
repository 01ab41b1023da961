// The attributes that tools agree on, and what they mean.
#pragma once

#include "database.hpp"
#include "model/expr.hpp"

namespace archec::dbc {

/// Its own value, or else the default. An enum's number is given as its text.
std::optional<Word> attribute(const Database& database, const Subject& subject, std::string_view name);

/// Tools shorten names to 32 characters, and keep the whole one in an attribute.
model::Name long_name(const Database& database, const Subject& subject, const Word& name);

std::optional<model::Expr> period_of(const Database& database, const Message& message, Diagnostics& diagnostics);
bool is_fd(const Database& database, const Message& message);
bool is_j1939(const Database& database, const Message& message);
bool is_fd_bus(const Database& database);

} // namespace archec::dbc
