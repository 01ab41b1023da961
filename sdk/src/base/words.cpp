#include "base/words.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <fnmatch.h>
#include <numeric>
#include <vector>

namespace archec {
namespace {

char in_lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
bool same_letter(char a, char b) { return in_lower_case(a) == in_lower_case(b); }

/// Counts the edits that turn a text into one name, where case is free and swapping two neighbours is one edit.
class Distance {
public:
  explicit Distance(std::string_view name) : name_(name), two_up_(name.size() + 1), above_(two_up_), row_(two_up_) {}

  /// It gives up, with `limit`, as soon as it cannot be less.
  std::size_t from(std::string_view text, std::size_t limit) {
    std::iota(row_.begin(), row_.end(), 0);
    for (std::size_t i = 1; i <= text.size(); ++i) {
      two_up_.swap(above_);
      above_.swap(row_);
      row_[0] = i;
      for (std::size_t j = 1; j <= name_.size(); ++j) {
        row_[j] = std::min(
            {above_[j] + 1, row_[j - 1] + 1, above_[j - 1] + (same_letter(text[i - 1], name_[j - 1]) ? 0 : 1)});
        if (i > 1 && j > 1 && same_letter(text[i - 1], name_[j - 2]) && same_letter(text[i - 2], name_[j - 1]))
          row_[j] = std::min(row_[j], two_up_[j - 2] + 1);
      }
      if (std::ranges::min(row_) >= limit) return limit;
    }
    return row_.back();
  }

private:
  std::string_view name_;
  std::vector<std::size_t> two_up_;
  std::vector<std::size_t> above_;
  std::vector<std::size_t> row_;
};

std::optional<std::string> nearest(std::string_view name, std::span<const std::string> candidates, std::size_t limit) {
  // The work grows with the square of the length, and nobody has typed such a name.
  if (constexpr std::size_t longest = 500; name.size() > longest) return std::nullopt;
  std::optional<std::string> best;
  Distance distance(name);
  for (const std::string& candidate : candidates) {
    const std::size_t length_gap = std::max(name.size(), candidate.size()) - std::min(name.size(), candidate.size());
    if (candidate == name || length_gap >= limit) continue;
    if (const std::size_t edits = distance.from(candidate, limit); edits < limit) {
      best = candidate;
      limit = edits;
    }
  }
  return best;
}

} // namespace

std::optional<std::string> likely_meant(std::string_view name, std::span<const std::string> candidates) {
  return nearest(name, candidates, (name.size() + 1) / 3 + 1);
}

std::string did_you_mean(std::string_view name, std::span<const std::string> candidates) {
  if (const auto meant = likely_meant(name, candidates)) return fmt::format("did you mean `{}`?", *meant);
  if (constexpr std::size_t few = 8; candidates.size() > few) {
    const auto best = nearest(name, candidates, name.size() / 2 + 2);
    return best ? fmt::format("the nearest name is `{}`", *best) : "";
  }
  std::vector<std::string> quoted;
  quoted.reserve(candidates.size());
  for (const std::string& candidate : candidates) quoted.push_back("`" + candidate + "`");
  return quoted.empty() ? "" : "use " + listed(quoted, "or");
}

bool matches_wildcards(const std::string& pattern, const std::string& name) {
  std::string escaped;
  for (const char c : pattern) escaped += c == '[' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return fnmatch(escaped.c_str(), name.c_str(), 0) == 0;
}

std::string listed(std::span<const std::string> items, std::string_view last_word) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 < items.size() ? ", " : fmt::format(" {} ", last_word);
    text += items[i];
  }
  return text;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string some_of(std::vector<std::string> names, std::size_t most_named) {
  if (names.size() > most_named) {
    const std::size_t others = names.size() - most_named + 1;
    names.resize(most_named);
    names.back() = fmt::format("{} more", others);
  }
  return listed(names);
}

std::string counted_in_groups(std::uint64_t count, std::string_view noun) {
  std::string text = counted(count, noun);
  for (std::size_t digits = text.find(' '); digits > 3; digits -= 3) text.insert(digits - 3, 1, ',');
  return text;
}

} // namespace archec
