#include "syntax/print.hpp"

#include "syntax/cursor.hpp"
#include "syntax/operators.hpp"

#include <archec/time.hpp>

#include <algorithm>
#include <cctype>

namespace archec::syntax {
namespace {

using model::Expr;
using model::Op;

/// What comes next in the text, and might be drawn into an expression that is open on its right.
enum class Next : std::uint8_t { Nothing, Operator, Within };

/// Where an expression stands.
struct Place {
  Level level = Level::Scope;
  Next next = Next::Nothing;
  bool ends_at_and = false;
  bool ends_at_until = false;

  Place last(Level operand) const { return {operand, next, ends_at_and, ends_at_until}; }
  Place before(Next follower, Level operand) const { return {operand, follower, ends_at_and, ends_at_until}; }
};

const Operator* find(std::span<const Operator> table, Op op) {
  const auto found = std::ranges::find(table, op == Op::AfterUntil ? Op::After : op, &Operator::op);
  return found == table.end() ? nullptr : &*found;
}

bool has_within(const Expr& expr) {
  return takes_within(expr.op) && expr.operands.size() == (expr.op == Op::LeadsTo ? 3 : 2);
}

bool needs_parentheses(const Expr& expr, const Place& place) {
  if ((expr.op == Op::And && place.ends_at_and) || (expr.op == Op::Until && place.ends_at_until)) return true;
  if (takes_within(expr.op) && !has_within(expr) && place.next == Next::Within) return true;
  if (const Operator* infix = find(infix_operators(), expr.op)) return infix->level < place.level;
  if (const Operator* prefix = find(prefix_operators(), expr.op)) {
    if (prefix->level == Level::Choice && !has_within(expr) && place.next == Next::Operator) return true;
    return std::max(prefix->level, Level::Not) < place.level;
  }
  return expr.op == Op::InOwnState && place.level == Level::Atom;
}

bool is_keyword(std::string_view name) {
  const auto prefixes = prefix_operators();
  const auto prefix = std::ranges::find(prefixes, name, &Operator::spelling);
  return prefix != prefixes.end() || is_reserved(name) || is_operator_word(name) ||
         is_among(name, {"True", "true", "False", "false"});
}

/// Another format's digits may read differently here: a DBC file's `15.0` is whole, its `1.` and its 2^64 are reals.
std::string digits_of(const Expr& number) {
  const std::string& text = number.text;
  const bool looks_real =
      !text.starts_with("0x") && !text.starts_with("0X") && text.find_first_of(".eE") != std::string::npos;
  const auto is_digit = [&](std::size_t at) {
    return at < text.size() && std::isdigit(static_cast<unsigned char>(text[at])) != 0;
  };
  const bool is_well_formed = is_digit(0) && (text.find('.') == std::string::npos || is_digit(text.find('.') + 1));
  if (is_well_formed && looks_real == number.value.is_real()) return text;
  const std::string shortest = to_text(number.value);
  return shortest + (number.value.is_real() && shortest.find_first_of(".e") == std::string::npos ? ".0" : "");
}

class Printer {
public:
  std::string text;

  void write(const Expr& expr, const Place& place = {}) {
    if (!needs_parentheses(expr, place))
      bare(expr, place);
    else
      parenthesised(expr);
  }

  void duration(const Expr& expr) {
    const Expr* root = &expr;
    while (root->op == Op::Member || root->op == Op::Index || root->op == Op::Call) root = root->operands.data();
    if (root->op == Op::Name || expr.op == Op::Duration || expr.op == Op::Number)
      bare(expr, {});
    else
      parenthesised(expr);
  }

  void items(char opening, std::span<const Expr> all, char closing) {
    text += opening;
    for (const Expr& item : all) {
      if (&item != all.data()) text += ", ";
      write(item);
    }
    text += closing;
  }

  void string(std::string_view content) {
    constexpr std::string_view special = "\"\\\n\r\t";
    text += '"';
    for (const char c : content) {
      const std::size_t which = special.find(c);
      if (which != std::string_view::npos) text += '\\';
      text += which == std::string_view::npos ? c : "\"\\nrt"[which];
    }
    text += '"';
  }

private:
  void parenthesised(const Expr& expr) {
    text += '(';
    bare(expr, {});
    text += ')';
  }

  void bare(const Expr& expr, const Place& place) {
    if (const Operator* between = find(infix_operators(), expr.op))
      infix(expr, *between, place);
    else if (const Operator* before = find(prefix_operators(), expr.op))
      prefix(expr, *before, place);
    else
      operand(expr);
  }

  void operand(const Expr& expr) {
    switch (expr.op) {
    case Op::Bool: text += expr.value.is_true() ? "True" : "False"; break;
    case Op::Number:
    case Op::Duration: number(expr, true); break;
    case Op::Text: string(expr.text); break;
    case Op::Name: name(expr.text, is_keyword(expr.text)); break;
    case Op::Member:
    case Op::Index:
    case Op::Call: selection(expr); break;
    case Op::Named:
      name(expr.text, false);
      text += " = ";
      write(expr.operands[0]);
      break;
    case Op::Array: items('[', expr.operands, ']'); break;
    case Op::Range: range(expr); break;
    case Op::InOwnState:
      text += "in ";
      write(expr.operands[0]);
      break;
    case Op::AU:
    case Op::EU:
      text += expr.op == Op::AU ? "A[" : "E[";
      write(expr.operands[0], {.level = Level::Choice, .ends_at_until = true});
      text += " until ";
      write(expr.operands[1]);
      text += ']';
      break;
    default: text += "<error>";
    }
  }

