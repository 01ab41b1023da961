#include "lower/states.hpp"

#include <fmt/core.h>

namespace archec::lower {

using sys::History;
using sys::StateId;

States::States(Inside& inside) : inside_(inside), machine_(inside.machine), tree_(machine_) {
  for (const sys::TransitionId id : machine_.transitions.ids()) add_timers(id);
  if (!machine_.states.empty()) add_memory(sys::Machine::root, false);
}

void States::add_timers(sys::TransitionId id) {
  const sys::Transition& transition = machine_.transitions[id];
  if (transition.guard.debounce.value_or(0) > 0) {
    const std::string name = "guard of " + inside_.made.transitions[id.index()].name;
    const TypeId type = inside_.types.add_enum("debounce", {"no", "waiting", "yes"});
    debounces_[id] = {inside_.unit.add_variable({.name = name, .type = type, .where = transition.guard.where}),
                      inside_.unit.add_timer(name, transition.guard.where)};
    debounces_of_.emplace(transition.source, &debounces_[id]);
  }
  if (transition.trigger.kind != sys::Trigger::Kind::After) return;
  for (auto [at, end] = timeouts_of_.equal_range(transition.source); at != end; ++at)
    if (same(*machine_.transitions[at->second->transitions[0]].trigger.delay, *transition.trigger.delay))
      return at->second->transitions.push_back(id);
  const std::string name = fmt::format("{} {}", machine_.states[transition.source].path, transition.trigger.text);
  timeouts_.push_back({inside_.unit.add_timer(name, transition.where), {id}});
  timeouts_of_.emplace(transition.source, &timeouts_.back());
}

bool States::has_history(StateId block) const {
  const sys::State& state = machine_.states[block];
  return state.history != History::None ||
         (state.kind == sys::State::Kind::Region && machine_.states[state.parent].history != History::None);
}

void States::add_memory(StateId block, bool is_kept_by_outer) {
  const sys::State& state = machine_.states[block];
  if (state.initial && (is_kept_by_outer || has_history(block)))
    last_active_[block] = inside_.unit.add_variable({.name = "history of " + state.path,
                                                     .type = inside_.active_in(block).type,
                                                     .initial = Value::integer(inside_.number_of(state.initial)),
                                                     .where = state.where});
  for (const StateId child : state.children) add_memory(child, is_kept_by_outer || state.history == History::Deep);
}

Block States::start() {
  if (machine_.states.empty()) return {};
  const bool has_entry = !machine_.states[sys::Machine::root].entry.actions.empty();
  return has_entry ? enter_child(sys::Machine::root, false) : descend(sys::Machine::root, false);
}

Statement States::enter(StateId id) {
  if (const auto known = entries_.find(id); known != entries_.end()) return call({known->second});
  const sys::State& state = machine_.states[id];
  Procedure entry{.name = "enter " + (state.path.empty() ? "the machine" : state.path),
                  .role = Procedure::Role::Enter,
                  .element = id.index(),
                  .where = state.where};
  if (state.kind == sys::State::Kind::State)
    entry.body.push_back(assign(inside_.active_in(state.parent), inside_.number_of(id)));
  inside_.add_actions(state.entry, entry, entry.body);
  for (auto [at, end] = timeouts_of_.equal_range(id); at != end; ++at) {
    const sys::Expr& written = *machine_.transitions[at->second->transitions[0]].trigger.delay;
    Expr delay = BodyLowering(inside_, entry).delay(written, entry.body);
    entry.body.push_back(start_timer(at->second->timer, std::move(delay)));
  }
  return call({entries_[id] = inside_.unit.add(std::move(entry))});
}

Statement States::exit(StateId id) {
  if (const auto known = exits_.find(id); known != exits_.end()) return call({known->second});
  const sys::State& state = machine_.states[id];
  Procedure exit{
      .name = "exit " + state.path, .role = Procedure::Role::Exit, .element = id.index(), .where = state.where};
  exit.body = exits_below(id);
  for (auto [at, end] = timeouts_of_.equal_range(id); at != end; ++at)
    exit.body.push_back(stop_timer(at->second->timer));
  for (auto [at, end] = debounces_of_.equal_range(id); at != end; ++at) append(exit.body, at->second->reset());
  inside_.add_actions(state.exit, exit, exit.body);
  if (state.kind == sys::State::Kind::State) {
    if (const auto last = last_active_.find(state.parent); last != last_active_.end())
      exit.body.push_back(assign(last->second, inside_.number_of(id)));
    exit.body.push_back(assign(inside_.active_in(state.parent), 0));
  }
  return call({exits_[id] = inside_.unit.add(std::move(exit))});
}

Block States::exits_of(const sys::Transition& transition) {
  const StateId scope = tree_.scope_of(transition);
  if (transition.source == scope) return leave_below(scope);
  StateId outermost = transition.source;
  while (machine_.states[outermost].parent != scope) outermost = machine_.states[outermost].parent;
  return {exit(outermost)};
}

Block States::leave_below(StateId scope) {
  ProcedureId& leaving = leavings_[scope];
  const sys::State& state = machine_.states[scope];
  if (!leaving)
    leaving = inside_.unit.add({.name = "exit all in " + (state.path.empty() ? "the machine" : state.path),
                                .where = state.where,
                                .body = exits_below(scope)});
  return {call({leaving})};
}

Block States::exits_below(StateId scope) {
  const sys::State& state = machine_.states[scope];
  Block block;
  if (!state.initial) {
    for (const StateId region : state.children) block.push_back(exit(region));
    std::ranges::reverse(block);
    return block;
  }
  block.push_back(switch_on(inside_.active_in(scope)));
  for (const StateId child : state.children) add_case(block.back(), inside_.number_of(child), {exit(child)});
  return block;
}

Block States::enter_below(StateId scope, StateId target) {
  if (scope == target) return descend(target, false);
  const sys::State& state = machine_.states[scope];
  StateId on_the_way = target;
  while (machine_.states[on_the_way].parent != scope) on_the_way = machine_.states[on_the_way].parent;
  Block block;
  for (const StateId child : state.initial ? std::span(&on_the_way, 1) : std::span(state.children)) {
    block.push_back(enter(child));
    append(block, child == on_the_way ? enter_below(child, target) : descend(child, state.history == History::Deep));
  }
  return block;
}

Block States::enter_child(StateId child, bool resumes) {
  Block block{enter(child)};
  append(block, descend(child, resumes));
  return block;
}

Block States::descend(StateId id, bool resumes) {
  const sys::State& state = machine_.states[id];
  if (state.children.empty()) return {};
  const bool is_deep = resumes || state.history == History::Deep;
  if (const auto known = descents_.find({id, is_deep}); known != descents_.end()) return {call({known->second})};

  Block block;
  if (!state.initial) {
    for (const StateId region : state.children) append(block, enter_child(region, is_deep));
  } else if (is_deep || has_history(id)) {
    block.push_back(switch_on(last_active_.at(id)));
    for (const StateId child : state.children)
      add_case(block.back(), inside_.number_of(child), enter_child(child, is_deep));
  } else {
    block = enter_child(state.initial, false);
  }
  if (!state.parent || (block.size() == 1 && block[0].kind == Statement::Kind::Call)) return block;
  Procedure descent{
      .name = (is_deep ? "resume " : "go into ") + state.path, .where = state.where, .body = std::move(block)};
  return {call({descents_[{id, is_deep}] = inside_.unit.add(std::move(descent))})};
}

} // namespace archec::lower
