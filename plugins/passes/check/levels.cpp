#include "levels.hpp"

#include "base/warning_codes.hpp"
#include "base/words.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace archec::check {
namespace {

std::optional<Severity> severity_named(std::string_view name) {
  for (const Severity severity : {Severity::Hint, Severity::Warning, Severity::Error})
    if (name == name_of(severity)) return severity;
  return std::nullopt;
}

void require_level(const Setting& setting) {
  const std::vector<std::string> levels{"off", "hint", "warning", "error"};
  if (std::ranges::count(levels, setting.text) == 0)
    throw Unusable("bad-value", setting.where,
                   fmt::format("the level of `{}` cannot be `{}`", setting.key, setting.text),
                   did_you_mean(setting.text, levels));
}

void require_known(const Setting& setting, const Catalogue& plugins) {
  const std::vector<std::string> codes = known_codes(plugins);
  if (std::ranges::count(codes, setting.key) == 0)
    throw Unusable("unknown-rule", setting.key_where, fmt::format("there is no rule `{}`", setting.key),
                   did_you_mean(setting.key, codes));
}

/// Whoever gives a rule a level counts on it running.
void require_usable(const Setting& setting, const Catalogue& plugins) {
  const auto named = [&](const Listing* rule) { return rule->name == setting.key; };
  if (std::ranges::any_of(plugins.installed("rule"), named) && std::ranges::none_of(plugins.list("rule"), named))
    throw Unusable("plugin-not-allowed", setting.key_where,
                   fmt::format("the rule `{}` has a level, but `plugins.only` leaves it out", setting.key),
                   fmt::format("add `{}` to `plugins.only`", setting.key));
}

} // namespace

std::vector<std::string> known_codes(const Catalogue& plugins) {
  std::vector<std::string> codes(warning_code::all.begin(), warning_code::all.end());
  for (const Listing* rule : plugins.installed("rule")) codes.push_back(rule->name);
  return codes;
}

Levels::Levels(const Options& options, const Catalogue& plugins)
    : denied_from_(severity_named(options.text("deny")).value_or(Severity::Error)) {
  for (const Setting& setting : options.all("rules")) {
    require_known(setting, plugins);
    require_level(setting);
    chosen_[setting.key] = severity_named(setting.text);
    if (!is_off(setting.key)) require_usable(setting, plugins);
  }
}

bool Levels::is_off(std::string_view code) const {
  const auto chosen = chosen_.find(code);
  return chosen != chosen_.end() && !chosen->second;
}

Severity Levels::severity_of(const Diagnostic& found) const {
  const auto chosen = chosen_.find(found.code());
  const Severity severity = chosen == chosen_.end() ? found.severity() : chosen->second.value_or(found.severity());
  return severity >= denied_from_ ? Severity::Error : severity;
}

} // namespace archec::check
