#include "testing/selection.hpp"

#include "base/unusable.hpp"
#include "base/words.hpp"

#include <fmt/core.h>

namespace archec::test {
namespace {

std::vector<std::string> names_of(const sys::Case& test) {
  if (test.plan.empty()) return {test.name};
  return {test.name, test.plan, test.name.substr(test.plan.size() + 1)};
}

} // namespace

std::vector<const sys::Case*> chosen_cases(const sys::System& system, const std::vector<Setting>& patterns) {
  const auto names = [](const Setting& pattern, const sys::Case& test) {
    return std::ranges::any_of(names_of(test),
                               [&](const std::string& name) { return matches_wildcards(pattern.text, name); });
  };
  for (const Setting& pattern : patterns) {
    if (std::ranges::any_of(system.cases, [&](const sys::Case& test) { return names(pattern, test); })) continue;
    std::set<std::string> known;
    for (const sys::Case& test : system.cases) std::ranges::copy(names_of(test), std::inserter(known, known.end()));
    throw Unusable("unresolved", pattern.where, fmt::format("the model has no case or plan `{}`", pattern.text),
                   did_you_mean(pattern.text, std::vector(known.begin(), known.end())));
  }
  std::vector<const sys::Case*> chosen;
  for (const sys::Case& test : system.cases)
    if (patterns.empty() || std::ranges::any_of(patterns, [&](const Setting& pattern) { return names(pattern, test); }))
      chosen.push_back(&test);
  // A file's plans are elaborated before its other cases.
  std::map<std::string_view, std::size_t> files;
  for (const sys::Case* test : chosen) files.try_emplace(test->where.file(), files.size());
  std::ranges::stable_sort(chosen, {}, [&](const sys::Case* test) {
    return std::tuple(files[test->where.file()], test->where.line(), test->where.column());
  });
  return chosen;
}

} // namespace archec::test
