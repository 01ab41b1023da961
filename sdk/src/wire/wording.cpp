#include "wire/wording.hpp"

#include <algorithm>
#include <fmt/ranges.h>

namespace archec::wire {

std::string text_of(const Range& range) {
  return range.low == range.high ? to_text(range.low) : to_text(range.low) + ".." + to_text(range.high);
}

std::string text_of(const std::vector<Range>& ranges) {
  std::vector<std::string> texts(ranges.size());
  std::ranges::transform(ranges, texts.begin(), [](const Range& range) { return text_of(range); });
  return fmt::to_string(fmt::join(texts, ", "));
}

std::uint32_t bits_of(const sys::Field& field) {
  std::uint32_t bits = 0;
  for (const wire::Signal& signal : field.signals) bits += signal.bits;
  return bits;
}

} // namespace archec::wire
