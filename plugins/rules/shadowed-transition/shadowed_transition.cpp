#include <archec/rule.hpp>

#include <fmt/core.h>

namespace archec {
namespace {

class ShadowedTransition final : public Rule {
  void check(const System& system, Lint& lint) const override {
    for (const Component& component : system.components()) {
      for (const Transition& transition : component.transitions()) {
        const std::optional<Transition> first = transition.shadowed_by();
        if (!first || !transition.is_reachable()) continue;
        const std::string fate = transition.defect() == Transition::Defect::Shadowed
                                     ? "never fires"
                                     : fmt::format("fires only while `{}` is active", first->target()->name());
        lint.warning(
                transition.where(),
                fmt::format("this transition {}: one with the same source and trigger comes first, and is unguarded",
                            fate))
            .note(first->where(), first->guard().empty() ? "this one fires instead"
                                                         : "this one fires instead, as its guard always holds")
            .suggest(first->inheritance_depth() < transition.inheritance_depth()
                         ? "if the derived component is meant to replace it, add `// archec: allow shadowed-transition`"
                         : "give the first one a guard, or remove one of them");
      }
    }
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::ShadowedTransition)
