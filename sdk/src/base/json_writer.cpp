#include "base/json_writer.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <fmt/core.h>
#include <iterator>

namespace archec {
namespace {

using Digits = std::array<char, 32>;

template <class Integer>
std::string_view digits_of(Integer number, Digits& room) {
  return {room.data(), std::to_chars(room.data(), room.data() + room.size(), number).ptr};
}

} // namespace

void JsonWriter::begin(char opening, char closing) {
  literal({&opening, 1});
  closings_ += closing;
  needs_comma_ = false;
}

void JsonWriter::end() {
  out_ += closings_.back();
  closings_.pop_back();
  needs_comma_ = !closings_.empty();
  if (closings_.empty()) out_ += '\n';
}

JsonWriter& JsonWriter::key(std::string_view name) {
  text(name);
  out_ += ": ";
  needs_comma_ = false;
  return *this;
}

void JsonWriter::literal(std::string_view json) {
  if (needs_comma_) out_ += ", ";
  out_ += json;
  needs_comma_ = true;
}

void JsonWriter::text(std::string_view text) {
  literal("\"");
  for (const char c : text) {
    if (c == '"' || c == '\\') out_ += '\\';
    if (static_cast<unsigned char>(c) < 0x20)
      fmt::format_to(std::back_inserter(out_), "\\u{:04x}", static_cast<int>(c));
    else
      out_ += c;
  }
  out_ += '"';
}

void JsonWriter::scalar(const Value& value) {
  Digits room{};
  switch (value.kind()) {
  case Value::Kind::Integer: literal(digits_of(value.as_integer(), room)); break;
  case Value::Kind::Large: literal(digits_of(value.as_bits(), room)); break;
  case Value::Kind::Real: real(value.as_real()); break;
  case Value::Kind::Text: text(value.as_text()); break;
  case Value::Kind::List:
  case Value::Kind::Unknown: literal("null"); break;
  }
}

/// JSON has no NaN or infinity. These are the words that Python and JavaScript use for them.
void JsonWriter::real(double number) {
  if (!std::isfinite(number)) {
    literal(std::isnan(number) ? "NaN" : (number > 0 ? "Infinity" : "-Infinity"));
    return;
  }
  Digits room{};
  const std::string_view digits(room.data(), fmt::format_to(room.data(), "{}", number));
  literal(digits);
  if (digits.find_first_of(".e") == std::string_view::npos) out_ += ".0";
}

} // namespace archec
