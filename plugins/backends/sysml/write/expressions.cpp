// Literals and operators. An operator stays one only where it means the same in both languages.
#include "syntax/print.hpp"
#include "write/writers.hpp"

#include <fmt/ranges.h>

namespace archec::sysml {
namespace {

using namespace model;

struct Infix {
  Op op;
  const char* symbol;
  Binding binding;
};

constexpr std::array infixes{
    Infix{Op::Implies, "implies", Binding::Implies},
    Infix{Op::Or, "or", Binding::Or},
    Infix{Op::And, "and", Binding::And},
    Infix{Op::Equal, "==", Binding::Comparison},
    Infix{Op::NotEqual, "!=", Binding::Comparison},
    Infix{Op::Less, "<", Binding::Comparison},
    Infix{Op::LessEqual, "<=", Binding::Comparison},
    Infix{Op::Greater, ">", Binding::Comparison},
    Infix{Op::GreaterEqual, ">=", Binding::Comparison},
    Infix{Op::Add, "+", Binding::Sum},
    Infix{Op::Subtract, "-", Binding::Sum},
    Infix{Op::Multiply, "*", Binding::Product},
    Infix{Op::Divide, "/", Binding::Product},
};

/// SysML's `%` takes another sign, its `&` and `|` are logical, and its `^` is a power.
constexpr std::array functions{std::pair(Op::Modulo, "mod"),           std::pair(Op::BitAnd, "bitAnd"),
                               std::pair(Op::BitOr, "bitOr"),          std::pair(Op::BitXor, "bitXor"),
                               std::pair(Op::Complement, "bitNot"),    std::pair(Op::ShiftLeft, "shiftLeft"),
                               std::pair(Op::ShiftRight, "shiftRight")};

Spelt call(const Scope& scope, const char* function, const std::vector<std::string>& arguments) {
  return {fmt::format("{}({})", scope.library(function), fmt::join(arguments, ", "))};
}

std::vector<std::string> spell_all(const Scope& scope, const std::vector<Expr>& exprs, const Typing& expected = {}) {
  std::vector<std::string> texts(exprs.size());
  std::ranges::transform(exprs, texts.begin(), [&](const Expr& expr) { return spell(scope, expr, expected).text; });
  return texts;
}

std::optional<Spelt> number(const Scope& scope, const Expr& expr) {
  std::optional<std::string> text = spell_number(expr.value);
  if (!text || is_in_library(expr.unit) || is_inherited(expr.unit)) return std::nullopt;
  if (!expr.unit.empty()) *text += " [" + scope.library(*scope.all.units.insert(expr.unit).first) + "]";
  return Spelt{.text = *text, .type = {.is_real = expr.value.is_real()}};
}

Spelt infix(const Scope& scope, const Expr& expr, const Infix& known) {
  const bool compares = known.binding == Binding::Comparison;
  const Spelt left = spell(scope, expr.operands[0]);
  const Spelt right = spell(scope, expr.operands[1], compares ? left.type : Typing());
  const bool is_real = known.binding >= Binding::Sum && (left.type.is_real || right.type.is_real);
  if (expr.op == Op::Divide && !is_real) return call(scope, "quotient", {left.text, right.text});
  const auto tighter = static_cast<Binding>(static_cast<int>(known.binding) + 1);
  const bool chains = !compares && expr.op != Op::Implies;
  return {
      fmt::format("{} {} {}", left.at_least(chains ? known.binding : tighter), known.symbol, right.at_least(tighter)),
      known.binding,
      {.is_real = is_real}};
}

Spelt prefix(const Scope& scope, const char* symbol, const Expr& expr) {
  const Spelt operand = spell(scope, expr.operands[0]);
  return {symbol + operand.at_least(Binding::Primary), Binding::Prefix, {.is_real = operand.type.is_real}};
}

Spelt choice(const Scope& scope, const Expr& expr, const Typing& expected) {
  const std::string condition = spell_condition(scope, expr.operands[0]);
  const Spelt then = spell(scope, expr.operands[1], expected);
  const Spelt otherwise = spell(scope, expr.operands[2], expected);
  return {fmt::format("if {} ? {} else {}", condition, then.at_least(Binding::Implies), otherwise.text),
          Binding::Choice,
          {.is_real = then.type.is_real || otherwise.type.is_real}};
}

/// SysML's sequences are flat, and one of a single item is that item.
std::optional<Spelt> sequence(const Scope& scope, const Expr& expr, Typing expected) {
  if (expr.operands.size() < 2 || std::ranges::count(expr.operands, Op::Array, &Expr::op) > 0) return std::nullopt;
  expected.is_item = true;
  return Spelt{fmt::format("({})", fmt::join(spell_all(scope, expr.operands, expected), ", "))};
}

std::optional<Spelt> in_range(const Scope& scope, const Expr& expr) {
  const Expr& range = expr.operands[1];
  if (range.op != Op::Range) return std::nullopt;
  const Spelt value = spell(scope, expr.operands[0]);
  const std::vector<std::string> bounds = spell_all(scope, range.operands, value.type);
  return call(scope, "inRange", {value.text, bounds[0], bounds[1]});
}

std::optional<Spelt> in_state(const Scope& scope, const Expr& expr) {
  if (scope.members == nullptr) return std::nullopt;
  const StateTree& states = scope.members->states;
  const std::optional<StateTree::Id> state = states.find_unique(expr.operands[0]);
  const auto way = state ? states.way(StateTree::root, *state) : std::nullopt;
  if (!way) return std::nullopt;
  return call(scope, "isIn", {scope.members->machine + "." + scope.path(*way)});
}

std::optional<Spelt> native(const Scope& scope, const Expr& expr, const Typing& expected) {
  if (const auto* known = std::ranges::find(infixes, expr.op, &Infix::op); known != infixes.end())
    return infix(scope, expr, *known);
  for (const auto& [op, function] : functions)
    if (op == expr.op) return call(scope, function, spell_all(scope, expr.operands));
  switch (expr.op) {
  case Op::Bool: return Spelt{expr.value.is_true() ? "true" : "false"};
  case Op::Number: return number(scope, expr);
  case Op::Duration:
    return Spelt{fmt::format("{} [{}]", format_seconds(expr.value.as_integer(), 0), scope.library("s"))};
  case Op::Text: return Spelt{spell_string(expr.text)};
  case Op::Name:
  case Op::Member:
  case Op::Index: return spell_reference(scope, expr, expected);
  case Op::Call: return spell_call(scope, expr);
  case Op::Array: return sequence(scope, expr, expected);
  case Op::Negate: return prefix(scope, "-", expr);
  case Op::Not: return prefix(scope, "not ", expr);
  case Op::Choice: return choice(scope, expr, expected);
  case Op::In: return in_range(scope, expr);
  case Op::InOwnState: return in_state(scope, expr);
  default: return std::nullopt;
  }
}

bool is_duration(const Scope& scope, const Expr& expr, const Typing& typing) {
  const Declared<TypeRef> type = underlying(scope.all.directory, typing.written);
  const bool is_named = expr.op == Op::Name || expr.op == Op::Member;
  return expr.op == Op::Duration || (is_named && type && type->name.text == "duration");
}

} // namespace

Spelt spell(const Scope& scope, const Expr& expr, const Typing& expected) {
  if (std::optional<Spelt> spelt = native(scope, expr, expected)) return std::move(*spelt);
  return call(scope, "arche", {spell_string(syntax::print(expr))});
}

std::string spell_condition(const Scope& scope, const Expr& expr) {
  return spell(scope, expr).at_least(Binding::Implies);
}

std::string spell_delay(const Scope& scope, const Expr& expr) {
  const Spelt delay = spell(scope, expr);
  if (is_duration(scope, expr, delay.type)) return delay.text;
  return call(scope, "implicit", {delay.text}).text + " as " + scope.library("DurationValue");
}

} // namespace archec::sysml
