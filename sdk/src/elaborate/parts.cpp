#include "elaborate/parts.hpp"

#include "elaborate/components.hpp"
#include "elaborate/constants.hpp"
#include "elaborate/conversions.hpp"
#include "elaborate/links.hpp"
#include "elaborate/paths.hpp"

#include <utility>

namespace archec::elaborate {
namespace {

void fill(Context& cx, sys::PartId whole);

bool is_inside_itself(const sys::System& system, sys::PartId parent, const std::string& component) {
  for (; parent; parent = system.parts[parent].parent)
    if (system.component_of(parent).name == component) return true;
  return false;
}

void add_part(const Scope& scope, const model::Part& written, const std::string& path, sys::PartId parent) {
  Context& cx = scope.cx;
  sys::PartId& id = cx.part_names.parts[path];
  auto* component = require(scope, cx.components, written.component);
  if (cx.system.parts.size() == limits::elements) cx.refuse_size(written.name.where, "parts");
  if (component == nullptr || !cx.spend(written.name.where)) return;
  if (is_inside_itself(cx.system, parent, component->name)) {
    cx.error("recursion", written.component.where, fmt::format("`{}` contains itself", component->name));
    return;
  }
  const sys::ComponentId variant = variant_of(*component, scope, written);
  id = cx.system.parts.add({path, written.name.where, variant, parent});
  const Nesting nesting(cx);
  fill(cx, id);
}

void add_parts_of(const Scope& scope, const model::Component& whole, sys::PartId parent,
                  std::map<std::string, Location>& seen) {
  Context& cx = scope.cx;
  for (const model::Part& written : whole.parts) {
    if (const auto [first, is_new] = seen.emplace(written.name.text, written.name.where); !is_new) {
      cx.duplicate("part", written.name, first->second);
      continue;
    }
    const std::string path = parent ? cx.system.parts[parent].name + "." + written.name.text : written.name.text;
    if (!written.count) {
      add_part(scope, written, path, parent);
      continue;
    }
    const std::int64_t count =
        constant_integer(scope, *written.count, "the number of parts", 1, limits::repeats).value_or(1);
    cx.part_names.arrays[path] = count;
    for (std::int64_t i = 0; i < count; ++i)
      add_part(scope.with("index", literal(Value::integer(i), sys::types::integer, written.name.where)), written,
               fmt::format("{}[{}]", path, i), parent);
  }
}

/// The parts and links inside a part.
void fill(Context& cx, sys::PartId whole) {
  const sys::Component& component = cx.system.component_of(whole);
  const Variant& variant = cx.variants.at(cx.system.parts[whole].component);
  std::map<std::string, Location> seen;
  for (const auto& [layer, prefix] : variant.layers) add_parts_of(inside(cx, component, prefix), *layer, whole, seen);
  for (const auto& [layer, prefix] : variant.layers) add_links(inside(cx, component, prefix), *layer, whole);
}

void add_system(Context& cx, const ComponentSymbols::Entry& system) {
  std::map<std::string, Location> seen;
  add_parts_of(cx.top(*system.unit), *system.declaration, {}, seen);
  add_links(cx.top(*system.unit), *system.declaration, {});
}

/// A node is a part with open ports, so it receives whatever its file says that it does.
void add_node(const Scope& scope, const model::Node& node) {
  Context& cx = scope.cx;
  const std::string name = std::string(scope.prefix) + node.name.text;
  sys::PartId& part = cx.part_names.parts[name];
  if (!part) {
    const sys::ComponentId id = cx.system.components.add({.name = name, .where = node.name.where, .doc = node.doc});
    cx.variants[id];
    part = cx.system.parts.add({name, node.name.where, id});
  }
  sys::Table<sys::Port>& ports = cx.system.components[cx.system.parts[part].component].ports;
  const auto add = [&](const std::vector<model::Name>& messages, const std::string& port, bool input) {
    for (const model::Name& message : messages) {
      const auto* entry = cx.messages.find(scope.prefix, message.text);
      if (entry == nullptr) continue;
      sys::PortId id = ports.find(port);
      if (!id) id = ports.add({.name = port, .where = node.name.where, .input = input, .output = !input});
      (input ? ports[id].receives : ports[id].sends).push_back(entry->result);
    }
  };
  add(node.receives, "rx", true);
  add(node.sends, "tx", false);
}

/// Runs `instantiate` for its errors and its variants, and leaves the system's own parts as they were.
template <class Instantiate>
void try_out(Context& cx, const Instantiate& instantiate) {
  auto parts = std::exchange(cx.system.parts, {});
  auto links = std::exchange(cx.system.links, {});
  auto names = std::exchange(cx.part_names, {});
  instantiate();
  cx.system.parts = std::move(parts);
  cx.system.links = std::move(links);
  cx.part_names = std::move(names);
}

void check_unused_components(Context& cx) {
  std::set<const ComponentSymbols::Entry*> bases;
  for (const auto& entry : cx.components)
    if (entry.declaration->base) bases.insert(cx.components.find(entry.unit->prefix, entry.declaration->base->text));
  for (auto& entry : cx.components) {
    if (!entry.result.empty()) continue;
    const sys::ComponentId id = default_variant(cx, entry);
    cx.system.components[id].abstract = bases.contains(&entry);
    try_out(cx, [&] { fill(cx, cx.system.parts.add({entry.name, entry.where, id})); });
  }
}

} // namespace

void add_parts(Context& cx, const std::string& system) {
  cx.system.name = system;
  if (const auto* chosen = cx.systems.find("", system)) {
    add_system(cx, *chosen);
  } else {
    for (const model::Unit& unit : cx.model.units)
      for (const model::Node& node : unit.file->nodes) add_node(cx.top(unit), node);
  }
  for (const auto& other : cx.systems) {
    if (other.name == system) continue;
    try_out(cx, [&] { add_system(cx, other); });
    cx.other_systems_parts.insert(other.name);
    for (const model::Part& part : other.declaration->parts) cx.other_systems_parts.insert(part.name.text);
  }
  check_unused_components(cx);
}

} // namespace archec::elaborate
