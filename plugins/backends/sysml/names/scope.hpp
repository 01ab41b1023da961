// What can be seen from one place in the model, and how to refer to it from that place in SysML.
#pragma once

#include "names/traces.hpp"

namespace archec::sysml {

/// What the whole export shares.
struct Export {
  const Directory& directory;
  const Components& components;
  const Traces& traces;
  // What the package `Archec` must declare beyond its usual contents.
  std::set<std::string> integer_types;
  std::set<std::string> units;
};

/// A value's type, as far as SysML is told it.
struct Typing {
  Declared<model::TypeRef> written;
  bool is_item = false; ///< It is an item of that array.
  bool is_real = false;
};

/// A `let`, a loop's variable or a function's parameter.
struct Local {
  std::string own_name;
  std::string name;
  Typing type;
};

/// The message that triggers a transition or a handler.
struct Payload {
  Declared<model::Message> message;
  std::string path; ///< "msg" or "got.msg"
  bool is_read = false;
};

struct Scope {
  Export& all;
  const Package& package;
  const Members* members = nullptr;
  /// The names that the blocks around it have taken.
  const codegen::Identifiers* taken = nullptr;
  std::vector<Local> locals;
  Payload* payload = nullptr;
  bool has_index = false;
  bool in_contract = false;
  /// In the contract of a port def.
  Declared<model::Interface> port_def;
  /// In a block that gives arguments, the names of what takes them.
  const codegen::Identifiers* callee = nullptr;

  /// Whether a component that extends this one has a member of that name.
  bool is_declared_later(const std::string& name) const {
    return members != nullptr && members->later_names.contains(name);
  }

  /// An element's name where it is declared, or after a dot.
  std::string name(const model::Name& declared) const;
  /// Of the package `Archec`.
  std::string library(const std::string& name) const;
  /// Of a top-level element.
  std::string reference(const model::Name& declared, const Package& owner) const;
  std::string reference(const Declared<model::Requirement>& requirement) const;
  /// "Active.Lamp.On"
  std::string path(const std::vector<StateTree::Id>& way) const;
  std::string path(const MemberPath& way) const;

  /// A foreign file, or a system that was not chosen, may name what does not exist. That stays as it is written.
  template <class Declaration>
  std::string reference(const Table<Declaration>& table, const model::Name& written) const {
    const Declared<Declaration> found = table.find(package, written.text);
    if (!found) return unknown(written);
    if constexpr (requires { found->id; })
      return reference(found);
    else
      return reference(found->name, *found.package);
  }

private:
  static std::string unknown(const model::Name& written);
  bool is_taken(const std::string& name) const;
};

/// Those of the message whose layout it has.
Declared<std::vector<model::Field>> fields_of(const Directory& directory, Declared<model::Message> message);
/// Null if there is none.
const model::Field* field_named(const Declared<std::vector<model::Field>>& fields, const std::string& name);
/// Through any aliases, to a built-in type, an enum, a struct or an array.
Declared<model::TypeRef> underlying(const Directory& directory, Declared<model::TypeRef> type);

} // namespace archec::sysml
