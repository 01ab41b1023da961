#include "log/strays.hpp"

#include "base/words.hpp"

#include <fmt/core.h>

namespace archec::log {
namespace {

constexpr std::size_t most_extended = 4096;
constexpr std::size_t most_shown = 8;

} // namespace

void Strays::count_extended(std::uint32_t id) {
  if (by_extended_id_.size() < most_extended || by_extended_id_.contains(id)) ++by_extended_id_[id];
}

void Strays::report(Diagnostics& diagnostics, Counts& stats) const {
  stats["unknown-ids"] += unknown_;
  stats["short-frames"] += short_;
  if (unknown_ == 0) return;

  std::vector<std::pair<std::uint64_t, std::string>> ids;
  for (std::size_t id = 0; id < by_standard_id_.size(); ++id)
    if (by_standard_id_[id] > 0) ids.emplace_back(by_standard_id_[id], fmt::format("0x{:03X}", id));
  for (const auto& [id, count] : by_extended_id_) ids.emplace_back(count, fmt::format("0x{:08X}", id));
  std::ranges::sort(
      ids, [](const auto& a, const auto& b) { return std::tie(b.first, a.second) < std::tie(a.first, b.second); });

  std::vector<std::string> shown;
  for (const auto& [count, id] : std::span(ids).first(std::min(ids.size(), most_shown)))
    shown.push_back(fmt::format("{} ({})", id, count));
  if (ids.size() > most_shown)
    shown.push_back((by_extended_id_.size() == most_extended ? "at least " : "") +
                    counted(ids.size() - most_shown, "more id"));
  diagnostics.add({Severity::Hint,
                   "unknown-id",
                   {},
                   fmt::format("{} {} on no route of the model: {}", counted(unknown_, "frame"),
                               unknown_ == 1 ? "is" : "are", listed(shown))});
}

} // namespace archec::log
