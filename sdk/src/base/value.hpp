#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>

namespace archec {

/// What an expression gives. Booleans, enums and durations are integers, and structs are lists of their members.
/// Texts and lists are views: whoever makes one keeps what it points to.
class Value {
public:
  /// It fills its half of a word, so that a value is two whole words, and stays in registers.
  /// `Large` is a u64 above the greatest i64; every smaller one is an `Integer`.
  enum class Kind : std::uint32_t { Unknown, Integer, Large, Real, Text, List }; // NOLINT(performance-enum-size)

  Value() = default;
  static Value boolean(bool truth) { return integer(truth ? 1 : 0); }
  static Value integer(std::int64_t number) { return {Kind::Integer, 0, {.integer = number}}; }
  static Value unsigned_integer(std::uint64_t number) {
    const auto bits = static_cast<std::int64_t>(number);
    return {bits < 0 ? Kind::Large : Kind::Integer, 0, {.integer = bits}};
  }
  /// Toward zero. An i64 or a u64 must hold that.
  template <class Real>
  static Value whole(Real number) {
    return number < 0 ? integer(static_cast<std::int64_t>(number))
                      : unsigned_integer(static_cast<std::uint64_t>(number));
  }
  static Value real(double number) { return {Kind::Real, 0, {.real = number}}; }
  static Value text(std::string_view text) { return {Kind::Text, text.size(), {.letters = text.data()}}; }
  static Value list(std::span<const Value> items) { return {Kind::List, items.size(), {.items = items.data()}}; }

  Kind kind() const { return kind_; }
  bool known() const { return kind_ != Kind::Unknown; }
  bool is_real() const { return kind_ == Kind::Real; }
  bool is_true() const { return kind_ == Kind::Integer && data_.integer != 0; }
  bool is_false() const { return kind_ == Kind::Integer && data_.integer == 0; }

  /// For an integer. A large one gives the greatest i64.
  std::int64_t as_integer() const {
    return kind_ == Kind::Large ? std::numeric_limits<std::int64_t>::max() : data_.integer;
  }
  /// For an integer: its two's complement bits.
  std::uint64_t as_bits() const { return static_cast<std::uint64_t>(data_.integer); }
  /// For any number.
  double as_real() const {
    if (kind_ == Kind::Real) return data_.real;
    return kind_ == Kind::Large ? static_cast<double>(as_bits()) : static_cast<double>(data_.integer);
  }
  std::string_view as_text() const { return {data_.letters, size_}; }
  std::span<const Value> as_list() const { return {data_.items, size_}; }

  /// Numbers of any kind compare exactly. An unknown value or a NaN is unordered, also against itself.
  friend std::partial_ordering operator<=>(const Value& a, const Value& b) {
    if (a.kind_ == Kind::Integer && b.kind_ == Kind::Integer) return a.data_.integer <=> b.data_.integer;
    if (a.kind_ == Kind::Real && b.kind_ == Kind::Real) return a.data_.real <=> b.data_.real;
    return compare_mixed(a, b);
  }
  friend bool operator==(const Value& a, const Value& b) { return std::is_eq(a <=> b); }

private:
  union Data {
    std::int64_t integer;
    double real;
    const char* letters;
    const Value* items;
  };

  Value(Kind kind, std::size_t size, Data data) : kind_(kind), size_(static_cast<std::uint32_t>(size)), data_(data) {}
  static std::partial_ordering compare_mixed(Value a, Value b);

  Kind kind_ = Kind::Unknown;
  std::uint32_t size_ = 0;
  Data data_{};
};

/// For people, knowing nothing of its type: "12", "0.5", "unknown", "[1, 2]".
std::string to_text(const Value& value);

/// `low..high`, with both ends.
struct Range {
  Value low;
  Value high;
  bool contains(const Value& value) const { return low <= value && value <= high; }
};

} // namespace archec
