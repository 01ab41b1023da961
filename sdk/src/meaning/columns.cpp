#include "meaning/columns.hpp"

#include <fmt/core.h>

namespace archec::meaning {

Columns::Columns(const Picture& picture) : picture_(picture) {
  constexpr std::size_t most_width = 64;
  for (const Run::Step& step : picture.steps) columns_.push_back({step.time, &step});
  for (const Bracket& bracket : picture.brackets) {
    add_column(bracket.from);
    if (bracket.to && (!picture.loop || *bracket.to <= picture.steps.back().time)) add_column(*bracket.to);
  }
  if (picture.broken_at && !breaks_just_after()) add_column(*picture.broken_at);
  for (std::size_t stretch = 4; stretch > 0 && (width_ == 0 || width_ > most_width); --stretch) lay_out(stretch);
}

/// What counts up to and including a time is over a nanosecond later.
bool Columns::breaks_just_after() const {
  const Nanoseconds time = *picture_.broken_at;
  return time % 10 == 1 && time > 10 && !has_column(time) && has_column(time - 1);
}

void Columns::add_column(Nanoseconds time) {
  if (!has_column(time)) columns_.insert(std::ranges::upper_bound(columns_, time, {}, &Column::time), {time});
}

/// To scale, but for gaps that are over `stretch` times the shortest.
void Columns::lay_out(std::size_t stretch) {
  constexpr std::size_t margin = 4;
  Nanoseconds shortest = monitor::never;
  std::size_t least = 6;
  for (std::size_t i = 1; i < columns_.size(); ++i) {
    if (const Nanoseconds gap = columns_[i].time - columns_[i - 1].time; gap > 0) shortest = std::min(shortest, gap);
    if (picture_.shows_times) least = std::max(least, time_text(columns_[i].time).size() + 1);
  }
  for (std::size_t i = 1; i < columns_.size(); ++i) {
    const double ratio = static_cast<double>(columns_[i].time - columns_[i - 1].time) / static_cast<double>(shortest);
    const double cells = std::clamp(ratio, 1.0, static_cast<double>(stretch)) * static_cast<double>(least);
    columns_[i].cell = columns_[i - 1].cell + static_cast<std::size_t>(cells);
  }
  width_ = columns_.back().cell + margin;
}

std::size_t Columns::failure_cell() const {
  return picture_.broken_at ? last_cell(*picture_.broken_at) + (breaks_just_after() ? 1 : 0) : width_ - 1;
}

std::string Columns::heading() const {
  if (!picture_.fails) return "Holds";
  if (!picture_.broken_at) return picture_.loop ? "Fails, by repeating for ever" : "Fails, by staying so for ever";
  if (!picture_.shows_times) return "Fails at ✗";
  const bool just_after = breaks_just_after();
  return fmt::format("Fails {} {}", just_after ? "just after" : "at",
                     time_text(*picture_.broken_at - (just_after ? 1 : 0)));
}

} // namespace archec::meaning
