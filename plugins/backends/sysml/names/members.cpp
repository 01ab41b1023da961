#include "names/members.hpp"

#include "text/spelling.hpp"

namespace archec::sysml {
namespace {

using namespace model;

void list_items(const Directory& directory, const Package& package, const std::vector<Name>& received,
                const std::vector<Name>& sent, std::vector<Item>& items) {
  for (const std::vector<Name>* names : {&received, &sent})
    for (const Name& name : *names)
      items.push_back({&name, directory.messages.find(package, name.text), names == &received});
}

bool has_signature(const Function& function) { return function.result || !function.parameters.empty(); }

void tell_bases(const Members& derived) {
  const auto tell = [&](const auto& members) {
    for (Members* base = derived.base; base != nullptr && base != &derived; base = base->base)
      for (const auto& member : members) base->later_names.insert(member.name.text);
  };
  tell(derived.component->parameters);
  tell(derived.component->variables);
  tell(derived.component->ports);
  tell(derived.component->functions);
}

} // namespace

Components::Components(Directory& directory) : directory_(directory) {
  for (const Package& package : directory.packages) {
    const File& file = package.file;
    for (const Function& function : file.functions) add_parameters(function, nullptr);
    for (const std::vector<Interface>* types : {&file.interfaces, &file.port_types}) {
      for (const Interface& type : *types) {
        codegen::Identifiers names = new_namespace();
        add_items(type.receives, type.sends, names);
        directory.christen(&type.contract, camel_case(type.name.text) + "Contract", names);
      }
    }
    for (const Component& component : file.components) add(package, component);
    for (const Component& system : file.systems) add(package, system);
  }
}

const Members* Components::of(const Declared<Part>& part) const {
  const Declared<Component> type = directory_.components.find(*part.package, part->component.text);
  return type ? &of(*type.declaration) : nullptr;
}

std::vector<Item> Components::items(const Declared<Interface>& type) const {
  std::vector<Item> all;
  if (type) list_items(directory_, *type.package, type->receives, type->sends, all);
  return all;
}

std::vector<Item> Components::items(const Declared<Port>& port) const {
  std::vector<Item> all =
      items(port->type ? directory_.port_types.find(*port.package, port->type->text) : Declared<Interface>());
  list_items(directory_, *port.package, port->receives, port->sends, all);
  for (const std::vector<Name>* types : {&port->provides, &port->needs})
    for (const Name& type : *types)
      for (const Item& item : items(directory_.interfaces.find(*port.package, type.text)))
        all.push_back({item.listed, item.message, item.is_received == (types == &port->provides)});
  return all;
}

Members& Components::add(const Package& package, const Component& component) {
  const auto [entry, is_new] = members_.try_emplace(&component);
  Members& members = entry->second;
  if (!is_new) return members;
  if (const auto declared =
          component.base ? directory_.components.find(package, component.base->text) : Declared<Component>()) {
    Members& base = add(*declared.package, *declared.declaration);
    members = base;
    members.base = &base;
    members.is_extended = false;
    members.later_names.clear();
    members.redefining.clear();
    base.is_extended = true;
  }
  members.component = &component;
  add_structure(package, members);
  add_behaviour(package, members);
  tell_bases(members);
  return members;
}

void Components::add_structure(const Package& package, Members& members) {
  const Component& component = *members.component;
  for (const Port& port : component.ports) {
    Declared<Port>& known = members.ports[port.name.text];
    add_member(members, port.name, known ? &known->name : nullptr);
    if (known) members.in_arche.insert(&port.name);
    known = {&port, &package};
    codegen::Identifiers names = new_namespace();
    for (const Item& item : items(known))
      if (directory_.has_name(item.listed)) names.add(directory_.given(item.listed));
    add_items(port.receives, port.sends, names);
  }
  for (const std::vector<Variable>* variables : {&component.parameters, &component.variables}) {
    for (const Variable& variable : *variables) {
      Attribute& known = members.attributes[variable.name.text];
      add_member(members, variable.name, known.variable != nullptr ? &known.variable->name : nullptr);
      if (known.variable == nullptr && variables == &component.parameters) members.parameters.push_back(&variable.name);
      known.variable = &variable;
      if (variable.type) known.type = {&*variable.type, &package};
    }
  }
  for (const Part& part : component.parts) {
    add_member(members, part.name, nullptr);
    members.parts[part.name.text] = {&part, &package};
  }
  for (const Name& event : component.events)
    if (members.events.try_emplace(event.text, &event).second) add_member(members, event, nullptr);
}

void Components::add_behaviour(const Package& package, Members& members) {
  const Component& component = *members.component;
  for (const Function& function : component.functions) {
    Declared<Function>& known = members.functions[function.name.text];
    add_member(members, function.name, known ? &known->name : nullptr);
    if (known &&
        (has_signature(*known.declaration) || has_signature(function) || members.in_arche.contains(&known->name)))
      members.in_arche.insert(&function.name);
    known = {&function, &package};
  }
  for (const Task& task : component.tasks) {
    const Task*& known = members.tasks[task.name.text];
    add_member(members, task.name, known != nullptr ? &known->name : nullptr);
    known = &task;
  }
  if (component.machine) {
    members.states.add(*component.machine);
    add_states(*component.machine, members);
  }

  const auto invent = [&](const void* element, const std::string& wanted) {
    return directory_.christen(element, wanted, members.names);
  };
  if (component.machine && members.machine.empty()) members.machine = invent(&members.machine, "behaviour");
  if (component.protocol && members.protocol.empty()) members.protocol = invent(&members.protocol, "protocol");
  if (members.payload.empty()) members.payload = invent(&members.payload, "msg");
  if (members.accepter.empty()) members.accepter = invent(&members.accepter, "got");
  if (component.machine) members.any_state = invent(&members.any_state, "any");
  if (!component.init.empty()) invent(&component.init, "init");
  if (!component.contract.empty()) invent(&component.contract, camel_case(component.name.text) + "Contract");
  for (const Handler& handler : component.handlers) invent(&handler, "on" + pascal_case(handler.trigger.name.text));
  for (const Function& function : component.functions) add_parameters(function, &members.names);
}

/// States of one name share theirs in SysML, where they must not hide the members that their guards read.
void Components::add_states(const State& state, Members& members) {
  for (const State& child : state.children) {
    const auto [known, is_new] = members.state_names.try_emplace(child.name.text, &child.name);
    if (is_new)
      directory_.christen(&child.name, child.name.text, members.names);
    else
      directory_.christen_as(&child.name, known->second);
    add_states(child, members);
  }
}

void Components::add_parameters(const Function& function, const codegen::Identifiers* outer) {
  codegen::Identifiers names = new_namespace(outer);
  for (const Variable& parameter : function.parameters)
    directory_.christen(&parameter.name, parameter.name.text, names);
}

void Components::add_items(const std::vector<Name>& received, const std::vector<Name>& sent,
                           codegen::Identifiers& names) {
  for (const std::vector<Name>* messages : {&received, &sent}) {
    for (const Name& message : *messages) {
      const std::string own = message.text.substr(message.text.rfind('.') + 1);
      const std::string wanted = camel_case(own);
      directory_.christen(&message, wanted == own || is_inherited(wanted) ? wanted + "Item" : wanted, names);
    }
  }
}

void Components::add_member(Members& members, const Name& name, const Name* inherited) {
  if (inherited == nullptr) {
    directory_.christen(&name, name.text, members.names);
    return;
  }
  directory_.christen_as(&name, inherited);
  members.redefining.insert(&name);
}

} // namespace archec::sysml