  void infix(const Expr& expr, const Operator& found, const Place& place) {
    const bool chains = !groups_right(found.level) && found.level != Level::Comparison;
    const Next next = found.level == Level::Scope ? Next::Nothing : Next::Operator;
    write(expr.operands[0], place.before(next, chains ? found.level : tighter(found.level)));
    text.append(" ").append(found.spelling).append(expr.op == Op::LeadsTo ? " to " : " ");
    if (expr.op == Op::Choice) {
      write(expr.operands[1], place.before(Next::Nothing, Level::Choice));
      text += " : ";
    }
    if (found.level == Level::Scope)
      scope(expr, place);
    else if (expr.op == Op::For)
      duration(expr.operands[1]);
    else
      last_operand(expr, place.last(groups_right(found.level) ? found.level : tighter(found.level)));
  }

  void scope(const Expr& expr, const Place& place) {
    if (expr.op != Op::Before) write(expr.operands[1], {Level::Choice, Next::Nothing, true, true});
    if (expr.op == Op::After) return;
    if (expr.op != Op::Before) text += expr.op == Op::Between ? " and " : " until ";
    write(expr.operands.back(), place.last(Level::Choice));
  }

  void prefix(const Expr& expr, const Operator& found, const Place& place) {
    text += found.spelling;
    if (found.level != Level::Sign) text += ' ';
    if (expr.op == Op::All || expr.op == Op::Any) {
      name(expr.text, false);
      text += " in ";
      write(expr.operands[0], {.level = Level::BitOr});
      text += ": ";
    }
    const std::size_t start = text.size();
    last_operand(expr, place.last(found.level));
    // `next in Idle` would be a name `next` in a state.
    const bool may_be_name = found.level == Level::Not ? expr.op != Op::Not : expr.op == Op::Ctl;
    if (!may_be_name || text.compare(start, 3, "in ") != 0) return;
    text.resize(start);
    parenthesised(expr.operands[0]);
    within(expr);
  }

  void last_operand(const Expr& expr, Place place) {
    if (has_within(expr)) place.next = Next::Within;
    write(expr.operands[expr.operands.size() - (has_within(expr) ? 2 : 1)], place);
    within(expr);
  }

  void within(const Expr& expr) {
    if (!has_within(expr)) return;
    text += " within ";
    duration(expr.operands.back());
  }

  void selection(const Expr& expr) {
    const Expr& of = expr.operands[0];
    if (of.op == Op::Number || of.op == Op::Duration || of.op == Op::Text)
      parenthesised(of);
    else
      write(of, {.level = Level::Atom});
    const std::span<const Expr> rest = std::span(expr.operands).subspan(1);
    if (expr.op == Op::Call) {
      items('(', rest, ')');
    } else if (expr.op == Op::Index) {
      items('[', rest, ']');
    } else {
      text += '.';
      name(expr.text, false);
    }
  }

  void range(const Expr& expr) {
    const Expr& low = expr.operands[0];
    const Expr& literal = low.op == Op::Negate ? low.operands[0] : low;
    // Its place is no longer than its digits if it was written bare, and took its unit from the other end.
    if (!literal.unit.empty() && !literal.text.empty() && literal.where.length() <= literal.text.size()) {
      if (low.op == Op::Negate) text += '-';
      const Expr& high = expr.operands[1];
      number(literal, literal.unit != (high.op == Op::Negate ? high.operands[0] : high).unit);
    } else {
      write(low, {.level = Level::BitOr});
    }
    text += "..";
    write(expr.operands[1], {.level = Level::BitOr});
  }

  /// One that another frontend made may have no digits.
  void number(const Expr& expr, bool with_unit) {
    if (expr.text.empty() && expr.op == Op::Duration) {
      text += format_duration(expr.value.as_integer());
      return;
    }
    text += expr.op == Op::Duration ? expr.text : digits_of(expr);
    if (with_unit) text += expr.unit;
  }

  void name(const std::string& written, bool keyword) {
    text += is_plain(written) && !keyword ? written : "`" + written + "`";
  }
};

template <class Write>
std::string printed(const Write& write) {
  Printer printer;
  write(printer);
  return std::move(printer.text);
}

} // namespace

bool is_plain(std::string_view name) {
  const Token token = Lexer(name, true).scan({});
  return token.kind == Token::Kind::Word && token.text.size() == name.size();
}

std::string print(const Expr& expr) {
  return printed([&](Printer& printer) { printer.write(expr); });
}

std::string print_value(const Expr& expr) {
  return printed([&](Printer& printer) { printer.write(expr, {.level = Level::BitOr}); });
}

std::string print_duration(const Expr& expr) {
  return printed([&](Printer& printer) { printer.duration(expr); });
}

std::string print_arguments(std::span<const Expr> arguments) {
  return printed([&](Printer& printer) { printer.items('(', arguments, ')'); });
}

std::string print_string(std::string_view content) {
  return printed([&](Printer& printer) { printer.string(content); });
}

} // namespace archec::syntax
