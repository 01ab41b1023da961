// What each of the model's names means, and what each element is called in SysML, which has one namespace for all
// kinds.
#pragma once

#include "codegen/names.hpp"
#include "model/model.hpp"

#include <unordered_map>

namespace archec::sysml {

/// A file under one of its prefixes.
struct Package {
  model::File file;
  const model::Unit* unit = nullptr;
  std::string name;
  codegen::Identifiers names;
};

template <class Declaration>
struct Declared {
  const Declaration* declaration = nullptr;
  const Package* package = nullptr;

  explicit operator bool() const { return declaration != nullptr; }
  const Declaration* operator->() const { return declaration; }
};

/// The top-level declarations of one kind.
template <class Declaration>
class Table {
public:
  void add(const Package& package, const model::Name& name, const Declaration& declaration) {
    by_name_.try_emplace(package.unit->prefix + name.text, &declaration, &package);
  }

  /// As Arche looks it up: under the package's prefix, and then under each shorter one.
  Declared<Declaration> find(const Package& from, const std::string& name) const {
    for (std::string prefix = from.unit->prefix;; prefix.erase(prefix.rfind('.', prefix.size() - 2) + 1)) {
      if (const auto at = by_name_.find(prefix + name); at != by_name_.end()) return at->second;
      if (prefix.empty()) return {};
    }
  }

private:
  std::unordered_map<std::string, Declared<Declaration>> by_name_;
};

class Directory {
public:
  /// `files` are copies of the model's. `title` is what to call the outer package.
  Directory(const model::Model& model, const std::vector<model::File>& files, const std::string& title);

  /// Gives the element a name that is free in `names`, as near to `wanted` as may be.
  std::string christen(const void* element, const std::string& wanted, codegen::Identifiers& names);
  void christen_as(const void* element, const void* inherited) { given_[element] = given_.at(inherited); }

  /// Its name in SysML, with no quotes. An element is known by the address of its `model::Name`, if it has one.
  const std::string& given(const void* element) const { return given_.at(element); }
  bool has_name(const void* element) const { return given_.contains(element); }
  /// How many elements were given that name.
  std::size_t uses(const std::string& name) const;
  /// From any package: "'REQ-1'.'REQ-1.1'". The first is the outermost requirement's id.
  std::vector<const model::Name*> path_to(const model::Requirement& requirement) const;

  std::deque<Package> packages; ///< The main file comes first.
  Table<model::Constant> constants;
  Table<model::Define> defines;
  Table<model::Enum> enums;
  Table<model::TypeAlias> aliases;
  Table<model::Struct> structs;
  Table<model::Message> messages;
  Table<model::Function> functions;
  Table<model::Interface> interfaces;
  Table<model::Interface> port_types;
  Table<model::Component> components;
  Table<model::Requirement> requirements;
  /// What a bare label could belong to. No enum stands for a field's labels, or for a ROS type's constant.
  std::unordered_multimap<std::string, Declared<model::Enum>> label_owners;
  /// The fields that `extend message` adds, and that SysML therefore does not know.
  std::set<std::string> added_fields;

private:
  template <class Declaration>
  void add_all(Package& package, const std::vector<Declaration>& all, Table<Declaration>& table);
  void add_declarations(Package& package);
  void add_data_members(const Package& package);
  void add_fields(const std::vector<model::Field>& fields);
  void add_requirements(const Package& package, const std::vector<model::Requirement>& all,
                        const model::Requirement* parent, codegen::Identifiers& names);
  void add_tests(Package& package);
  void add_titles(const Package& package);

  std::unordered_map<const void*, std::string> given_;
  std::unordered_map<std::string, std::size_t> uses_;
  std::unordered_map<const model::Requirement*, const model::Requirement*> parents_;
};

/// Has none but the names that SysML's library takes.
codegen::Identifiers new_namespace(const codegen::Identifiers* outer = nullptr);

/// `a.b.c`, if that is all that the expression is.
std::optional<std::vector<std::string>> steps_of(const model::Expr& expr);
/// The same with its dots; else empty.
std::string dotted(const model::Expr& expr);

} // namespace archec::sysml
