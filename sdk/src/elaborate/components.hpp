// Components: each is elaborated once for every set of values that parts give its parameters.
#pragma once

#include "elaborate/context.hpp"

namespace archec::elaborate {

/// The variant with these arguments, which stand in `caller`.
sys::ComponentId variant_of(ComponentSymbols::Entry& entry, const Scope& caller, const model::Part& part);
/// The variant of a component of which there is no part, so that it is checked all the same.
sys::ComponentId default_variant(Context& cx, ComponentSymbols::Entry& entry);

/// The scope of one layer's declarations.
Scope inside(Context& cx, const sys::Component& component, std::string_view prefix);

// In ports.cpp

/// The port, with the clauses that its type and its interfaces may bring added to `clauses`.
sys::Port port_of(const Scope& scope, const model::Port& declaration, sys::PortId id,
                  std::vector<ClauseSource>& clauses);
/// Checks an interface or a port type by itself, as there may be no port that uses it.
void check_interface(Context& cx, const InterfaceSymbols::Entry& entry);

struct PortMessage {
  sys::PortId port;
  sys::MessageId message;
};
/// `port`, `MSG` or `port.MSG`, with none for what it does not name; nothing, and no error, if it is none of them.
std::optional<PortMessage> find_port_message(const Scope& scope, const model::Name& name);
/// The same, with an error.
PortMessage require_port_message(const Scope& scope, const model::Name& name);

// In machines.cpp and transitions.cpp

/// A block of the machine as one layer writes it: what is left to do once all states are known.
struct WrittenBlock {
  Scope scope;
  const model::State* declaration;
  std::uint32_t inherited = 0;
};
std::deque<WrittenBlock> add_states(Context& cx, const Variant& variant, sys::Component& component);
void add_transitions(const std::deque<WrittenBlock>& blocks, sys::Component& component);
sys::Trigger trigger_of(const Scope& scope, const model::Trigger& written, Location where);
sys::Handler handler_of(Scope scope, const model::Handler& written);

// In protocols.cpp
std::vector<sys::Interaction> protocol_of(const Scope& scope, const std::vector<model::Interaction>& written);

} // namespace archec::elaborate
