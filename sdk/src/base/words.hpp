// Wording that messages share.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace archec {

/// The candidate that `name` is most likely a misspelling of, if any is near enough.
std::optional<std::string> likely_meant(std::string_view name, std::span<const std::string> candidates);

/// A mend for an unknown name: "did you mean `x`?", or else the choices if they are few, or else the nearest.
std::string did_you_mean(std::string_view name, std::span<const std::string> candidates);

/// The names in a table or a list, to suggest from.
template <class Elements>
std::vector<std::string> names_in(const Elements& elements) {
  std::vector<std::string> names;
  names.reserve(elements.size());
  for (const auto& element : elements) names.push_back(element.name);
  return names;
}

/// `*` and `?` are wildcards. Brackets are part of ids, as in `contract wheel[0] #1`, and not sets of characters.
bool matches_wildcards(const std::string& pattern, const std::string& name);

/// "a, b and c"
std::string listed(std::span<const std::string> items, std::string_view last_word = "and");

/// "1 frame", "2 frames"
std::string counted(std::uint64_t count, std::string_view noun);

/// "6,625,109 states"
std::string counted_in_groups(std::uint64_t count, std::string_view noun);

/// "a, b, c and 2 more"
std::string some_of(std::vector<std::string> names, std::size_t most_named = 4);

} // namespace archec
