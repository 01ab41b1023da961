#include "figures/plot.hpp"

#include <algorithm>
#include <compare>

namespace archec::figures {

Series::Series(std::string name, Nanoseconds from, Nanoseconds to) : name_(std::move(name)), from_(from), to_(to) {}

void Series::add(Nanoseconds time, double value) {
  constexpr Nanoseconds columns = 700;
  if (time > to_) return;
  if (time < from_) return samples_.assign({{time, value}});
  if (const Nanoseconds column = (time - from_) / ((to_ - from_) / columns + 1); column != column_) {
    column_ = column;
    column_start_ = samples_.size();
  }
  samples_.push_back({time, value});
  if (samples_.size() - column_start_ <= 4) return;
  // Of the three between the first and the last, one is neither the least nor the greatest.
  const auto inner = samples_.end() - 4;
  const auto is_less = [](const Sample& a, const Sample& b) { return std::is_lt(std::weak_order(a.value, b.value)); };
  const auto [least, greatest] = std::minmax_element(inner, inner + 3, is_less);
  auto spare = inner;
  while (spare == least || spare == greatest) ++spare;
  samples_.erase(spare);
}

} // namespace archec::figures
