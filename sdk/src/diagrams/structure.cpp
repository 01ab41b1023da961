#include "diagrams/diagrams.hpp"

#include "base/words.hpp"

#include <fmt/core.h>

namespace archec::diagrams {
namespace {

using Shape = Graph::Node::Shape;
using Relation = Graph::Edge::Kind;

/// "wheel[4]" for the parts `wheel[0]` to `wheel[3]`, with the name of their component, in the order written.
std::vector<std::pair<std::string, std::vector<std::string>>> roles_in(const sys::System& system, sys::PartId whole) {
  std::vector<std::pair<std::string, std::vector<std::string>>> roles;
  const std::vector<sys::PartId> parts = parts_in(system, whole);
  const auto stem_of = [&](sys::PartId part) {
    const std::string name = own_name(system, part);
    return name.ends_with(']') ? name.substr(0, name.rfind('[')) : name;
  };
  for (std::size_t first = 0, past = 0; first < parts.size(); first = past) {
    const std::string stem = stem_of(parts[first]);
    while (past < parts.size() && stem_of(parts[past]) == stem) ++past;
    const std::string& component = system.component_of(parts[first]).name;
    auto role = std::ranges::find_if(roles, [&](const auto& each) { return each.first == component; });
    if (role == roles.end()) role = roles.insert(role, {component, {}});
    role->second.push_back(past - first > 1 ? fmt::format("{}[{}]", stem, past - first)
                                            : own_name(system, parts[first]));
  }
  return roles;
}

Graph::Node block_of(const sys::System& system, const sys::Component& component) {
  constexpr std::size_t most_lines = 12;
  Graph::Node node{.title = component.name, .stereotype = "block", .anchor = slug_of("component", component.name)};
  for (const sys::Variable& parameter : component.parameters)
    node.lines.push_back({fmt::format("param {}: {}", parameter.name, system.types[parameter.type].name)});
  for (const sys::Port& port : component.ports) node.lines.push_back({heading_of(port)});
  if (const std::size_t count = node.lines.size(); count > most_lines) {
    node.lines.resize(most_lines);
    node.lines.back() = {fmt::format("and {} more", count - most_lines + 1)};
  }
  return node;
}

std::set<std::string> components_of_parts(const Design& design) {
  std::set<std::string> names;
  for (const sys::System* system : design.systems)
    for (const sys::Part& part : system->parts)
      for (std::string name = system->components[part.component].name; !name.empty() && names.insert(name).second;)
        name = design.base_of(name);
  return names;
}

class Interior {
public:
  Interior(const sys::System& system, sys::PartId whole) : system_(system), whole_(whole) {}

  Graph draw() {
    const std::string& name = whole_ ? system_.component_of(whole_).name : system_.name;
    graph_.caption = name.empty() ? "The parts and their links" : fmt::format("The parts of {}, and their links", name);
    if (whole_) add_ports(whole_, std::nullopt);
    for (const sys::PartId part : parts_in(system_, whole_)) {
      const std::string& component = system_.component_of(part).name;
      parts_[part] =
          graph_.add({.title = own_name(system_, part) + ": " + component, .anchor = slug_of("component", component)});
      add_ports(part, parts_[part]);
    }
    for (const sys::Link* link : links_in(system_, whole_))
      graph_.edges.push_back({port_at(link->from), port_at(link->to),
                              link->both_ways ? Relation::BothWays : Relation::Flow, label_of(*link)});
    return std::move(graph_);
  }

private:
  void add_ports(sys::PartId part, std::optional<std::size_t> parent) {
    for (const sys::PortId port : system_.component_of(part).ports.ids())
      ports_[{part, port}] = graph_.add({.shape = Shape::Port,
                                         .title = heading_of(system_.port_at({part, port})),
                                         .parent = parent,
                                         .port = system_.port_at({part, port}).name});
  }

  /// A link may reach a port deep inside a part, which is then shown with its path.
  std::size_t port_at(const sys::LinkEnd& end) {
    const auto [known, is_new] = ports_.try_emplace({end.part, end.port});
    if (!is_new) return known->second;
    sys::PartId outer = end.part;
    while (!parts_.contains(outer)) outer = system_.parts[outer].parent;
    const std::string path =
        system_.parts[end.part].name.substr(system_.parts[outer].name.size() + 1) + "." + system_.port_at(end).name;
    return known->second = graph_.add({.shape = Shape::Port, .title = path, .parent = parts_[outer], .port = path});
  }

  std::vector<std::string> label_of(const sys::Link& link) const {
    std::vector<std::string> names;
    for (const sys::MessageId message : messages_on(system_, link)) names.push_back(system_.messages[message].name);
    std::vector<std::string> label;
    if (!names.empty()) label.push_back(some_of(names));
    if (std::string manner = manner_of(link); !manner.empty()) label.push_back(std::move(manner));
    return label;
  }

  const sys::System& system_;
  sys::PartId whole_;
  Graph graph_{.kind = Graph::Kind::InternalBlocks};
  std::map<sys::PartId, std::size_t> parts_;
  std::map<std::pair<sys::PartId, sys::PortId>, std::size_t> ports_;
};

} // namespace

Graph block_diagram(const Design& design, bool parts_only) {
  Graph graph{.kind = Graph::Kind::Blocks, .caption = "The components, what they are made of, and what they extend"};
  const std::set<std::string> used = components_of_parts(design);
  std::vector<std::pair<std::size_t, const sys::System*>> systems;
  for (const sys::System* system : design.systems)
    if (!system->name.empty())
      systems.emplace_back(
          graph.add({.title = system->name, .stereotype = "system", .anchor = slug_of("system", system->name)}),
          system);
  std::map<std::string, std::size_t> blocks;
  for (const auto& [system, component] : design.components)
    if (!parts_only || used.contains(component.name)) blocks[component.name] = graph.add(block_of(system, component));

  const auto compose = [&](std::size_t node, const sys::System& system, sys::PartId whole) {
    for (const auto& [component, roles] : roles_in(system, whole))
      graph.edges.push_back({node, blocks.at(component), Relation::Composition, {some_of(roles)}});
  };
  for (const auto& [node, system] : systems) compose(node, *system, {});
  for (const auto& [system, part] : design.composites)
    if (const auto block = blocks.find(system.components[part.component].name); block != blocks.end())
      compose(block->second, system, system.parts.find(part.name));
  for (const auto& [name, node] : blocks)
    if (const auto base = blocks.find(design.base_of(name)); base != blocks.end())
      graph.edges.push_back({base->second, node, Relation::Extension});
  return graph;
}

Graph internal_block_diagram(const sys::System& system, sys::PartId whole) { return Interior(system, whole).draw(); }

} // namespace archec::diagrams
