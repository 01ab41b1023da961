// Expressions that name an element rather than a value: `body.SPEED`, `wheel[2].cmd`, `Seat[0].Eating`.
#pragma once

#include "elaborate/context.hpp"

namespace archec::elaborate {

/// `a.b.c` as one name; nothing if the expression is anything else.
std::optional<model::Name> dotted(const model::Expr& expr);
/// The `c` of `a.b.c`.
model::Name last_name(const model::Expr& expr);
/// The `a` of the argument `a = 1`.
model::Name argument_name(const model::Expr& named);
/// `a[1 + 1].b` as "a[2].b"; nothing after an error. A text is taken as it is.
std::optional<model::Name> path_of(const Scope& scope, const model::Expr& expr, std::string_view what);

/// Nothing, and no error, if it names no part. None, if it names one that cannot be used and has had its error.
std::optional<sys::PartId> find_part(const Scope& scope, const model::Expr& expr);
/// The part, or all the parts of an array.
std::vector<sys::PartId> require_parts(const Scope& scope, const model::Expr& expr);

// These give none after an error.
sys::PartId require_part(const Scope& scope, const model::Expr& expr);
sys::MessageId require_message(const Scope& scope, const model::Name& name);
sys::MessageId require_message(const Scope& scope, const model::Expr& expr);
sys::StateId require_state(const Scope& scope, const sys::Component& component, const model::Expr& expr);

struct PartPort {
  sys::PartId part;
  sys::PortId port;
};
/// `part.port`
PartPort require_port(const Scope& scope, const model::Expr& expr);

/// Whether the port passes the message that way, or might if all the names that it lists were known.
bool may_pass(const Context& cx, const sys::Port& port, sys::MessageId message, bool sends);
/// Those that it lists, or all if it takes any.
std::set<sys::MessageId> messages_at(const Context& cx, const sys::Port& port);

/// A field that can be read.
sys::FieldId require_field(Context& cx, sys::MessageId id, const model::Name& name);

} // namespace archec::elaborate
