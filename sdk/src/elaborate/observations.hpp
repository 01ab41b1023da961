// What requirements and test cases see of a run: events, fields, states and variables.
#pragma once

#include "elaborate/context.hpp"

namespace archec::elaborate {

sys::Expr observed(const Scope& scope, const sys::Observable& what, sys::TypeId type, Location where);

/// `M`: anyone sends it.
sys::Expr message_event(const Scope& scope, sys::MessageId message, Location where);
/// `M.field`
sys::Expr field_value(const Scope& scope, sys::MessageId message, const model::Name& name, Location where);
/// `p sends M`, `p receives M`
sys::Expr part_event(const Scope& scope, const model::Expr& part, bool sends, const model::Expr& message);
/// `p in S`
sys::Expr part_in_state(const Scope& scope, const model::Expr& part, const model::Expr& state);
/// `in S`
sys::Expr in_own_state(const Scope& scope, const model::Expr& expr);
/// `p.state == "S"`, either way round; nothing if that is not what is compared.
std::optional<sys::Expr> state_by_name(const Scope& scope, const model::Expr& left, const model::Expr& right);
/// `p.variable`
sys::Expr part_variable(const Scope& scope, sys::PartId part, const model::Expr& member);

/// The functions that look at a run, each of one argument: `prev`, `age`, `trigger`, ...
const std::vector<std::string>& observer_names();
sys::Expr observer(const Scope& scope, const model::Name& function, const model::Expr& argument, Location where);

} // namespace archec::elaborate
