#include "names/directory.hpp"

#include "text/spelling.hpp"

#include <fmt/ranges.h>

namespace archec::sysml {

using namespace model;

Directory::Directory(const Model& model, const std::vector<File>& files, const std::string& title) {
  std::map<const File*, const File*> copies;
  for (const File& file : model.files) copies.emplace(&file, &files[copies.size()]);
  for (const Unit& unit : model.units) packages.push_back({*copies.at(unit.file), &unit, "", new_namespace()});
  for (Package& package : packages) add_declarations(package);
  for (Package& package : packages) {
    const std::string stem = std::filesystem::path(package.file.where.file()).stem().string();
    const std::string plain = &package == &packages.front() ? title : pascal_case(package.unit->prefix + stem);
    std::string wanted = plain;
    for (int number = 1; uses(wanted) > 0; ++number)
      wanted = plain + "Package" + (number > 1 ? std::to_string(number) : "");
    package.name = christen(&package, wanted, packages[0].names);
  }
  for (const Package& package : packages) add_titles(package);
  for (const Package& package : packages) add_data_members(package);
}

std::string Directory::christen(const void* element, const std::string& wanted, codegen::Identifiers& names) {
  const std::string& name = given_[element] = names.add(wanted);
  ++uses_[name];
  return name;
}

std::size_t Directory::uses(const std::string& name) const {
  const auto found = uses_.find(name);
  return found == uses_.end() ? 0 : found->second;
}

std::vector<const Name*> Directory::path_to(const Requirement& requirement) const {
  std::vector<const Name*> path;
  for (const Requirement* at = &requirement; at != nullptr; at = parents_.at(at)) path.insert(path.begin(), &at->id);
  return path;
}

template <class Declaration>
void Directory::add_all(Package& package, const std::vector<Declaration>& all, Table<Declaration>& table) {
  for (const Declaration& declaration : all) {
    table.add(package, declaration.name, declaration);
    christen(&declaration.name, declaration.name.text, package.names);
  }
}

void Directory::add_declarations(Package& package) {
  const File& file = package.file;
  add_all(package, file.messages, messages);
  add_all(package, file.components, components);
  for (const Component& system : file.systems) christen(&system.name, system.name.text, package.names);
  add_all(package, file.interfaces, interfaces);
  add_all(package, file.port_types, port_types);
  add_all(package, file.enums, enums);
  add_all(package, file.structs, structs);
  add_all(package, file.aliases, aliases);
  add_all(package, file.constants, constants);
  add_all(package, file.functions, functions);
  for (const Define& define : file.defines) defines.add(package, define.name, define);
  add_requirements(package, file.requirements, nullptr, package.names);
  add_tests(package);
}

void Directory::add_requirements(const Package& package, const std::vector<Requirement>& all, const Requirement* parent,
                                 codegen::Identifiers& names) {
  for (const Requirement& requirement : all) {
    requirements.add(package, requirement.id, requirement);
    parents_[&requirement] = parent;
    christen(&requirement.id, requirement.id.text, names);
    codegen::Identifiers inside = new_namespace();
    add_requirements(package, requirement.children, &requirement, inside);
  }
}

void Directory::add_tests(Package& package) {
  for (const Case& test : package.file.cases) christen(&test.id, test.id.text, package.names);
  for (const TestPlan& plan : package.file.plans) {
    christen(&plan.id, plan.id.text, package.names);
    codegen::Identifiers inside = new_namespace();
    for (const Case& test : plan.cases) christen(&test.id, test.id.text, inside);
  }
}

/// A title is its element's long name, unless that is taken.
void Directory::add_titles(const Package& package) {
  const auto add = [&](const std::string& title) {
    codegen::Identifiers alone = new_namespace();
    if (!title.empty() && uses(title) == 0 && !is_inherited(title)) christen(&title, title, alone);
  };
  const std::function<void(const Requirement&)> add_tree = [&](const Requirement& requirement) {
    add(requirement.title);
    std::ranges::for_each(requirement.children, add_tree);
  };
  std::ranges::for_each(package.file.requirements, add_tree);
  for (const Case& test : package.file.cases) add(test.title);
  for (const TestPlan& plan : package.file.plans) {
    add(plan.title);
    for (const Case& test : plan.cases) add(test.title);
  }
}

void Directory::add_data_members(const Package& package) {
  const File& file = package.file;
  for (const Message& message : file.messages) add_fields(message.fields);
  for (const Struct& type : file.structs) add_fields(type.members);
  for (const Enum& type : file.enums) {
    codegen::Identifiers names = new_namespace();
    for (const Label& label : type.labels) {
      christen(&label.name, label.name.text, names);
      label_owners.emplace(label.name.text, Declared<Enum>{&type, &package});
    }
  }
  for (const Constant& constant : file.constants)
    if (const std::size_t dot = constant.name.text.rfind('.'); dot != std::string::npos)
      label_owners.emplace(constant.name.text.substr(dot + 1), Declared<Enum>());
  for (const Message& extension : file.extensions) {
    for (const Field& field : extension.fields) {
      if (!field.type.name.text.empty()) added_fields.insert(field.name.text);
      for (const Label& label : field.labels) label_owners.emplace(label.name.text, Declared<Enum>());
    }
  }
}

void Directory::add_fields(const std::vector<Field>& fields) {
  codegen::Identifiers names = new_namespace();
  for (const Field& field : fields) {
    christen(&field.name, field.name.text, names);
    for (const Label& label : field.labels) label_owners.emplace(label.name.text, Declared<Enum>());
  }
}

codegen::Identifiers new_namespace(const codegen::Identifiers* outer) {
  return codegen::Identifiers(is_inherited, outer);
}

std::optional<std::vector<std::string>> steps_of(const Expr& expr) {
  if (expr.op == Op::Name) return std::vector{expr.text};
  std::optional<std::vector<std::string>> steps = expr.op == Op::Member ? steps_of(expr.operands[0]) : std::nullopt;
  if (steps) steps->push_back(expr.text);
  return steps;
}

std::string dotted(const Expr& expr) {
  return fmt::to_string(fmt::join(steps_of(expr).value_or(std::vector<std::string>()), "."));
}

} // namespace archec::sysml
