#include "codegen/unmonitored.hpp"

#include "base/words.hpp"
#include "codegen/binary_plan.hpp"
#include "codegen/texts.hpp"

#include <fmt/core.h>

namespace archec::codegen {
namespace {

Diagnostic gap_in(const WatchedCheck& check) {
  return {check.is_beyond_code ? Severity::Warning : Severity::Hint, "not-monitored", check.check.where,
          fmt::format("{}{} has no monitor: {}", check.monitors.empty() ? "" : "a piece of ", check.check.id,
                      check.unwatched)};
}

} // namespace

std::vector<Diagnostic> what_is_unmonitored(const Deployment& deployment, const Lowered& lowered,
                                            std::string_view monitors) {
  if (!lowered.checks) return {};
  std::deque<BinaryPlan> binaries;
  for (std::size_t i = 0; i < deployment.binaries().size(); ++i) binaries.emplace_back(deployment, lowered, i);
  std::vector<Diagnostic> found;
  Texts unseen;
  for (std::size_t i = 0; i < lowered.checks->size(); ++i) {
    const WatchedCheck& check = (*lowered.checks)[i];
    if (!check.unwatched.empty() && check.check.skipped.empty()) found.push_back(gap_in(check));
    if (!check.monitors.empty() && !binaries.empty() &&
        std::ranges::none_of(binaries, [&](const BinaryPlan& binary) { return binary.monitors(i); }))
      unseen.push_back(check.check.id);
  }
  if (!unseen.empty())
    found.push_back(Diagnostic(Severity::Hint, "not-monitored", {},
                               fmt::format("no binary monitors {}, since no one thread sees all that {}",
                                           listed(unseen), unseen.size() == 1 ? "it reads" : "each reads"))
                        .suggest(fmt::format("judge the logs with `archec replay`, or feed {} yourself", monitors)));
  return found;
}

} // namespace archec::codegen
