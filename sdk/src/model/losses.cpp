#include "model/losses.hpp"

#include "base/warning_codes.hpp"
#include "base/words.hpp"
#include "model/making.hpp"

#include <boost/algorithm/string/trim_all.hpp>
#include <fmt/core.h>

namespace archec::model {
namespace {

/// " (`a`, `b`, `c` and 2 more)", or nothing if none has a name.
std::string examples(const std::vector<Name>& all) {
  constexpr std::size_t longest = 60;
  std::vector<std::string> shown;
  std::set<std::string_view> seen;
  for (const Name& name : all)
    if (!name.text.empty() && name.text.size() <= longest && seen.insert(name.text).second)
      shown.push_back("`" + as_name(name.text) + "`");
  return shown.empty() ? "" : " (" + some_of(std::move(shown)) + ")";
}

} // namespace

void Losses::skip(const std::string& kind, const Name& name) { skip(kind, name, "archec has no such concept"); }

void Losses::skip(const std::string& kind, const Name& name, const std::string& why) {
  skipped_[{kind, why}].push_back(name);
}

Expr Losses::guard_in_words(const Name& words) {
  guards_.push_back(words);
  return {.op = Op::Text, .where = words.where, .text = as_name(words.text)};
}

Action Losses::action_in_words(Component& owner, const Name& words) {
  actions_.push_back(words);
  // The quotes keep it apart from the component's real functions, and from the built-in ones.
  const Name name{"\"" + as_name(words.text) + "\"", words.where};
  if (std::ranges::none_of(owner.functions, [&](const Function& known) { return known.name.text == name.text; }))
    owner.functions.push_back({.name = name, .external = true});
  return {.where = name.where, .operands = {call(name)}};
}

void Losses::report(Diagnostics& diagnostics) const {
  for (const auto& [group, all] : skipped_)
    diagnostics.warning(
        warning_code::skipped, all.front().where,
        fmt::format("skipped {} of the kind `{}`{}, since {}", all.size(), group.first, examples(all), group.second));
  if (!guards_.empty())
    diagnostics
        .warning(warning_code::kept_as_words, guards_.front().where,
                 fmt::format("kept {} as words{}: such a guard is false in a test, and either way in a proof",
                             counted(guards_.size(), "guard"), examples(guards_)))
        .suggest("write it as an expression over the attributes of its owner");
  if (!actions_.empty())
    diagnostics
        .warning(warning_code::kept_as_words, actions_.front().where,
                 fmt::format("kept {} as words{}: in tests and proofs, such an action changes and sends nothing",
                             counted(actions_.size(), "action"), examples(actions_)))
        .suggest("write it as assignments and sends");
}

void mark_incomplete(Component& component, const Name& why) {
  if (!component.incomplete) component.incomplete = {as_name(why.text), why.where};
}

std::string as_name(std::string_view text) {
  std::string name(text);
  std::ranges::replace(name, '`', '\'');
  std::ranges::replace_if(name, [](unsigned char c) { return c < ' '; }, ' ');
  return boost::trim_all_copy(name);
}

} // namespace archec::model
