#include <archec/rule.hpp>

#include <algorithm>
#include <fmt/core.h>

namespace archec {
namespace {

bool conflict(const Transition& earlier, const Transition& later) {
  if (earlier.overlap_with(later) != Transition::Overlap::Possible) return false;
  return earlier.shares_source_with(later) && !earlier.guard().empty() && earlier.preempts() == later.preempts();
}

class Nondeterministic final : public Rule {
  void check(const System& system, Lint& lint) const override {
    for (const Component& component : system.components()) {
      std::optional<Location> reported; // A `for` writes out many transitions at one place.
      for (const Transition& later : component.transitions()) {
        if (later.guard().empty() || later.defect() != Transition::Defect::None || !later.is_reachable() ||
            later.where() == reported)
          continue;
        const std::vector<Transition> before = later.tried_before();
        const auto earlier =
            std::ranges::find_if(before, [&](const Transition& other) { return conflict(other, later); });
        if (earlier == before.end()) continue;
        reported = later.where();
        lint.hint(later.where(),
                  fmt::format("the guards `{}` and `{}` can both hold, and then only their order decides",
                              earlier->guard(), later.guard()))
            .note(earlier->where(), "this one is tried first")
            .suggest("make the guards exclude each other, or write `else` for the last");
      }
    }
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::Nondeterministic)
