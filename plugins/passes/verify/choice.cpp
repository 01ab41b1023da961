#include "choice.hpp"

#include "base/unusable.hpp"
#include "base/words.hpp"

#include <fmt/core.h>

namespace archec::verify {

Choice::Choice(const Options& options, std::span<const std::string> offered) : patterns_(options.all("ids")) {
  for (const Setting& pattern : patterns_)
    if (std::ranges::none_of(offered, [&](const std::string& id) { return matches_wildcards(pattern.text, id); }))
      throw Unusable("unresolved", pattern.where, fmt::format("no check has an id like `{}`", pattern.text),
                     did_you_mean(pattern.text, offered));
}

bool Choice::is_named(const std::string& id) const {
  return std::ranges::any_of(patterns_, [&](const Setting& pattern) { return matches_wildcards(pattern.text, id); });
}

std::vector<const sys::Check*> chosen_requirements(const sys::System& system, const Options& options) {
  std::vector<std::string> ids;
  ids.reserve(system.checks.size());
  for (const sys::Check& check : system.checks) ids.push_back(check.id);
  const Choice choice(options, ids);
  std::vector<const sys::Check*> chosen;
  for (const sys::Check& check : system.checks)
    if (check.kind <= sys::Check::Kind::Chain ? choice.is_wanted(check.id) : choice.is_named(check.id))
      chosen.push_back(&check);
  return chosen;
}

} // namespace archec::verify
