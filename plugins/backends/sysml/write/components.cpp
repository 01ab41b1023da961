// Components and systems, with their attributes, parts and links.
#include "arche/write/writers.hpp"
#include "base/unusable.hpp"
#include "write/writers.hpp"

#include <fmt/core.h>

namespace archec::sysml {
namespace {

using namespace model;

/// `joint` stands before the value.
Lines write_attributes(const Scope& scope, const char* keyword, const char* joint, const std::vector<Variable>& all) {
  Lines lines;
  for (const Variable& variable : all) {
    const Typed typed = with_type(scope, variable.type);
    const Typing expected = typing_of(scope, scope.members->attributes.at(variable.name.text).type);
    const std::string value = variable.initial ? joint + spell(scope, *variable.initial, expected).text : "";
    lines += element(fmt::format("{} {}{}{}", keyword, heading(scope, variable.name), typed.suffix, value),
                     preamble(scope, variable.name, variable.doc) + typed.body, variable.name.where);
  }
  return lines;
}

Lines write_data(const Scope& scope, const Component& component) {
  // SysML lets a specialisation change only a default.
  Lines lines =
      write_attributes(scope, "constant attribute", " default ", component.parameters) +
      write_attributes(scope, "attribute", scope.members->is_extended ? " default := " : " := ", component.variables);
  for (const Name& event : component.events)
    if (scope.members->events.at(event.text) == &event)
      lines += element("item def " + scope.name(event), preamble(scope, event) + mark(scope, "Event"), event.where);
  return lines;
}

/// Nothing if the part's component lacks one of them.
std::optional<Lines> write_arguments(Scope scope, const Part& part) {
  const Members* type = scope.all.components.of(Declared<Part>{&part, &scope.package});
  if (type == nullptr) return std::nullopt;
  std::vector<Argument> takers;
  takers.reserve(type->parameters.size());
  for (const Name* parameter : type->parameters)
    takers.push_back({parameter, type->attributes.at(parameter->text).type});
  const std::optional<std::vector<Argument>> arguments = match(part.arguments, takers);
  if (!arguments) return std::nullopt;
  scope.callee = &type->names;
  scope.has_index = part.count.has_value();
  Lines lines;
  for (const auto& [name, expected, value] : *arguments)
    lines += element(fmt::format("constant attribute :>> {} = {}", scope.name(*name),
                                 spell(scope, *value, typing_of(scope, expected)).text));
  return lines;
}

Lines write_part(const Scope& scope, const Part& part) {
  const std::optional<Lines> arguments = write_arguments(scope, part);
  if (!arguments)
    throw Unusable("not-exportable", part.name.where, fmt::format("`{}` does not fit its component", part.name.text),
                   "`archec check` with no `--system` says why");
  const Typed count = with_count(scope, part.count);
  return element(fmt::format("part {} : {}{}", scope.name(part.name),
                             scope.reference(scope.all.directory.components, part.component), count.suffix),
                 preamble(scope, part.name, part.doc) + count.body + *arguments, part.name.where);
}

Lines write_link(const Scope& scope, const Repeated<Link>& statement) {
  const std::optional<Link>& link = statement.item;
  const auto from = link ? follow(scope.all.components, *scope.members, link->from) : std::nullopt;
  const auto to = link ? follow(scope.all.components, *scope.members, link->to) : std::nullopt;
  if (!from || !to || from->port == nullptr || to->port == nullptr)
    return in_arche([&](codegen::Page& page) { arche::write(page, statement); });
  const bool could_go_back = from->port->direction == Direction::InOut && to->port->direction == Direction::InOut;
  return element(fmt::format("connect {} to {}", scope.path(*from), scope.path(*to)),
                 tag(scope, "Link",
                     {{"bothWays", link->both_ways ? "true"
                                   : could_go_back ? "false"
                                                   : ""},
                      {"latency", setting(link->latency)},
                      {"queue", setting(link->queue)},
                      {"lossy", flag_setting(link->lossy)}}),
                 link->where);
}

Lines write_assembly(const Scope& scope, const Component& whole) {
  Lines parts;
  for (const Part& part : whole.parts) parts += write_part(scope, part);
  Lines links;
  for (const Repeated<Link>& link : whole.links) links += write_link(scope, link);
  return paragraphs({parts, links});
}

Lines write_behaviour(const Scope& scope, const Component& component, Lines& traces) {
  const Lines init = component.init.empty() ? Lines()
                                            : element("action " + scope.all.directory.given(&component.init),
                                                      mark(scope, "Init") + write_actions(scope, component.init));
  const Lines incomplete =
      component.incomplete ? in_arche([&](codegen::Page& page) { arche::write_incomplete(page, component); }) : Lines();
  return paragraphs({incomplete, init, write_all(scope, component.functions), write_all(scope, component.handlers),
                     write_all(scope, component.tasks),
                     component.machine ? write_machine(scope, *component.machine, traces) : Lines(),
                     component.protocol ? write_protocol(scope, *component.protocol) : Lines()});
}

Lines write_member_traces(const Scope& scope, const Component& component) {
  Lines traces = write_satisfy(scope, component.satisfies, &component.name, "");
  const auto add = [&](const auto& members) {
    for (const auto& member : members)
      if (!scope.members->in_arche.contains(&member.name))
        traces += write_satisfy(scope, member.satisfies, &member.name, scope.name(member.name));
  };
  add(component.ports);
  add(component.functions);
  add(component.parts);
  return traces;
}

} // namespace

Lines write_component(const Scope& outer, const Component& component, bool is_system) {
  Scope scope = outer;
  scope.members = &scope.all.components.of(component);
  scope.taken = &scope.members->names;
  Lines ports;
  for (const Port& port : component.ports) ports += write(scope, port);
  Lines traces = write_member_traces(scope, component);
  const Lines behaviour = write_behaviour(scope, component, traces);
  const std::string base =
      component.base ? " :> " + outer.reference(scope.all.directory.components, *component.base) : "";
  return element(
      (is_system ? "part " : "part def ") + scope.name(component.name) + base,
      paragraphs({preamble(scope, component.name, component.doc), ports, write_data(scope, component),
                  write_contract(scope, component.contract), behaviour, write_assembly(scope, component), traces}),
      component.name.where);
}

} // namespace archec::sysml
