// Components and systems, with their ports, parts and links.
#include "arche/write/writers.hpp"

#include <fmt/core.h>

namespace archec::arche {
namespace {

using namespace model;
using syntax::print;

void write_variables(Page& page, const char* keyword, const std::vector<Variable>& variables) {
  for (const Variable& variable : variables) {
    add_doc(page, variable.doc);
    add_line(page, variable.name.where, keyword + spell_variable(variable));
  }
}

void write_part(Page& page, const Part& part) {
  std::string text = fmt::format("part {}{}: {}", spell_name(part.name),
                                 part.count ? "[" + print(*part.count) + "]" : "", spell_reference(part.component));
  if (!part.arguments.empty()) text += syntax::print_arguments(part.arguments);
  if (!part.satisfies.empty()) text += " satisfies " + spell_ids(part.satisfies);
  add_doc(page, part.doc);
  add_line(page, part.name.where, text);
}

void write_assembly(Page& page, const Component& whole) {
  for (const Part& part : whole.parts) write_part(page, part);
  page.blank();
  write_all(page, whole.links);
}

void write_behaviour(Page& page, const Component& component) {
  if (!component.init.empty()) write_actions(page, component.init[0].where, "init", component.init);
  write_all(page, component.functions);
  write_all(page, component.handlers);
  write_all(page, component.tasks);
  page.blank();
  if (component.machine) write_machine(page, *component.machine);
  page.blank();
  if (component.protocol) write_protocol(page, *component.protocol);
}

} // namespace

void write(Page& page, const Port& port) {
  constexpr std::array directions{"in ", "out ", "inout "};
  std::string text = directions.at(static_cast<std::size_t>(port.direction)) + spell_name(port.name);
  if (port.type) text += ": " + spell_id(*port.type);
  for (const auto& [verb, names] : {std::pair(" receives ", &port.receives), std::pair(" sends ", &port.sends),
                                    std::pair(" provides ", &port.provides), std::pair(" requires ", &port.needs)})
    if (!names->empty()) text += verb + spell_references(*names);
  if (port.stale_after) text += " stale-after " + print(*port.stale_after);
  if (!port.satisfies.empty()) text += " satisfies " + spell_ids(port.satisfies);
  add_doc(page, port.doc);
  add_line(page, port.name.where, text);
}

void write(Page& page, const Handler& handler) {
  write_actions(page, handler.trigger.name.where, spell_trigger(handler.trigger), handler.body);
}

void write(Page& page, const Task& task) {
  add_doc(page, task.doc);
  write_actions(page, task.name.where, "task " + spell_name(task.name), task.body);
}

void write(Page& page, const Link& link) {
  const std::string head =
      fmt::format("link {} {} {}", print(link.from), link.both_ways ? "<->" : "->", print(link.to));
  add_block(page, link.where, head, [&] {
    if (link.latency) page.add("latency " + syntax::print_value(*link.latency));
    if (link.queue) page.add("queue " + syntax::print_value(*link.queue));
    if (link.lossy) page.add("lossy");
  });
}

void write_incomplete(Page& page, const Component& component) {
  if (component.incomplete) page.add("incomplete " + syntax::print_string(component.incomplete->text));
}

void write_component(Page& page, const Component& component) {
  const std::string base = component.base ? " extends " + spell_reference(*component.base) : "";
  add_doc(page, component.doc);
  add_block(page, component.name.where, "component " + spell_name(component.name) + base, [&] {
    write_incomplete(page, component);
    write_variables(page, "param ", component.parameters);
    write_all(page, component.ports);
    write_variables(page, "var ", component.variables);
    for (const Name& event : component.events) add_line(page, event.where, "event " + spell_name(event));
    if (!component.satisfies.empty()) page.add("satisfies " + spell_ids(component.satisfies));
    page.blank();
    write_contract(page, component.contract);
    page.blank();
    write_behaviour(page, component);
    page.blank();
    write_assembly(page, component);
  });
}

void write_system(Page& page, const Component& system) {
  add_doc(page, system.doc);
  add_block(page, system.name.where, "system " + spell_name(system.name), [&] { write_assembly(page, system); });
}

} // namespace archec::arche
