#include "machine.hpp"

namespace archec::scade {
namespace {

using namespace arche;

/// States, each with the place of the transition that leads there.
using Targets = std::map<std::size_t, Location>;

class RegionMaker {
public:
  RegionMaker(Cycle& cycle, const Region& region, const Name& message)
      : cycle_(cycle), region_(region), states_(region.automaton->states), message_(message) {
    while (std::ranges::count(states_, inactive_.text, [](const State& state) { return state.name.text; }) > 0)
      inactive_.text += "_";
  }

  model::State make() && {
    const Equation& automaton = *region_.automaton;
    const Targets at_start = active_after({{automaton.initial, automaton.where}});
    for (std::size_t i = 0; i < states_.size(); ++i) {
      made_.children.push_back(
          {.name = states_[i].name, .initial = region_.starts_active && i == automaton.initial, .end = true});
      Targets targets = successors(i);
      if (region_.clock->restarts_at_once)
        for (const auto& [target, where] : at_start) targets.emplace(target, automaton.where);
      targets.erase(i);
      add_transitions(states_[i].name, targets);
    }
    if (is_truth(region_.running, true)) return std::move(made_);

    made_.children.push_back({.name = inactive_, .initial = !region_.starts_active, .end = true});
    for (const State& state : states_)
      add_transition(state.name, inactive_, negation(region_.running), automaton.where);
    add_transitions(inactive_, region_.clock->resumes ? reachable(at_start) : at_start);
    return std::move(made_);
  }

private:
  /// What may be active in a cycle in which one of these is selected. A direct way is preferred.
  Targets active_after(const Targets& selected) const {
    Targets active = selected;
    for (const auto& [state, where] : selected)
      for_each_arrival(states_[state].strong,
                       [&](const Transition& way) { active.emplace(way.target_index, way.where); });
    return active;
  }

  Targets successors(std::size_t state) const {
    Targets by_weak;
    for_each_arrival(states_[state].weak, [&](const Transition& way) { by_weak.emplace(way.target_index, way.where); });
    Targets all = active_after({{state, states_[state].name.where}});
    all.merge(active_after(by_weak));
    return all;
  }

  Targets reachable(Targets found) const {
    std::vector<std::size_t> unvisited;
    for (const auto& [state, where] : found) unvisited.push_back(state);
    for (std::size_t i = 0; i < unvisited.size(); ++i)
      for (const auto& [state, where] : successors(unvisited[i]))
        if (found.emplace(state, states_[state].name.where).second) unvisited.push_back(state);
    return found;
  }

  void add_transitions(const Name& source, const Targets& targets) {
    for (const auto& [target, where] : targets)
      add_transition(source, states_[target].name, both(region_.running, equals(region_.state, target)), where);
  }

  void add_transition(const Name& source, const Name& target, model::Expr guard, Location where) {
    cycle_.spend(16, where);
    guard.where = where;
    made_.transitions.push_back(
        {.item = model::Transition{.where = where,
                                   .source = named({source.text, where}),
                                   .target = named({target.text, where}),
                                   .trigger = {model::Trigger::Kind::On, {message_.text, where}},
                                   .guard = std::move(guard)}});
  }

  Cycle& cycle_;
  const Region& region_;
  const std::vector<State>& states_;
  const Name& message_;
  Name inactive_{"inactive", region_.automaton->where};
  model::State made_{.name = region_.name, .is_region = true};
};

} // namespace

std::optional<model::State> machine_of(Cycle& cycle, const Name& message) {
  if (cycle.regions.empty()) return std::nullopt;
  model::State machine{.name = {"", cycle.regions[0].name.where}};
  for (const Region& region : cycle.regions) machine.children.push_back(RegionMaker(cycle, region, message).make());
  return machine;
}

} // namespace archec::scade
