#include "names/states.hpp"

#include "names/directory.hpp"

namespace archec::sysml {

void StateTree::add(const model::State& machine) {
  if (nodes_.empty()) nodes_.push_back({.first = &machine});
  fill(machine, root);
}

void StateTree::fill(const model::State& written, Id id) {
  ids_[&written] = id;
  for (const model::State& child : written.children) {
    nodes_[id].is_parallel = child.is_region;
    const Id inner = nodes_[id].children.try_emplace(child.name.text, nodes_.size()).first->second;
    if (inner == nodes_.size()) {
      nodes_.push_back({.first = &child, .parent = id});
      by_name_.emplace(child.name.text, inner);
    }
    fill(child, inner);
  }
}

bool StateTree::has_unique_names() const {
  return std::ranges::adjacent_find(by_name_, {}, [](const auto& entry) { return entry.first; }) == by_name_.end();
}

std::optional<StateTree::Id> StateTree::find(const model::Expr& path, Id block) const {
  const std::optional<std::vector<std::string>> steps = steps_of(path);
  if (!steps || empty()) return std::nullopt;
  for (const std::string& step : *steps) {
    const auto child = nodes_[block].children.find(step);
    if (child == nodes_[block].children.end()) return find_unique(path);
    block = child->second;
  }
  return block;
}

std::optional<StateTree::Id> StateTree::find_unique(const model::Expr& path) const {
  if (!steps_of(path) || by_name_.count(path.text) != 1) return std::nullopt;
  return by_name_.find(path.text)->second;
}

std::optional<std::vector<StateTree::Id>> StateTree::way(Id block, Id state) const {
  std::vector<Id> steps;
  for (; state != block; state = nodes_[state].parent) {
    if (state == root || nodes_[state].first->count) return std::nullopt;
    steps.insert(steps.begin(), state);
  }
  return steps.empty() ? std::nullopt : std::optional(steps);
}

} // namespace archec::sysml
