#include "syntax/expression.hpp"

#include "base/words.hpp"
#include "syntax/grammar.hpp"
#include "syntax/read.hpp"

#include <fmt/core.h>

namespace archec::syntax {
namespace {

using model::Expr;
using model::Op;

template <class Read>
Expr unless_failed(Cursor& in, Read read) {
  const Position start = in.peek().start;
  Expr expr = read();
  return in.failed() ? Expr{.where = in.since(start)} : std::move(expr);
}

const Expr& last_operand(const Expr& expr) {
  const Expr* last = &expr;
  while (!last->operands.empty() && last->op != Op::Member) last = &last->operands.back();
  return *last;
}

/// As `MOTION.Speed` does, where a second formula follows the first.
bool starts_path(const Cursor& in) { return in.next().is(".") && in.after(in.next()).is_name(); }

/// The word at hand, or all of `km/h`.
std::string unit_ahead(const Cursor& in) {
  const Token slash = in.next();
  const bool is_ratio = slash.is("/") && slash.glued() && in.after(slash).is_name();
  return is_ratio ? fmt::format("{}/{}", in.peek().text, in.after(slash).text) : std::string(in.peek().text);
}

std::string mend_for_leftover(const Cursor& in, const Expr& expr, Words followers) {
  if (in.at("=")) return "write `==` to compare";
  if (in.at("->")) return "write `implies`, or `leads to`";
  if (in.at("..")) return "a range stands after `in`: `x in lo..hi`";
  if (in.at({")", "]"})) return "remove it, or add the bracket that it closes";
  if (in.at("within"))
    return "`within` belongs to `leads to`, `eventually` or `once`; `once` needs `( )` around an `and` or `or`";

  std::vector<std::string> words(followers.begin(), followers.end());
  for (const Operator& infix : infix_operators())
    if (infix.spelling.size() > 2 || infix.op == Op::Or || infix.op == Op::In) words.emplace_back(infix.spelling);
  words.emplace_back("within");
  if (in.peek().kind == Token::Kind::Word)
    if (const auto meant = likely_meant(in.peek().text, words)) return fmt::format("did you mean `{}`?", *meant);

  const Expr& last = last_operand(expr);
  if (last.op == Op::Number && last.unit.empty() && in.peek().kind == Token::Kind::Word && !starts_path(in))
    return fmt::format("if it is a unit, glue it to its number: `{}{}`", last.text, unit_ahead(in));
  if (last.op == Op::Name) {
    words.clear();
    for (const Operator& prefix : prefix_operators()) {
      if (is_ctl(prefix.op) && prefix.spelling == last.text) return "start a CTL formula with `ctl`";
      if (!is_ctl(prefix.op) && prefix.level != Level::Sign) words.emplace_back(prefix.spelling);
    }
    if (const auto meant = likely_meant(last.text, words))
      return fmt::format("did you mean `{}` for `{}`?", *meant, last.text);
  }
  return "put an operator before it, or start a new line";
}

/// What is left over is reported here, so that the part before it is not taken for the whole and found wanting.
Expr parse_whole(Cursor& in, Words followers, bool timeless) {
  return unless_failed(in, [&] {
    Expr expr = Grammar(in, followers, timeless).expression(Level::Scope).expr;
    if (!in.at_statement_end() && !in.at({"{", ","}) && !in.at(followers))
      in.expected("an operator or the end of the expression", mend_for_leftover(in, expr, followers));
    return expr;
  });
}

} // namespace

Expr parse_formula(Cursor& in, Words followers) { return parse_whole(in, followers, false); }

Expr parse_expression(Cursor& in, Words followers) { return parse_whole(in, followers, true); }

Expr parse_phrase(Cursor& in, Words followers) {
  return unless_failed(in, [&] {
    Expr expr = Grammar(in, followers).expression(Level::Scope).expr;
    if (in.at("=")) in.expected("an operator", "write `==` to compare");
    return expr;
  });
}

Expr parse_value(Cursor& in) {
  return unless_failed(in, [&] { return Grammar(in, {}, true).expression(Level::BitOr).expr; });
}

Expr parse_range_or_value(Cursor& in) {
  return unless_failed(in, [&] { return Grammar(in, {}, true).range_or_value().expr; });
}

Expr parse_range(Cursor& in) {
  return unless_failed(in, [&] {
    Expr range = parse_range_or_value(in);
    if (range.op != Op::Range) in.expected("`..`", "write a range as `lo..hi`");
    return range;
  });
}

Expr parse_duration(Cursor& in) {
  return unless_failed(in, [&] { return Grammar(in).duration().expr; });
}

Expr parse_path(Cursor& in, std::string_view what) {
  return unless_failed(in, [&] { return Grammar(in, {}, true).path(what).expr; });
}

Expr parse_target(Cursor& in) {
  return unless_failed(in, [&] { return Grammar(in, {}, true).postfix().expr; });
}

std::vector<Expr> parse_arguments(Cursor& in) {
  Grammar::Tree call;
  Grammar(in, {}, true).arguments(call);
  return in.failed() ? std::vector<Expr>() : std::move(call.expr.operands);
}

Expr read_expression(std::string_view text, Location start, Diagnostics& diagnostics) {
  Cursor in(text, start, diagnostics);
  return unless_failed(in, [&] {
    Expr expr = parse_formula(in);
    if (in.peek().kind != Token::Kind::End) in.expected("the end of the expression", "write one expression only");
    return expr;
  });
}

} // namespace archec::syntax
