#include <archec/rule.hpp>

#include <algorithm>
#include <fmt/core.h>

namespace archec {
namespace {

constexpr std::size_t most_notes = 5;

bool masks(const Transition& inner, const Transition& any) {
  if (!inner.starts_inside(any)) return false;
  if (inner.target() == any.target() && !any.has_effect()) return false;
  return inner.overlap_with(any) != Transition::Overlap::Never;
}

class MaskedTransition final : public Rule {
  void check(const System& system, Lint& lint) const override {
    for (const Component& component : system.components()) {
      for (const Transition& any : component.transitions()) {
        if (any.source() || any.preempts() || any.defect() != Transition::Defect::None || !any.is_reachable()) continue;
        std::vector<Transition> winners = any.tried_before();
        std::erase_if(winners, [&](const Transition& inner) { return !masks(inner, any); });
        if (winners.empty()) continue;
        Diagnostic& found = lint.warning(
            any.where(), fmt::format("a transition inside can fire in place of `* -> {}`", any.target()->name()));
        found.suggest("add `preempts` to the `*` transition, so that it is tried first");
        for (std::size_t i = 0; i < std::min(winners.size(), most_notes); ++i)
          if (i == 0 || winners[i].where() != winners[i - 1].where())
            found.note(winners[i].where(), "this one is tried first");
      }
    }
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::MaskedTransition)
