// What each component has, of its own and by inheritance.
#pragma once

#include "names/directory.hpp"
#include "names/states.hpp"

namespace archec::sysml {

/// A `var` or a `param`.
struct Attribute {
  const model::Variable* variable = nullptr;
  Declared<model::TypeRef> type; ///< Perhaps inherited.
};

/// A message at a port or in a port def. It is known by the name that lists the message there.
struct Item {
  const model::Name* listed = nullptr;
  Declared<model::Message> message;
  bool is_received = false;
};

struct Members {
  const model::Component* component = nullptr;
  Members* base = nullptr;
  bool is_extended = false;
  /// The attributes, ports and functions of those that extend it. In them, its own text may mean one of these.
  std::set<std::string> later_names;
  codegen::Identifiers names = new_namespace();

  std::map<std::string, Attribute> attributes;
  std::vector<const model::Name*> parameters; ///< In the order of a part's arguments.
  std::map<std::string, Declared<model::Port>> ports;
  std::map<std::string, const model::Name*> events;
  std::map<std::string, Declared<model::Function>> functions;
  std::map<std::string, const model::Task*> tasks;
  std::map<std::string, Declared<model::Part>> parts;
  std::map<std::string, const model::Name*> state_names;
  StateTree states;
  /// Its own members that replace an inherited one.
  std::set<const model::Name*> redefining;
  /// Those, also inherited, that SysML cannot redefine without keeping what they replace. They are Arche text.
  std::set<const model::Name*> in_arche;

  /// What SysML needs a name for, and Arche does not.
  std::string machine, protocol, payload, accepter, any_state;
};

class Components {
public:
  /// Names every member, also of the port defs and the top-level functions.
  explicit Components(Directory& directory);

  /// Of a component or a system.
  const Members& of(const model::Component& component) const { return members_.at(&component); }
  /// Null if its component is unknown.
  const Members* of(const Declared<model::Part>& part) const;

  std::vector<Item> items(const Declared<model::Interface>& type) const;
  /// With those of its types.
  std::vector<Item> items(const Declared<model::Port>& port) const;

private:
  Members& add(const Package& package, const model::Component& component);
  void add_structure(const Package& package, Members& members);
  void add_behaviour(const Package& package, Members& members);
  void add_states(const model::State& state, Members& members);
  void add_parameters(const model::Function& function, const codegen::Identifiers* outer);
  void add_items(const std::vector<model::Name>& received, const std::vector<model::Name>& sent,
                 codegen::Identifiers& names);
  /// `inherited` is the name that it replaces, if any.
  void add_member(Members& members, const model::Name& name, const model::Name* inherited);

  Directory& directory_;
  std::map<const model::Component*, Members> members_;
};

} // namespace archec::sysml
