// Regions that act in one step, on the same things.
#include "machines/conflicts.hpp"

namespace archec::xmi {
namespace {

using sys::StateId;
using Trigger = sys::Trigger::Kind;

/// What some part of a step touches: variables, the ports that it sends at, and states.
class Footprint {
public:
  explicit Footprint(const sys::Component& component) : component_(component), machine_(component.machine) {}

  /// With the passing states that it goes on through.
  void take(const sys::Transition& transition) {
    if (!seen_.insert(&transition).second) return;
    read(transition.guard.condition);
    run(transition.effect);
    if (transition.trigger.kind == Trigger::Message) read_states(transition.guard.condition);
    if (!transition.target) return;
    StateId around = machine_.around(transition.source, transition.target);
    if (around == transition.source || around == transition.target) around = machine_.states[around].parent;
    StateId left = transition.source;
    while (machine_.states[left].parent != around) left = machine_.states[left].parent;
    leave(left);
    enter_down_to(transition.target, around);
  }

  /// Whichever states are active in it.
  void leave(StateId id) {
    const sys::State& state = machine_.states[id];
    writes_.insert(state_key(id));
    run(state.exit);
    for (const StateId child : state.children) leave(child);
  }

  void enter(StateId id) {
    const sys::State& state = machine_.states[id];
    if (!seen_.insert(&state).second) return;
    writes_.insert(state_key(id));
    run(state.entry);
    for (const StateId child : state.children)
      if (!state.initial || child == state.initial) enter(child);
    if (!state.name.starts_with('(')) return;
    for (const sys::Transition& onward : machine_.transitions)
      if (onward.source == id) take(onward);
  }

  void enter_down_to(StateId target, StateId around) {
    for (StateId at = target; at != around; at = machine_.states[at].parent) enter(at);
  }

  bool clashes_with(const Footprint& other) const { return disturbs(other) || other.disturbs(*this); }

private:
  static std::string state_key(StateId id) { return "in " + std::to_string(id.index()); }

  bool disturbs(const Footprint& other) const {
    return std::ranges::any_of(writes_, [&](const std::string& key) {
      return other.reads_.contains(key) || (other.writes_.contains(key) && !key.starts_with("in "));
    });
  }

  /// The variables in parentheses only steer the machine.
  void note(const sys::Expr& expr, std::set<std::string>& keys) const {
    if (expr.op != sys::Op::Variable) return;
    const std::string& name = component_.variables[sys::VariableId(expr.index)].name;
    if (!name.starts_with('(')) keys.insert("var " + name);
  }

  void read(const sys::Expr& expr) {
    note(expr, reads_);
    if (expr.op == sys::Op::CallOwn) run(component_.functions[sys::FunctionId(expr.index)].body);
    for (const sys::Expr& operand : expr.operands) read(operand);
  }

  void read_states(const sys::Expr& expr) {
    if (expr.op == sys::Op::InState) reads_.insert(state_key(StateId(expr.index)));
    for (const sys::Expr& operand : expr.operands) read_states(operand);
  }

  void run(const sys::Body& body) {
    if (!seen_.insert(&body).second) return;
    sys::for_each_action(body.actions, [&](const sys::Action& action) {
      if (action.kind == sys::Action::Kind::Assign) note(sys::whole_of(action.operands[0]), writes_);
      if (action.kind == sys::Action::Kind::Send) writes_.insert("port " + component_.ports[action.port].name);
      if (action.kind == sys::Action::Kind::Goto) jump_to(action.state);
      for (const sys::Expr& operand : action.operands) read(operand);
    });
  }

  /// A local transition leaves whichever state is active beside its target.
  void jump_to(StateId target) {
    for (const StateId beside : machine_.states[machine_.states[target].parent].children) leave(beside);
    enter(target);
  }

  const sys::Component& component_;
  const sys::Machine& machine_;
  std::set<const void*> seen_;
  std::set<std::string> reads_;
  std::set<std::string> writes_;
};

/// The same for any two transitions that one occurrence may fire. Empty if it is never the first of a step.
std::string occasion_of(const sys::Component& component, const sys::Transition& transition) {
  const sys::Trigger& trigger = transition.trigger;
  if (transition.preempts || trigger.is_spontaneous()) return "";
  if (trigger.kind == Trigger::Message) return "message " + std::to_string(trigger.message.index());
  if (trigger.kind == Trigger::After) return "time";
  if (trigger.kind == Trigger::None) return "completion";
  const sys::Event& event = component.events[trigger.event];
  return event.name.ends_with(" completes)") ? "completion" : "change";
}

bool has_regions(const sys::Machine& machine, StateId id) {
  const std::vector<StateId>& children = machine.states[id].children;
  return children.size() > 1 && machine.states[children[0]].kind == sys::State::Kind::Region;
}

struct Activity {
  Location where;
  Footprint footprint;
};

/// What a region does on each occasion.
std::map<std::string, Activity> activities_of(const sys::Component& component, StateId region) {
  const sys::Machine& machine = component.machine;
  std::map<std::string, Activity> activities;
  const auto on = [&](const std::string& occasion, Location where) -> Footprint& {
    return activities.try_emplace(occasion, Activity{where, Footprint(component)}).first->second.footprint;
  };
  const sys::State& state = machine.states[region];
  on("entry", state.where).enter(region);
  on("exit", state.where).leave(region);
  for (const sys::Transition& transition : machine.transitions) {
    if (machine.within(transition.source, region)) {
      const std::string occasion = occasion_of(component, transition);
      if (!occasion.empty()) on(occasion, transition.where).take(transition);
    } else if (transition.target && machine.within(transition.target, region)) {
      on("entry", state.where).enter_down_to(transition.target, region);
    }
  }
  return activities;
}

std::optional<Location> race_in(const sys::Component& component, StateId state) {
  std::multimap<std::string, Activity> earlier;
  for (const StateId region : component.machine.states[state].children) {
    for (const auto& [occasion, activity] : activities_of(component, region)) {
      for (auto [other, end] = earlier.equal_range(occasion); other != end; ++other)
        if (activity.footprint.clashes_with(other->second.footprint)) return activity.where;
      earlier.emplace(occasion, activity);
    }
  }
  return std::nullopt;
}

} // namespace

void report_races(Translation& t, const sys::System& system) {
  std::set<std::string> reported;
  for (const sys::Component& component : system.components) {
    const auto is_it = [&](const model::Component& each) { return each.name.text == component.name; };
    for (const StateId state : component.machine.states.ids()) {
      const std::optional<Location> race =
          has_regions(component.machine, state) ? race_in(component, state) : std::nullopt;
      if (!race) continue;
      withhold_proofs(*std::ranges::find_if(t.file.components, is_it), "the free order of regions", *race);
      if (reported.insert(race->text()).second)
        t.ledger.losses().skip("free order of regions", {component.machine.states[state].name, *race},
                               "in one step, one may change what another uses: UML leaves their order open, and archec "
                               "runs them as written. Give each its own attributes and ports, or its own trigger");
    }
  }
}

} // namespace archec::xmi
