#include <archec/rule.hpp>

#include <algorithm>
#include <fmt/core.h>

namespace archec {
namespace {

/// A region's only state, there to hold internal transitions, was never meant to be left.
bool only_serves(const State& state) {
  const auto can_fire = [](const Transition& transition) { return transition.defect() == Transition::Defect::None; };
  return state.is_alone() && std::ranges::any_of(state.transitions(), can_fire);
}

class DeadlockState final : public Rule {
  void check(const System& system, Lint& lint) const override {
    for (const Component& component : system.components()) {
      if (component.calls_goto()) continue;
      const std::vector<State> states = component.states();
      const bool should_end = std::ranges::any_of(states, &State::is_final);
      for (const State& state : states) {
        if (!state.is_reachable() || state.is_at_rest() || state.has_way_out() || !state.children().empty()) continue;
        const std::string message = fmt::format("there is no way out of `{}`", state.name());
        (should_end && !only_serves(state) ? lint.warning(state.where(), message) : lint.hint(state.where(), message))
            .note(component.where(), fmt::format("in the machine of `{}`", component.name()))
            .suggest("add a transition that leaves it, or mark it `pseudo end` if waiting here for ever is fine");
      }
    }
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::DeadlockState)
