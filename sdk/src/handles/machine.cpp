#include "handles/access.hpp"

namespace archec {
namespace {

using sys::Access;

const sys::Machine& machine_of(const Handle& handle) { return Access::owning_component(handle).machine; }
const sys::MachineFacts& facts_of(const Handle& handle) {
  return Access::analysis(handle).machine(sys::ComponentId(Access::owner(handle)));
}

sys::StateId id_of(const State& state) { return sys::StateId(Access::index(state)); }
sys::TransitionId id_of(const Transition& transition) { return sys::TransitionId(Access::index(transition)); }
const sys::State& get(const State& state) { return machine_of(state).states[id_of(state)]; }
const sys::Transition& get(const Transition& transition) {
  return machine_of(transition).transitions[id_of(transition)];
}

template <class Kind, class Element>
std::optional<Kind> beside(const Handle& handle, sys::Id<Element> id) {
  if (!id) return std::nullopt;
  return Access::make<Kind>(Access::analysis(handle), id.index(), Access::owner(handle));
}

} // namespace

const std::string& State::name() const { return get(*this).name; }
const std::string& State::path() const { return get(*this).path; }
Location State::where() const { return get(*this).where; }

std::optional<State> State::parent() const {
  const sys::Table<sys::State>& states = machine_of(*this).states;
  sys::StateId outer = get(*this).parent;
  while (outer && states[outer].kind != sys::State::Kind::State) outer = states[outer].parent;
  return beside<State>(*this, outer);
}

std::vector<State> State::children() const {
  std::vector<State> children;
  for (const State& child : Access::each<State>(*this, get(*this).children, Access::owner(*this))) {
    if (get(child).kind == sys::State::Kind::Region)
      std::ranges::copy(child.children(), std::back_inserter(children));
    else
      children.push_back(child);
  }
  return children;
}

std::vector<Transition> State::transitions() const {
  return Access::each<Transition>(*this, facts_of(*this).transitions_from(id_of(*this)), Access::owner(*this));
}

bool State::is_alone() const { return machine_of(*this).states[get(*this).parent].children.size() == 1; }
bool State::is_final() const { return get(*this).final; }
bool State::is_at_rest() const { return facts_of(*this).is_at_rest(id_of(*this)); }
bool State::is_reachable() const { return facts_of(*this).is_reachable(id_of(*this)); }
bool State::has_way_out() const { return facts_of(*this).has_way_out(id_of(*this)); }

Location Transition::where() const { return get(*this).where; }
std::optional<State> Transition::source() const {
  return beside<State>(*this, get(*this).from_any ? sys::StateId() : get(*this).source);
}
std::optional<State> Transition::target() const { return beside<State>(*this, get(*this).target); }
const std::string& Transition::trigger() const { return get(*this).trigger.text; }
const std::string& Transition::guard() const { return get(*this).guard.text; }
bool Transition::has_effect() const { return !get(*this).effect.actions.empty(); }
bool Transition::preempts() const { return get(*this).preempts; }
bool Transition::is_spontaneous() const { return get(*this).trigger.is_spontaneous(); }
std::uint32_t Transition::inheritance_depth() const { return get(*this).inherited; }

bool Transition::shares_source_with(const Transition& other) const {
  return Access::owner(*this) == Access::owner(other) && get(*this).source == get(other).source &&
         get(*this).from_any == get(other).from_any;
}

bool Transition::starts_inside(const Transition& other) const {
  if (Access::owner(*this) != Access::owner(other)) return false;
  if (get(*this).source == get(other).source) return get(*this).from_any && !get(other).from_any;
  return machine_of(*this).within(get(*this).source, get(other).source);
}

bool Transition::is_reachable() const { return facts_of(*this).is_reachable(get(*this).source); }
Transition::Defect Transition::defect() const { return facts_of(*this).defect(id_of(*this)); }

std::optional<Transition> Transition::shadowed_by() const {
  return beside<Transition>(*this, facts_of(*this).shadowed_by(id_of(*this)));
}

std::vector<Transition> Transition::tried_before() const {
  return Access::each<Transition>(*this, facts_of(*this).tried_before(id_of(*this)), Access::owner(*this));
}

Transition::Overlap Transition::overlap_with(const Transition& other) const {
  if (Access::owner(*this) != Access::owner(other)) return Overlap::Unknown;
  return facts_of(*this).overlap(id_of(*this), id_of(other));
}

} // namespace archec
