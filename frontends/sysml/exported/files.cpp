// Packages, which are the model's files.
#include "exported/reader.hpp"

#include "arche/read/readers.hpp"

#include <fmt/core.h>

namespace archec::sysml {
namespace {

/// Whether a test or a proof could come out otherwise if it were read.
bool has_a_say(const Element& element) {
  const bool is_inside = element.owner->kind != "package";
  if (element.is({"comment", "dependency", "allocation", "actor", "stakeholder", "view", "use case", "analysis"}))
    return false;
  return (is_inside && !element.is_definition()) ||
         element.is_usage({"connection", "interface", "flow", "binding", "constraint"});
}

} // namespace

const Element* archec_package(const Document& document) {
  for (const Element* element : document.root().children)
    if (element->kind == "package" && element->name.text == "Archec") return element;
  return nullptr;
}

model::File ExportReader::read(std::map<std::string, model::File>& packed) {
  model::File main;
  find_traces();
  for (const Element* package : children_of(document_.root(), {"package"})) {
    if (package == archec_package(document_)) continue;
    try {
      read_package(*package, main);
      for (const Element* inner : children_of(*package, {"package"})) pack(*inner, main, packed);
    } catch (const Unfit& unfit) {
      report(unfit);
    }
  }
  main.where = document_.root().name.where;
  report_left_out();
  return main;
}

void ExportReader::report(const Unfit& unfit) {
  diagnostics_.error("misplaced", unfit.where, "this cannot be read back, since " + unfit.why)
      .suggest("a file with the package `Archec` may use the forms that docs/sysml-export.md lists");
}

void ExportReader::read_package(const Element& package, model::File& file) {
  file_ = &file;
  file.foreign = flag(package, "Source", "foreign").value_or(false);
  each_child(package, [&](const Element& element) { return read_declaration(element, file); });
  if (flag(package, "Source", "shared").value_or(false)) arche::share_declarations(file);
}

void ExportReader::pack(const Element& package, model::File& main, std::map<std::string, model::File>& packed) {
  // The place tells it from any other of its name.
  const Name path{fmt::format("{} at {}", package.name.text, package.name.where.text()), package.name.where};
  model::File& file = packed[path.text];
  file.where = package.name.where;
  read_package(package, file);
  for (const Element* inner : children_of(package, {"package"})) pack(*inner, main, packed);
  model::Import import{.path = path, .prefix = plain_setting(package, "Source", "prefix")};
  const std::vector<const Term*> buses = settings(package, "Source", "buses");
  if (buses.empty()) main.imports.push_back(import);
  for (const Term* bus : buses) {
    import.bus = bus->name();
    main.imports.push_back(import);
  }
}

bool ExportReader::read_declaration(const Element& element, model::File& file) {
  if (is_arche(element))
    embedded_.declarations(element, file);
  else if (element.kind == "part" && element.role.empty())
    (element.is_definition() ? file.components : file.systems).push_back(component(element));
  else if (element.kind == "port" && element.is_definition())
    (is_marked(element, "PortType") ? file.port_types : file.interfaces).push_back(interface(element));
  else if (element.is({"action", "calc"}) && element.is_definition())
    file.functions.push_back(function(element));
  else if (element.role == "satisfy")
    return read_satisfy(element, file);
  else if (element.kind == "requirement" && element.role.empty())
    file.requirements.push_back(requirement(element, {}));
  else if (element.is_usage({"verification"}) && is_marked(element, "Plan"))
    file.plans.push_back(test_plan(element));
  else if (element.is_usage({"verification"}))
    file.cases.push_back(test_case(element));
  else
    return element.is({"import", "alias"}) || read_data(element, file);
  return true;
}

void ExportReader::report_left_out() {
  if (diagnostics_.errors() > 0) return;
  ledger_.carry_all(*archec_package(document_));
  for (const Element* metadata : children_of(*archec_package(document_), {"metadata"})) ledger_.carry_all(*metadata);
  for (const Element* element : ledger_.left_out(document_.root())) {
    const bool is_foreign_note = element->kind == "metadata" && !element->types.empty() &&
                                 !is_from_library(names_.resolve(element->types[0], *element->owner));
    if (has_a_say(*element) && !is_foreign_note)
      report({fmt::format("an export has no such {} here", kind_of(*element)), element->span.where});
  }
  if (diagnostics_.errors() > 0) return;
  model::Losses losses;
  ledger_.report(document_.root(), losses);
  losses.report(diagnostics_);
}

} // namespace archec::sysml
