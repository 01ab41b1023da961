// The phases of elaboration, in order.
#include "elaborate/elaborate.hpp"

#include "base/unusable.hpp"
#include "elaborate/components.hpp"
#include "elaborate/constants.hpp"
#include "elaborate/contracts.hpp"
#include "elaborate/deployment.hpp"
#include "elaborate/functions.hpp"
#include "elaborate/messages.hpp"
#include "elaborate/parts.hpp"
#include "elaborate/requirements.hpp"
#include "elaborate/types.hpp"

namespace archec::elaborate {
namespace {

model::Fingerprint fingerprint_of(const TypeDeclaration& type) {
  if (type.structure != nullptr) return type.structure->fingerprint;
  return type.alias != nullptr ? type.alias->fingerprint : std::nullopt;
}

template <class Declaration>
model::Fingerprint fingerprint_of(const Declaration* declaration) {
  if constexpr (requires { declaration->fingerprint; }) return declaration->fingerprint;
  return std::nullopt;
}

template <class Table, class Declaration>
void declare(Context& cx, Table& table, const model::Unit& unit, const model::Name& name, Declaration declaration) {
  if (const model::Fingerprint fingerprint = fingerprint_of(declaration))
    if (const auto* same = table.find("", unit.prefix + name.text))
      if (fingerprint_of(same->declaration) == fingerprint) return;
  auto* first = table.add(unit, name, declaration);
  if (first == nullptr) return;
  // The user cannot mend a foreign file, so there a name that is taken twice counts only if it is used.
  if (unit.file->foreign || first->unit->file->foreign)
    first->rival = name.where;
  else
    cx.duplicate(table.what(), name, first->where);
}

void declare_requirements(Context& cx, const model::Unit& unit, const std::vector<model::Requirement>& requirements) {
  for (const model::Requirement& requirement : requirements) {
    if (const auto* first = cx.requirements.add(unit, requirement.id, &requirement))
      cx.duplicate("requirement", requirement.id, first->where);
    declare_requirements(cx, unit, requirement.children);
  }
}

void declare_unit(Context& cx, const model::Unit& unit) {
  const model::File& file = *unit.file;
  const auto declare_all = [&](auto& table, const auto& declarations) {
    for (const auto& declaration : declarations) declare(cx, table, unit, declaration.name, &declaration);
  };
  for (const model::Enum& type : file.enums)
    declare(cx, cx.types, unit, type.name, TypeDeclaration{.enumeration = &type});
  for (const model::TypeAlias& type : file.aliases)
    declare(cx, cx.types, unit, type.name, TypeDeclaration{.alias = &type});
  for (const model::Struct& type : file.structs)
    declare(cx, cx.types, unit, type.name, TypeDeclaration{.structure = &type});
  declare_all(cx.constants, file.constants);
  declare_all(cx.messages, file.messages);
  declare_all(cx.functions, file.functions);
  declare_all(cx.defines, file.defines);
  declare_all(cx.interfaces, file.interfaces);
  declare_all(cx.port_types, file.port_types);
  declare_all(cx.components, file.components);
  declare_all(cx.systems, file.systems);
  declare_all(cx.buses, file.buses);
  for (const model::FailureMode& mode : file.failure_modes) declare(cx, cx.failure_modes, unit, mode.id, &mode);
  declare_requirements(cx, unit, file.requirements);
}

/// Constants, definitions and messages all stand bare in formulas, where a definition would silently hide the others.
void refuse_hidden_names(Context& cx) {
  for (const auto& entry : cx.defines)
    if (const auto* constant = cx.constants.find("", entry.name))
      cx.duplicate("name", entry.declaration->name, constant->where);
  for (const auto& entry : cx.messages)
    if (const auto* define = cx.defines.find("", entry.name))
      cx.duplicate("name", define->declaration->name, entry.where);
}

void add_data(Context& cx) {
  add_basic_types(cx);
  for (const model::Unit& unit : cx.model.units) declare_unit(cx, unit);
  refuse_hidden_names(cx);
  for (auto& entry : cx.types) declared_type(cx, entry, entry.where);
  for (auto& entry : cx.constants) {
    const sys::Expr constant = declared_constant(cx, entry, entry.where);
    cx.notes.constant(entry.declaration->name, cx.type_of(constant), constant.value);
  }
  for (auto& entry : cx.functions) declared_function(cx, entry, entry.where);
  add_messages(cx);
  for (const auto& entry : cx.interfaces) check_interface(cx, entry);
  for (const auto& entry : cx.port_types) check_interface(cx, entry);
}

} // namespace

std::vector<std::string> system_names(const model::Model& model) {
  std::vector<std::string> names;
  for (const model::Unit& unit : model.units)
    for (const model::Component& system : unit.file->systems)
      if (std::ranges::count(names, unit.prefix + system.name.text) == 0)
        names.push_back(unit.prefix + system.name.text);
  return names;
}

std::unique_ptr<sys::System> elaborate(const model::Model& model, const std::string& system, const Overrides& overrides,
                                       Diagnostics& diagnostics, Index* index) {
  auto result = std::make_unique<sys::System>();
  Context cx{model, overrides, *result, diagnostics, Notes(index)};
  add_data(cx);
  add_parts(cx, system);
  add_deployment(cx);
  add_requirements(cx);
  add_contract_checks(cx);
  add_cases(cx);
  add_traces(cx);
  return result;
}

std::unique_ptr<sys::System> elaborate_unused(const model::Model& model, const Overrides& overrides) {
  auto result = std::make_unique<sys::System>();
  Diagnostics reported_before;
  Context cx{model, overrides, *result, reported_before, Notes()};
  add_data(cx);
  add_unused_components_as_parts(cx);
  if (reported_before.errors() == 0) return result;
  const Diagnostic& error = *std::ranges::find(reported_before.all(), Severity::Error, &Diagnostic::severity);
  throw Unusable(error.code(), error.where(), error.message(), error.mend()); // Together they pass a limit.
}

} // namespace archec::elaborate
