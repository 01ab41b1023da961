#include "chapters.hpp"

#include "base/words.hpp"
#include "system/naming.hpp"

#include <fmt/format.h>

namespace archec::doc {
namespace {

Markup ports_of(const sys::System& system, const sys::Component& component) {
  std::vector<Cells> rows;
  for (const sys::Port& port : component.ports) {
    const auto messages = [&](bool has_that_side, const std::vector<sys::MessageId>& listed) {
      return has_that_side && port.takes_any() ? Markup("any message") : links_to(system, listed);
    };
    rows.push_back({code(diagrams::heading_of(port)), messages(port.input, port.receives),
                    messages(port.output, port.sends), port.stale_after ? format_duration(*port.stale_after) : "",
                    port.doc});
  }
  return table({"Port", "Receives", "Sends", "Stale after", "Description"}, rows);
}

Markup variables_of(const sys::System& system, const sys::Table<sys::Variable>& variables, const char* value) {
  std::vector<Cells> rows;
  for (const sys::Variable& variable : variables)
    rows.push_back({code(variable.name), type_of(system, variable.type), values_of(system, variable.type),
                    sys::value_text(system, variable.type, variable.initial), variable.doc});
  return table({"Name", "Type", "Values", value, "Description"}, rows);
}

/// One set of their values has shaped all that the article says, so it must say which.
Markup parameters_of(const sys::System& system, const sys::Component& component) {
  if (component.parameters.empty()) return {};
  const auto part = std::ranges::find_if(
      system.parts, [&](const sys::Part& each) { return &system.components[each.component] == &component; });
  const std::string whose = part != system.parts.end() ? ", which the part " + part->name + " has" : "";
  return variables_of(system, component.parameters, "Here") +
         element("p", "It is described with these values" + whose + ". Other parts may have others.", "faint");
}

std::string signature_of(const sys::System& system, const sys::Function& function) {
  std::string parameters;
  for (const sys::Local& local : std::span(function.body.locals).first(function.parameters))
    parameters += fmt::format("{}{}: {}", parameters.empty() ? "" : ", ", local.name, system.types[local.type].name);
  return fmt::format("{}fn {}({}){}{}", function.external ? "extern " : "", function.name, parameters,
                     function.result != sys::types::nothing ? " -> " + system.types[function.result].name : "",
                     function.every ? " every " + format_duration(*function.every) : "");
}

Markup routines_of(const sys::System& system, const sys::Component& component) {
  std::vector<Cells> rows;
  const auto add = [&](const std::string& heading, const sys::Body& body, const std::string& doc) {
    rows.push_back({code(heading), diagrams::deeds_of(system, component, body), doc});
  };
  if (!component.init.actions.empty()) add("init", component.init, "");
  for (const sys::Function& function : component.functions)
    add(signature_of(system, function), function.body, function.doc);
  for (const sys::Handler& handler : component.handlers) add(handler.trigger.text, handler.body, "");
  for (const sys::Task& task : component.tasks) add("task " + task.name, task.body, "");
  return table({"Routine", "In brief", "Description"}, rows);
}

Markup machine_of(const sys::System& system, const sys::Component& component) {
  if (!diagrams::has_states(component)) return {};
  const sys::Machine& machine = component.machine;
  std::vector<Cells> states;
  for (const sys::State& state : machine.states)
    if (!state.doc.empty()) states.push_back({state.path, state.doc});
  std::vector<Cells> transitions;
  for (const sys::Transition& transition : machine.transitions) {
    const std::string& source = machine.states[transition.source].path;
    transitions.push_back({transition.from_any ? "any state" + (source.empty() ? "" : " in " + source) : source,
                           transition.target ? machine.states[transition.target].path : "(stays)",
                           code(fmt::to_string(fmt::join(diagrams::cause_of(transition), " "))),
                           diagrams::deeds_of(system, component, transition.effect), transition.doc});
  }
  return figure(diagrams::machine_diagram(system, component)) + table({"State", "Description"}, states) +
         table({"From", "To", "When", "In brief", "Description"}, transitions);
}

Markup uses_of(const Design& design, const std::string& component) {
  Cells uses;
  for (const sys::System* system : design.systems) {
    std::vector<std::string> parts;
    for (const sys::Part& each : system->parts)
      if (system->components[each.component].name == component) parts.push_back(each.name);
    if (!parts.empty())
      uses.push_back(some_of(parts) + (system->name.empty() ? Markup() : " in " + link_to("system", system->name)));
  }
  return joined(uses, "; ");
}

} // namespace

Articles components_of(const Design& design) {
  Articles articles;
  for (const auto& [system, component] : design.components) {
    const std::string base = design.base_of(component.name);
    Markup body = prose(component.doc) + facts({{"Extends", base.empty() ? Markup() : link_to("component", base)},
                                                {"Used as", uses_of(design, component.name)},
                                                {"Incomplete", component.incomplete}});
    std::string contract;
    for (const sys::Clause& clause : component.contract) contract += clause.text + "\n";
    body += part("Parameters", parameters_of(system, component)) + part("Ports", ports_of(system, component)) +
            part("Contract", element("pre", contract));
    if (component.protocol) body += part("Protocol", figure(diagrams::protocol_diagram(system, component)));
    body += part("State machine", machine_of(system, component));
    for (const auto& [holder, composite] : design.composites)
      if (holder.components[composite.component].name == component.name)
        body += interior_of(holder, holder.parts.find(composite.name));
    body += part("Variables", variables_of(system, component.variables, "Starts as")) +
            part("Behaviour", routines_of(system, component));
    articles.push_back({slug_of("component", component.name), component.name, "", component.where, std::move(body)});
  }
  return articles;
}

} // namespace archec::doc
