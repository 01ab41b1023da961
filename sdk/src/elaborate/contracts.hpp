// Contracts: each clause in the form in which it is compared, and for each part, the check that a monitor runs.
#pragma once

#include "elaborate/context.hpp"

#include <functional>

namespace archec::elaborate {

/// What a clause's expression reads at the component's ports, and how.
struct ContractReads {
  const ClauseSource& source;
  sys::PartId part; ///< None while the clause is elaborated for the component alone.
  /// Several messages at a port may have a field of one name. This one's is meant, if it has one.
  std::optional<sys::PortField> chosen;
  std::vector<sys::PortField> mentioned; ///< Each candidate; with no field where a message itself was named.
  std::string not_checkable;
};

// In port_values.cpp

/// `port.field`, `port.MSG.field`, `port` and their shorter forms; nothing, and no error, for any other expression.
std::optional<sys::Expr> port_value(const Scope& scope, const model::Expr& expr);
/// The event of the message passing the port, with that field in it.
sys::Expr passes(const Scope& scope, const sys::PortField& at, Location where);
/// Whether the clause speaks of this message at this port. An interface's speaks of one direction only.
bool applies_to(const Scope& scope, const sys::PortField& at);
/// Calls `visit` for each operand of the condition's `and`.
void for_each_term(const model::Expr& condition, const std::function<void(const model::Expr&)>& visit);
Scope in_contract(Context& cx, const sys::Component& component, ContractReads& reads);

// In contracts.cpp

/// Nothing if it is an interface's clause, and is for the other side.
std::optional<sys::Clause> clause_of(Context& cx, const sys::Component& component, const ClauseSource& source);

// In contract_checks.cpp
void add_contract_checks(Context& cx);

} // namespace archec::elaborate
