#include "chapters.hpp"

#include "program/program.hpp"
#include "system/naming.hpp"

#include <fmt/format.h>

namespace archec::doc {
namespace {

Markup arguments_of(const sys::System& system, const sys::Component& component) {
  Cells arguments;
  for (const sys::Variable& parameter : component.parameters)
    arguments.push_back(code(parameter.name + " = " + sys::value_text(system, parameter.type, parameter.initial)));
  return joined(arguments);
}

std::string name_of(const sys::System& system, const sys::LinkEnd& end, sys::PartId whole) {
  if (end.part == whole) return system.port_at(end).name;
  return prog::port_name(system, end.part, end.port).substr(whole ? system.parts[whole].name.size() + 1 : 0);
}

Markup buses_of(const sys::System& system) {
  std::vector<Cells> rows;
  for (const sys::BusId id : system.buses.ids()) {
    const sys::Bus& bus = system.buses[id];
    std::vector<sys::MessageId> messages;
    for (const sys::Route& route : system.routes)
      if (route.bus == id) messages.push_back(route.message);
    rows.push_back({bus.name, bus.medium, bus.bitrate ? fmt::format("{} bit/s", *bus.bitrate) : "",
                    fmt::format("{}", fmt::join(bus.channels, ", ")), links_to(system, messages)});
  }
  return table({"Bus", "Medium", "Bit rate", "Channels", "Carries"}, rows);
}

Markup binaries_of(const sys::System& system) {
  std::vector<Cells> rows;
  for (const sys::Binary& binary : system.binaries)
    for (const sys::Thread& thread : binary.threads) {
      Cells parts;
      for (const sys::PartId id : thread.runs)
        parts.push_back(link(slug_of("component", system.component_of(id).name), system.parts[id].name));
      rows.push_back({binary.name, thread.name, thread.period ? format_duration(*thread.period) : "", joined(parts)});
    }
  return table({"Binary", "Thread", "Period", "Runs"}, rows);
}

const model::Component* declaration_of(const Design& design, const sys::System& system) {
  for (const model::Unit& unit : design.model.units)
    for (const model::Component& declared : unit.file->systems)
      if (unit.prefix + declared.name.text == system.name) return &declared;
  return nullptr;
}

} // namespace

Markup interior_of(const sys::System& system, sys::PartId whole) {
  std::vector<Cells> parts;
  for (const sys::PartId id : diagrams::parts_in(system, whole))
    parts.push_back({diagrams::own_name(system, id), link_to("component", system.component_of(id).name),
                     arguments_of(system, system.component_of(id))});
  std::vector<Cells> links;
  for (const sys::Link* link : diagrams::links_in(system, whole))
    links.push_back(
        {name_of(system, link->from, whole) + (link->both_ways ? " ↔ " : " → ") + name_of(system, link->to, whole),
         links_to(system, diagrams::messages_on(system, *link)), diagrams::manner_of(*link)});
  if (parts.empty()) return {};
  return figure(diagrams::internal_block_diagram(system, whole)) +
         part("Parts", table({"Part", "Component", "Parameters"}, parts)) +
         part("Links", table({"Link", "Carries", "Latency and queue"}, links));
}

Articles architecture_of(const Design& design) {
  Articles articles;
  for (const sys::System* system : design.systems) {
    const model::Component* declared = declaration_of(design, *system);
    const Markup body = prose(declared != nullptr ? declared->doc : "") + interior_of(*system, {}) +
                        part("Buses", buses_of(*system)) + part("Binaries", binaries_of(*system));
    if (declared != nullptr)
      articles.push_back({slug_of("system", system->name), system->name, "system", declared->name.where, body});
    else if (!body.empty())
      articles.push_back({"system", "Network", "", {}, body});
  }
  if (!design.components.empty())
    articles.push_back({"blocks", "Block diagram", "", {}, figure(diagrams::block_diagram(design))});
  return articles;
}

} // namespace archec::doc
