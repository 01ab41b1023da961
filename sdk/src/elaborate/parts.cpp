#include "elaborate/parts.hpp"

#include "elaborate/components.hpp"
#include "elaborate/constants.hpp"
#include "elaborate/conversions.hpp"
#include "elaborate/expressions.hpp"
#include "elaborate/links.hpp"
#include "elaborate/paths.hpp"

#include <utility>

namespace archec::elaborate {
namespace {

void fill(Context& cx, sys::PartId whole);

/// False, after an error, if the component would be inside itself, or too deep.
bool may_nest(Context& cx, sys::PartId parent, const std::string& component, Location where) {
  std::size_t levels = 0;
  for (; parent; parent = cx.system.parts[parent].parent, ++levels) {
    if (cx.system.component_of(parent).name != component) continue;
    cx.error("recursion", where, fmt::format("`{}` contains itself", component));
    return false;
  }
  if (levels == limits::levels)
    cx.refuse_size(where, limits::levels, "levels of parts in parts", "move the inner parts up");
  return levels < limits::levels;
}

void add_part(const Scope& scope, const model::Part& written, const std::string& path, sys::PartId parent) {
  Context& cx = scope.cx;
  sys::PartId& id = cx.part_names.parts[path];
  auto* component = require(scope, cx.components, written.component);
  if (cx.system.parts.size() == limits::elements)
    cx.refuse_size(written.name.where, limits::elements, "parts",
                   "shorten the arrays of parts, or check a piece of the system");
  if (component == nullptr) {
    check_arguments(scope, written.arguments);
    return;
  }
  const std::size_t work_of_a_part = 16 + path.size() / 16; // Its path repeats the names of all around it.
  if (!cx.spend(written.name.where, work_of_a_part) || !may_nest(cx, parent, component->name, written.component.where))
    return;
  const sys::ComponentId variant = variant_of(*component, scope, written);
  if (cx.is_incomplete(component->where)) return;
  id = cx.system.parts.add({path, written.name.where, variant, parent});
  fill(cx, id);
}

void add_parts_of(const Scope& scope, const model::Component& whole, sys::PartId parent, UniqueNames& names) {
  Context& cx = scope.cx;
  for (const model::Part& written : whole.parts) {
    if (!names.add(written.name)) continue;
    const std::string path = parent ? cx.system.parts[parent].name + "." + written.name.text : written.name.text;
    if (!written.count) {
      add_part(scope, written, path, parent);
      continue;
    }
    const std::int64_t count = constant_length(scope, written.name, *written.count, "the number of parts");
    cx.part_names.arrays[path] = count;
    for (std::int64_t i = 0; i < count && cx.spend(written.name.where); ++i)
      add_part(scope.with("index", literal(Value::integer(i), sys::types::integer, written.name.where)), written,
               fmt::format("{}[{}]", path, i), parent);
  }
}

/// The parts and links inside a part.
void fill(Context& cx, sys::PartId whole) {
  const sys::Component& component = cx.system.component_of(whole);
  const Variant& variant = cx.variants.at(cx.system.parts[whole].component);
  UniqueNames names(cx, "part");
  for (const auto& [layer, prefix] : variant.layers) add_parts_of(inside(cx, component, prefix), *layer, whole, names);
  for (const auto& [layer, prefix] : variant.layers) add_links(inside(cx, component, prefix), *layer, whole);
}

void add_system(Context& cx, const ComponentSymbols::Entry& system) {
  UniqueNames names(cx, "part");
  add_parts_of(cx.top(*system.unit), *system.declaration, {}, names);
  add_links(cx.top(*system.unit), *system.declaration, {});
}

/// A node is a part with open ports, so it receives whatever its file says that it does. Where the file has a component
/// of its name, it is one of those.
void add_node(const Scope& scope, const model::File& file, const model::Node& node) {
  Context& cx = scope.cx;
  const std::string name = std::string(scope.prefix) + node.name.text;
  if (std::ranges::any_of(file.components, [&](const auto& each) { return each.name.text == node.name.text; }))
    return add_part(scope, {.name = node.name, .component = node.name}, name, {});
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

void check_unused_components(Context& cx, bool keep) {
  std::set<const ComponentSymbols::Entry*> bases;
  for (const auto& entry : cx.components)
    if (entry.declaration->base) bases.insert(cx.components.find(entry.unit->prefix, entry.declaration->base->text));
  for (auto& entry : cx.components) {
    if (!entry.result.empty()) continue;
    std::set<std::string> unsized = std::exchange(cx.unsized_arrays, {});
    const sys::ComponentId id = default_variant(cx, entry);
    cx.system.components[id].abstract = bases.contains(&entry);
    const auto instantiate = [&] {
      fill(cx, cx.system.parts.add({entry.name, entry.where, id}));
      cx.system.leaves_out_links = cx.system.leaves_out_links || !cx.system.links.empty();
    };
    if (keep && !bases.contains(&entry))
      instantiate();
    else if (!cx.is_incomplete(entry.where))
      try_out(cx, instantiate);
    cx.unsized_arrays = std::move(unsized);
    cx.guessing_parameters = false;
  }
}

} // namespace

void add_parts(Context& cx, const std::string& system) {
  cx.system.name = system;
  if (const auto* chosen = cx.systems.find("", system)) {
    if (chosen->rival) cx.ambiguous("system", chosen->declaration->name, chosen->where, *chosen->rival);
    add_system(cx, *chosen);
  } else {
    for (const model::Unit& unit : cx.model.units)
      for (const model::Node& node : unit.file->nodes) add_node(cx.top(unit), *unit.file, node);
  }
  for (const auto& other : cx.systems) {
    if (other.name == system) continue;
    try_out(cx, [&] { add_system(cx, other); });
    cx.other_systems_parts.insert(other.name);
    for (const model::Part& part : other.declaration->parts) cx.other_systems_parts.insert(part.name.text);
  }
  check_unused_components(cx, false);
}

void add_unused_components_as_parts(Context& cx) {
  for (const auto& system : cx.systems) try_out(cx, [&] { add_system(cx, system); });
  check_unused_components(cx, true);
}

} // namespace archec::elaborate
