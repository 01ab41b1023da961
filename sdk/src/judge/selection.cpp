#include "judge/selection.hpp"

#include "base/unusable.hpp"
#include "base/words.hpp"

#include <fmt/core.h>

namespace archec::judge {

Selection::Selection(const Options& options) {
  for (const Setting& setting : options.all("only")) only_.push_back({setting});
  for (const Setting& setting : options.all("skip")) skip_.push_back({setting});
}

bool Selection::matches(std::vector<Pattern>& patterns, const std::string& id) {
  bool any = false;
  for (Pattern& pattern : patterns)
    if (matches_wildcards(pattern.given.text, id)) any = pattern.matched = true;
  return any;
}

Selection::Choice Selection::choose(const std::string& id) {
  offered_.push_back(id);
  const bool skipped = matches(skip_, id);
  if (!only_.empty() && !matches(only_, id)) return Choice::NotAskedFor;
  return skipped ? Choice::Skipped : Choice::Judged;
}

void Selection::require_matches() const {
  for (const auto& [given, matched] : only_)
    if (!matched)
      throw Unusable("unresolved", given.where, fmt::format("no check has an id like `{}`", given.text),
                     did_you_mean(given.text, offered_));
}

std::vector<Diagnostic> Selection::idle_skips() const {
  std::vector<Diagnostic> warnings;
  for (const auto& [given, matched] : skip_)
    if (!matched)
      warnings
          .emplace_back(Severity::Warning, "idle-skip", given.where,
                        fmt::format("no check has an id like `{}`, so this skips nothing", given.text))
          .suggest(did_you_mean(given.text, offered_));
  return warnings;
}

} // namespace archec::judge
