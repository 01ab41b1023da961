// A whole file: its declarations by kind, and its allow comments.
#include "arche/write/writers.hpp"

namespace archec::arche {
namespace {

using namespace model;

void write_import(Page& page, const Import& import) {
  add_line(page, import.path.where,
           "import " + syntax::print_string(import.path.text) +
               (import.bus ? " on " + spell_reference(*import.bus) : "") +
               (import.prefix ? " as " + spell_name(*import.prefix) : ""));
}

/// With an empty line after all of them, and around each that has several lines.
template <class Declaration>
void write_group(Page& page, const std::vector<Declaration>& all,
                 void (*write_one)(Page&, const Declaration&) = write) {
  for (const Declaration& declaration : all) {
    const std::size_t first = page.size();
    write_one(page, declaration);
    if (page.size() == first + 1) continue;
    if (first > 0 && !page[first - 1].empty()) page.insert(first, "");
    page.blank();
  }
  page.blank();
}

void write_data(Page& page, const File& file) {
  write_group(page, file.constants);
  write_group(page, file.enums);
  write_group(page, file.aliases);
  write_group(page, file.structs);
  write_group(page, file.messages);
  write_group(page, file.extensions, write_extension);
  write_group(page, file.functions);
}

void write_design(Page& page, const File& file) {
  write_group(page, file.interfaces, write_interface);
  write_group(page, file.port_types, write_port_type);
  write_group(page, file.components, write_component);
  write_group(page, file.systems, write_system);
  write_deployment(page, file);
  page.blank();
}

void write_demands(Page& page, const File& file) {
  write_group(page, file.defines);
  write_group(page, file.requirements);
  write_group(page, file.chains);
  write_group(page, file.satisfactions);
  write_group(page, file.verifications);
  write_group(page, file.monitor_conditions);
  write_group(page, file.bounds);
  write_group(page, file.failure_modes);
  write_group(page, file.plans);
  write_group(page, file.cases);
}

/// At each line that comes from one that had such a comment.
void write_allowances(Page& page, const File& file) {
  if (file.allowances.empty()) return;
  for (std::size_t line = 0; line < page.size(); ++line) {
    std::set<std::string> codes;
    for (const Allowance& allowance : file.allowances)
      if (allowance.line == page.where(line).line()) codes.insert(allowance.code.text);
    for (const std::string& code : codes) page[line] += (code == *codes.begin() ? " // archec: allow " : ", ") + code;
  }
}

} // namespace

void write(Page& page, const File& file) {
  if (file.foreign) page.add(file.shares_declarations ? "foreign shared" : "foreign");
  page.blank();
  write_group(page, file.imports, write_import);
  write_data(page, file);
  write_design(page, file);
  write_demands(page, file);
  write_allowances(page, file);
}

} // namespace archec::arche
