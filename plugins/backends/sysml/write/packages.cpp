// A package for each file: its declarations by kind, and its allow comments.
#include "arche/write/writers.hpp"
#include "write/writers.hpp"

#include <ranges>

namespace archec::sysml {
namespace {

using namespace model;

Lines source_of(const Scope& scope, bool is_main) {
  const Unit& unit = *scope.package.unit;
  std::vector<std::string> buses;
  buses.reserve(unit.buses.size());
  for (const Name& bus : unit.buses) buses.push_back(spell_string(bus.text));
  const Lines settings = tag(scope, "Source",
                             {{"prefix", text_setting(unit.prefix.substr(0, unit.prefix.rfind('.')))},
                              {"buses", list_setting(buses)},
                              {"foreign", flag_setting(unit.file->foreign)},
                              {"shared", flag_setting(unit.file->shares_declarations)}});
  return settings.empty() ? mark(scope, "Source", !is_main) : settings;
}

Lines write_design(const Scope& scope, const File& file) {
  std::vector<Lines> pieces;
  for (const std::vector<Interface>* types : {&file.interfaces, &file.port_types})
    for (const Interface& type : *types) pieces.push_back(write_port_def(scope, type, types == &file.port_types));
  for (const std::vector<Component>* components : {&file.components, &file.systems})
    for (const Component& component : *components)
      pieces.push_back(write_component(scope, component, components == &file.systems));
  return listing(std::move(pieces));
}

template <class Declaration>
Lines all_in_arche(const std::vector<Declaration>& declarations) {
  return in_arche([&](codegen::Page& page) { arche::write_all(page, declarations); });
}

Lines write_extensions(const File& file) {
  return in_arche([&](codegen::Page& page) {
    for (const Message& extension : file.extensions) arche::write_extension(page, extension);
  });
}

/// At each line that comes from one that had such a comment.
void add_allowances(Lines& lines, const File& file) {
  std::map<std::uint32_t, std::string> notes;
  for (const Allowance& allowance : file.allowances) {
    std::string& note = notes[allowance.line];
    note += (note.empty() ? " // archec: allow " : ", ") + allowance.code.text;
  }
  for (Line& line : lines)
    if (const auto note = notes.find(line.where.line()); note != notes.end()) line.text += note->second;
}

Lines write_contents(const Scope& scope) {
  const File& file = scope.package.file;
  const Traces::Loose& loose = scope.all.traces.in(scope.package);
  Lines lines = paragraphs({
      write_all(scope, file.constants),
      write_all(scope, file.enums),
      write_all(scope, file.aliases),
      write_all(scope, file.structs),
      write_all(scope, file.messages),
      write_extensions(file),
      write_all(scope, file.functions),
      write_design(scope, file),
      in_arche([&](codegen::Page& page) { arche::write_deployment(page, file); }),
      all_in_arche(file.defines),
      write_all(scope, file.requirements),
      write_traces(scope),
      all_in_arche(loose.satisfactions),
      all_in_arche(loose.verifications),
      all_in_arche(file.chains),
      all_in_arche(file.monitor_conditions),
      all_in_arche(file.bounds),
      all_in_arche(file.failure_modes),
      write_all(scope, file.plans),
      write_all(scope, file.cases),
  });
  add_allowances(lines, file);
  return lines;
}

} // namespace

Lines write_packages(Export& all) {
  const std::deque<Package>& packages = all.directory.packages;
  const Scope main{all, packages[0]};
  std::vector<Lines> pieces{element("private import Archec::*") + source_of(main, true), write_contents(main)};
  for (const Package& package : packages | std::views::drop(1)) {
    const Scope scope{all, package};
    pieces.push_back(
        braces("package " + spell_name(package.name), paragraphs({source_of(scope, false), write_contents(scope)})));
  }
  return braces("package " + spell_name(packages[0].name), paragraphs(std::move(pieces)));
}

} // namespace archec::sysml
