#include "verify/rest.hpp"

#include "base/words.hpp"

namespace archec::verify {

Rest::Rest(const Stage& stage, sys::PartId part)
    : stage_(stage), part_(part), machine_(stage.system.component_of(part).machine),
      is_marked_(machine_.states.size()) {
  for (const sys::Transition& transition : machine_.transitions)
    if (transition.from_any && transition.target) is_marked_[transition.target.index()] = true;
  for (const sys::StateId id : machine_.states.ids())
    if (const sys::State& state = machine_.states[id];
        state.final || state.end || (state.parent && is_marked_[state.parent.index()]))
      is_marked_[id.index()] = true;
}

bool Rest::holds_in(const Word* memory, sys::StateId id) const {
  const std::vector<sys::StateId>& children = machine_.states[id].children;
  if (is_marked_[id.index()] || children.empty())
    return is_marked_[id.index()] || machine_.states[id].kind != sys::State::Kind::State;
  return std::ranges::all_of(
      children, [&](sys::StateId child) { return !stage_.is_active(memory, part_, child) || holds_in(memory, child); });
}

bool Rest::holds(const Word* memory) const {
  if (!machine_.states.empty()) return holds_in(memory, sys::Machine::root);
  const prog::Component& component = stage_.program.component_of(part_);
  return !component.protocol_at || std::ranges::any_of(component.protocol_ends, [&](const prog::Activity& end) {
    return memory[stage_.part(part_).variables[end.variable]] == end.value;
  });
}

bool Rest::always_holds() const {
  for (const sys::StateId id : machine_.states.ids())
    if (const sys::State& state = machine_.states[id];
        state.kind == sys::State::Kind::State && state.children.empty() && !is_marked(id))
      return false;
  return !machine_.states.empty();
}

bool Rest::is_restless(const Word* memory, sys::StateId id) const {
  return id == sys::Machine::root ? !holds(memory) : stage_.is_active(memory, part_, id) && !holds_in(memory, id);
}

void Rest::add_restless(const Word* memory, sys::StateId id, std::vector<std::string>& paths) const {
  if (!is_restless(memory, id)) return;
  if (machine_.states[id].children.empty()) paths.push_back(machine_.states[id].path);
  for (const sys::StateId child : machine_.states[id].children) add_restless(memory, child, paths);
}

std::string Rest::whereabouts(const Word* memory, sys::StateId id) const {
  if (machine_.states.empty()) return "in the middle of its protocol";
  std::vector<std::string> paths;
  add_restless(memory, id, paths);
  return "in " + some_of(std::move(paths), 6);
}

} // namespace archec::verify
