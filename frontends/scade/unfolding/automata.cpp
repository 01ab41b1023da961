// A cycle of an automaton: the selected state's strong transitions give the active state, whose body runs. Unless one
// of those fired, its weak transitions then give the state to select next.
#include "automaton.hpp"

#include <algorithm>

namespace archec::scade {

using namespace arche;

namespace {

/// The ways into a state.
struct Arrivals {
  bool strong_restart = false;
  bool weak_restart = false;
  bool resume = false;
  bool restart_at_once = false; ///< In the cycle after one in which it was active.
};

std::vector<Arrivals> arrivals_of(const std::vector<State>& states) {
  std::vector<Arrivals> all(states.size());
  std::set<std::pair<std::size_t, std::size_t>> weak_ways;
  for (std::size_t i = 0; i < states.size(); ++i)
    for_each_arrival(states[i].weak, [&](const Transition& way) {
      weak_ways.emplace(i, way.target_index);
      (way.restarts ? all[way.target_index].weak_restart : all[way.target_index].resume) = true;
      if (way.restarts && way.target_index == i) all[i].restart_at_once = true;
    });
  for (std::size_t i = 0; i < states.size(); ++i)
    for_each_arrival(states[i].strong, [&](const Transition& way) {
      Arrivals& target = all[way.target_index];
      (way.restarts ? target.strong_restart : target.resume) = true;
      if (way.restarts && (way.target_index == i || weak_ways.contains({way.target_index, i})))
        target.restart_at_once = true;
    });
  return all;
}

model::Expr numbered(std::size_t number, Location where) { return integer(static_cast<std::int64_t>(number), where); }

/// A region of a state's name would hide that state from requirements.
Name region_name(Cycle& cycle, const File& file, const Name& written) {
  Name made;
  do made = cycle.fresh({written.text.empty() ? "automaton" : written.text, written.where});
  while (file.state_names.contains(made.text));
  return made;
}

} // namespace

void Unfolding::automaton(const Equation& equation, const Place& place) {
  const Name own = region_name(cycle_, workshop_.library.file(), equation.name);
  const bool starts_active = place.starts_active || is_truth(place.clock->active, true);
  Region& region = cycle_.regions.emplace_back(Region{&equation, place.clock, own, starts_active});
  Automaton automaton{equation, place, region, cycle_.types().below(equation.states.size())};
  const std::vector<Arrivals> arrivals = arrivals_of(equation.states);
  for (std::size_t i = 0; i < arrivals.size(); ++i) {
    const Name& state = equation.states[i].name;
    const auto flag = [&](bool can_hold, const char* ending) {
      return can_hold ? cycle_.declare({state.text + ending, state.where}, cycle_.types().boolean()).expr
                      : truth(false, state.where);
    };
    for (const auto* transitions : {&equation.states[i].strong, &equation.states[i].weak})
      for (const Name& defined : defined_in(*transitions)) automaton.overridden.insert(defined.text);
    automaton.restarts.push_back(
        {flag(arrivals[i].strong_restart, "_restarts"), flag(arrivals[i].weak_restart, "_will_restart")});
  }

  select_state(automaton);
  try_strong(automaton);
  for (std::size_t i = 0; i < arrivals.size(); ++i) {
    const Name& state = equation.states[i].name;
    model::Expr active = both(place.clock->active, equals(automaton.active, i));
    active.where = state.where;
    const auto& [now, later] = automaton.restarts[i];
    Clock& clock = cycle_.clock(state, *place.clock, std::move(active), now, later);
    clock.resumes = place.clock->resumes || arrivals[i].resume;
    clock.restarts_at_once = place.clock->restarts_at_once || arrivals[i].restart_at_once;
    run_state(automaton, i, clock);
  }
  remember_state(automaton);

  for (auto& [shared, options] : automaton.by_states)
    std::ranges::move(options, std::back_inserter(automaton.by_transitions[shared]));
  merge(equation, place, std::move(automaton.by_transitions));
}

/// The region itself tells which state was active, and the memory only while it is inactive. Were the two free to
/// differ, no proof by induction could link them.
void Unfolding::select_state(Automaton& automaton) {
  const std::vector<State>& states = automaton.written.states;
  const auto& [own, where] = automaton.region.name;
  const Clock& clock = *automaton.place.clock;
  const model::Expr initial = numbered(automaton.written.initial, where);
  automaton.state = &cycle_.memory({own + "_state", where}, automaton.number);
  automaton.state->initial = initial;

  std::vector<Option> shown;
  shown.reserve(states.size());
  for (std::size_t i = 0; i < states.size(); ++i)
    shown.push_back({operate(Op::InOwnState, named({own + "." + states[i].name.text, where})), numbered(i, where)});
  Flow hidden{named(automaton.state->name), automaton.number};
  if (is_truth(clock.active, true)) {
    hidden.expr = std::move(shown.back().value);
    shown.pop_back();
  }
  const Flow was = cycle_.step(own + "_was", cycle_.choose(std::move(shown), std::move(hidden)));

  std::vector<Firing> weak;
  for (std::size_t i = 0; i < states.size(); ++i)
    for_each_arrival(states[i].weak, [&](const Transition& way) { weak.push_back({{}, i, &way}); });
  if (!weak.empty()) automaton.pending = &cycle_.memory({own + "_until", where}, cycle_.types().below(weak.size() + 1));
  std::vector<Option> options;
  if (!is_truth(clock.restarted, false)) options.push_back({clock.first, initial});
  for (std::size_t i = 0; i < weak.size(); ++i)
    options.push_back({both(equals(named(automaton.pending->name), i + 1), equals(was.expr, weak[i].source)),
                       numbered(weak[i].arrival->target_index, where)});
  automaton.selected = cycle_.step(own + "_selected", cycle_.choose(std::move(options), was)).expr;
}

/// The guards have memories of their own, which a restart resets only once they have been tried in this cycle.
void Unfolding::try_strong(Automaton& automaton) {
  const auto& [own, where] = automaton.region.name;
  const Clock& outer = *automaton.place.clock;
  for (std::size_t i = 0; i < automaton.written.states.size(); ++i) {
    const State& state = automaton.written.states[i];
    if (state.strong.empty()) continue;
    const auto& [now, later] = automaton.restarts[i];
    Clock& clock =
        cycle_.clock({state.name.text + "_unless", state.name.where}, outer,
                     both(outer.active, equals(automaton.selected, i)), truth(false, where), either(now, later));
    clock.restarts_at_once = true;
    try_in_order(state.strong, automaton.place.on(clock), automaton, i, true, {});
  }
  std::vector<Option> targets;
  std::vector<model::Expr> firings;
  for (const Firing& firing : automaton.strong) {
    targets.push_back({firing.fires, numbered(firing.arrival->target_index, where)});
    firings.push_back(firing.fires);
  }
  automaton.has_fired = cycle_.condition(own + "_fired", cycle_.any_of(firings, where));
  automaton.active =
      cycle_.step(own + "_active", cycle_.choose(std::move(targets), {automaton.selected, automaton.number})).expr;
  cycle_.find_step(automaton.active)->chooses_state = true;
}

void Unfolding::run_state(Automaton& automaton, std::size_t index, const Clock& clock) {
  const State& state = automaton.written.states[index];
  Scope scope{automaton.place.scope};
  Place place = automaton.place.on(clock);
  place.scope = &scope;
  place.starts_active = automaton.region.starts_active && index == automaton.written.initial;
  enter(state.body, place, automaton.written.targets, automaton.by_states, automaton.overridden);
  if (!state.weak.empty()) {
    const Clock& trying = cycle_.clock({state.name.text + "_until", state.name.where}, clock,
                                       both(clock.active, negation(automaton.has_fired)));
    try_in_order(state.weak, place.on(trying), automaton, index, false, defined_in(state.body));
  }
  finish(scope);
}

void Unfolding::remember_state(Automaton& automaton) {
  Region& region = automaton.region;
  const auto& [own, where] = region.name;
  const Clock& clock = *automaton.place.clock;
  cycle_.keep(*automaton.state, {automaton.active, automaton.number}, clock);
  region.state = named(automaton.state->name);
  region.running = clock.active;
  if (!is_truth(clock.active, true)) {
    Memory& running = cycle_.memory({own + "_running", where}, cycle_.types().boolean());
    running.initial = truth(region.starts_active, where);
    cycle_.keep(running, {clock.active, running.type}, cycle_.base());
    region.running = named(running.name);
  }
  define_restarts(automaton);
  if (automaton.pending == nullptr) return;
  std::vector<Option> fired;
  fired.reserve(automaton.weak.size());
  for (const Firing& firing : automaton.weak) fired.push_back({firing.fires, numbered(fired.size() + 1, where)});
  cycle_.keep(*automaton.pending, cycle_.choose(std::move(fired), {numbered(0, where), automaton.pending->type}),
              clock);
}

} // namespace archec::scade
