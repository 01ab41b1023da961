#include <archec/rule.hpp>

#include <fmt/core.h>

namespace archec {
namespace {

class UnreachableState final : public Rule {
  void check(const System& system, Lint& lint) const override {
    for (const Component& component : system.components()) {
      for (const State& state : component.states()) {
        if (state.is_reachable()) continue;
        const std::optional<State> parent = state.parent();
        lint.warning(state.where(), fmt::format("no path from the initial state leads to `{}`", state.name()))
            .note(component.where(), fmt::format("in the machine of `{}`", component.name()))
            .suggest(parent && !parent->is_reachable()
                         ? fmt::format("first give `{}`, which it is in, a way in", parent->name())
                         : "add a transition to it that can fire, or remove it");
      }
    }
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::UnreachableState)
