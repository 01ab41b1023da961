#include <archec/rule.hpp>

#include <fmt/core.h>

namespace archec {
namespace {

/// The cause and its mend; empty if the transition is not dead.
std::pair<std::string, std::string> explain(const Transition& transition) {
  using enum Transition::Defect;
  const std::string& trigger = transition.trigger();
  switch (transition.defect()) {
  case NotReceived:
    return {fmt::format("no input port receives a message for `{}`", trigger),
            "list the message after `receives` at an `in` or `inout` port"};
  case NeverRaised: return {fmt::format("nothing raises the event for `{}`", trigger), "`raise` it somewhere"};
  case NeverStale: return {fmt::format("the port of `{}` never goes stale", trigger), "give the port a `stale-after`"};
  case TargetIsActive:
    return {"`*` waits while its target is active, and this one is inside its target", "write it in the block outside"};
  case FalseGuard:
    return {fmt::format("its guard `{}` is always false", transition.guard()),
            "mend the guard, or remove the transition"};
  default: return {};
  }
}

class DeadTransition final : public Rule {
  void check(const System& system, Lint& lint) const override {
    for (const Component& component : system.components()) {
      for (const Transition& transition : component.transitions()) {
        const auto [cause, mend] = explain(transition);
        if (cause.empty() || !transition.is_reachable()) continue;
        lint.warning(transition.where(), "this transition never fires: " + cause)
            .note(component.where(), fmt::format("in the machine of `{}`", component.name()))
            .suggest(mend);
      }
    }
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::DeadTransition)
