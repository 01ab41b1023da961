#include "base/value.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace archec {
namespace {

/// A long double holds every i64, u64 and double exactly.
long double exactly(const Value& number) {
  static_assert(std::numeric_limits<long double>::digits >= 64);
  if (number.is_real()) return number.as_real();
  if (number.kind() == Value::Kind::Large) return static_cast<long double>(number.as_bits());
  return static_cast<long double>(number.as_integer());
}

bool is_number(const Value& value) {
  return value.kind() == Value::Kind::Integer || value.kind() == Value::Kind::Large || value.is_real();
}

std::string list_text(std::span<const Value> items) {
  constexpr std::size_t shown = 8;
  std::string text = "[";
  for (std::size_t i = 0; i < std::min(items.size(), shown); ++i) text += (i > 0 ? ", " : "") + to_text(items[i]);
  return text + (items.size() > shown ? fmt::format(", and {} more]", items.size() - shown) : "]");
}

} // namespace

std::partial_ordering Value::compare_mixed(Value a, Value b) {
  if (is_number(a) && is_number(b) && a.as_real() != b.as_real())
    return a.as_real() <=> b.as_real(); // Rounding keeps order.
  if (is_number(a) && is_number(b)) return exactly(a) <=> exactly(b);
  if (a.kind_ == Kind::Text && b.kind_ == Kind::Text) return a.as_text() <=> b.as_text();
  if (a.kind_ != Kind::List || b.kind_ != Kind::List) return std::partial_ordering::unordered;
  const auto left = a.as_list();
  const auto right = b.as_list();
  return std::lexicographical_compare_three_way(left.begin(), left.end(), right.begin(), right.end());
}

std::string to_text(const Value& value) {
  switch (value.kind()) {
  case Value::Kind::Integer: return std::to_string(value.as_integer());
  case Value::Kind::Large: return std::to_string(value.as_bits());
  case Value::Kind::Real: return fmt::format("{}", value.as_real());
  case Value::Kind::Text: return fmt::format("\"{}\"", value.as_text());
  case Value::Kind::List: return list_text(value.as_list());
  case Value::Kind::Unknown: break;
  }
  return "unknown";
}

} // namespace archec
