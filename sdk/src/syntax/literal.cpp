#include "syntax/literal.hpp"

#include "base/text.hpp"
#include "base/units.hpp"

#include <fmt/core.h>

namespace archec::syntax {
namespace {

using model::Expr;
using model::Op;

int base_of(std::string_view digits) {
  if (digits.starts_with("0x") || digits.starts_with("0X")) return 16;
  return digits.starts_with("0b") || digits.starts_with("0B") ? 2 : 10;
}

std::string without_separators(std::string digits) {
  std::erase(digits, '_');
  return digits;
}

void set_number(Cursor& in, Expr& number) {
  const std::string digits = without_separators(number.text);
  const int base = base_of(number.text);
  if (base == 10 && digits.find_first_of(".eE") != std::string::npos) {
    double real = 0;
    if (read_all(digits, real) != std::errc())
      in.fail(number.where, "this number does not fit in an `f64`", "write one between 1e-308 and 1e308");
    number.value = Value::real(real);
    return;
  }
  std::uint64_t whole = 0;
  const std::errc error = read_all(std::string_view(digits).substr(base == 10 ? 0 : 2), whole, base);
  if (error == std::errc::result_out_of_range)
    in.fail(number.where, "this number does not fit in 64 bits",
            "the greatest whole number is 18446744073709551615; write a real one with a point or an exponent");
  else if (error != std::errc())
    in.fail(number.where, fmt::format("expected {} digits, found `{}`", base == 16 ? "hex" : "binary", number.text),
            fmt::format("write only {}, and no unit", base == 16 ? "0 to 9 and A to F" : "0 and 1"));
  number.value = Value::unsigned_integer(whole);
}

void set_duration(Cursor& in, Expr& number, Nanoseconds unit) {
  const bool decimal = base_of(number.text) == 10;
  const auto time = parse_time(decimal ? without_separators(number.text) : to_text(number.value), unit);
  if (!time) in.fail(number.where, "this duration is too long", "write one of less than 292 years");
  number.op = Op::Duration;
  number.value = Value::integer(time.value_or(0));
}

/// The time unit that a word after a number names; empty if none.
std::string_view spoken_unit(std::string_view word) {
  if (word == "μs") return "µs"; // The Greek letter, and the micro sign that looks like it.
  if (time_unit(word)) return word;
  if (word.ends_with('s')) word.remove_suffix(1);
  if (word == "nanosecond") return "ns";
  if (word == "microsecond") return "us";
  if (word == "millisecond") return "ms";
  if (word == "second") return "s";
  if (word == "minute") return "min";
  return word == "hour" ? "h" : "";
}

/// "20 ms" is fine in a sentence, and a mistake elsewhere.
void read_spaced_unit(Cursor& in, Expr& number) {
  if (in.peek().kind != Token::Kind::Word) return;
  const std::string_view unit = spoken_unit(in.peek().text);
  if (unit.empty()) return;
  // The word may be a name after all, as in "when x > 5 h shall ...".
  const Token next = in.next();
  if (in.matches(next, {"shall", "(", "[", "="}) || (next.is(".") && in.after(next).is_name())) return;
  if (!in.in_sentence()) {
    in.expected("a unit glued to its number", fmt::format("write `{}{}`", number.text, unit));
    return;
  }
  number.unit = unit;
  number.where = number.where.through(in.place(in.take()));
}

} // namespace

Expr read_number(Cursor& in) {
  const Token token = in.peek();
  Expr number{.op = Op::Number,
              .where = in.here(),
              .text = std::string(token.text.substr(0, token.digits)),
              .unit = std::string(token.text.substr(token.digits))};
  if (number.unit == "μs") number.unit = "µs";
  if (number.text.ends_with('_'))
    in.fail(number.where, fmt::format("expected a digit after `_` in `{}`", token.text), "remove the `_`");
  if (!number.unit.empty() && base_of(number.text) != 10)
    in.fail(number.where, fmt::format("expected no unit after `{}`", number.text), "write the number in decimal");
  set_number(in, number);
  in.take();
  if (number.unit.empty()) read_spaced_unit(in, number);
  if (const auto unit = time_unit(number.unit)) set_duration(in, number, *unit);
  return number;
}

std::string read_string(Cursor& in) {
  constexpr std::string_view escapes = "\"\\'nrt";
  constexpr std::string_view meanings = "\"\\'\n\r\t";
  const std::string_view written = in.peek().text;
  std::string content;
  for (std::size_t at = 1; at + 1 < written.size(); ++at) {
    if (written[at] != '\\') {
      content += written[at];
    } else if (const std::size_t which = escapes.find(written[++at]); which != std::string_view::npos) {
      content += meanings[which];
    } else {
      in.fail(in.here().within(count_characters(written.substr(0, at - 1)), 2),
              R"(expected one of the escapes `\"`, `\\`, `\n`, `\r` and `\t`, found another)",
              R"(write `\\` for a backslash, or `/` in a path)");
      return {};
    }
  }
  in.take();
  return content;
}

void share_unit(Cursor& in, Expr& low, const Expr& high) {
  Expr& bare = low.op == Op::Negate ? low.operands.front() : low;
  const Expr& labelled = high.op == Op::Negate ? high.operands.front() : high;
  if (bare.op != Op::Number || !bare.unit.empty()) return;
  bare.unit = labelled.unit;
  if (const auto unit = time_unit(bare.unit)) set_duration(in, bare, *unit);
}

} // namespace archec::syntax
