// Prefix and infix operators.
#include "syntax/grammar.hpp"
#include "syntax/literal.hpp"

#include <fmt/core.h>
#include <utility>

namespace archec::syntax {

using model::Op;
using Kind = Token::Kind;

const Operator* Grammar::find_infix() const {
  static constexpr Operator longer_in{"in", Op::In, Level::Comparison};
  const Token& token = in_.peek();
  if (token.kind != Kind::Word && token.kind != Kind::Symbol) return nullptr;
  if (token.kind == Kind::Word) {
    if (in_.at(stops_.followers)) return nullptr;
    if (in_.at({"is", "not"})) return in_.matches(in_.next(), {"in", "not"}) ? &longer_in : nullptr;
  }
  for (const Operator& candidate : infix_operators()) {
    if (candidate.spelling.size() != token.text.size() || !in_.at(candidate.spelling)) continue;
    const bool stops = (candidate.op == Op::And && stops_.at_and) || (candidate.op == Op::Until && stops_.at_until);
    return stops ? nullptr : &candidate;
  }
  return nullptr;
}

/// Tells the operator in `next x` from the name in `next + 1`.
bool Grammar::starts_operand(const Token& token, Op after) const {
  const bool seldom_a_name = after == Op::Always || after == Op::Never || after == Op::Eventually;
  switch (token.kind) {
  case Kind::End: return false;
  case Kind::LineEnd: return seldom_a_name && !timeless_;
  case Kind::Word:
    if (token.is("in")) return seldom_a_name;
    if (in_.in_sentence() && in_.matches(token, "the")) return !in_.matches(in_.after(in_.after(token)), "shall");
    return !is_operator_word(token.text) && !in_.matches(token, stops_.followers);
  case Kind::Symbol:
    if (token.is("(")) return !(timeless_ && token.glued());
    if (token.is("-")) return !token.glued() && in_.after(token).glued();
    return token.is("~") || token.is("!") || (token.is("[") && !token.glued());
  default: return true;
  }
}

const Operator* Grammar::find_prefix() const {
  const Token& token = in_.peek();
  for (const Operator& candidate : prefix_operators()) {
    if (candidate.spelling.size() != token.text.size() || !in_.at(candidate.spelling)) continue;
    if (candidate.level == Level::Sign || candidate.op == Op::Not) return &candidate;
    if (is_ctl(candidate.op) && !ctl_) return nullptr;
    const Token next = in_.next();
    if (candidate.op == Op::All || candidate.op == Op::Any)
      return next.is_name() && in_.matches(in_.after(next), "in") ? &candidate : nullptr;
    return starts_operand(next, candidate.op) ? &candidate : nullptr;
  }
  return nullptr;
}

Grammar::Tree Grammar::expression(Level level) {
  const Cursor::Nested nested(in_);
  const Position start = in_.peek().start;
  Tree tree = operand();
  for (const Operator* next = find_infix(); next != nullptr && next->level >= level; next = find_infix()) {
    check_order(tree, *next);
    tree = infix(std::move(tree), *next, start);
  }
  return tree;
}

/// An operator may be left over that the one before could not take in; reading on would group them by surprise.
void Grammar::check_order(const Tree& left, const Operator& next) {
  const std::string_view found = in_.peek().text;
  if (next.level == Level::Comparison && left.level == Level::Comparison)
    in_.fail(in_.here(), fmt::format("expected `and` or `or` between two comparisons, found `{}`", found),
             "write `a < b and b < c`, or `b in lo..hi`");
  else if (next.level <= left.level && (next.level != Level::Response || left.level != Level::Response))
    return;
  else if (left.level == Level::Scope)
    in_.fail(in_.here(), fmt::format("expected the end of the scope, found `{}`", found),
             "put parentheses around the scope's condition, or around the formula and its scope");
  else if (next.level > Level::Comparison && left.level != Level::Comparison)
    in_.fail(in_.here(), fmt::format("expected the end of the duration, found `{}`", found),
             "put a duration that is worked out in parentheses: `(2 * PERIOD)`");
  else
    in_.fail(in_.here(), fmt::format("expected the end of the formula, found `{}`", found),
             "put parentheses around what comes before it");
}

Grammar::Tree Grammar::infix(Tree left, const Operator& found, Position start) {
  Tree tree = around(found.op, std::move(left));
  if (found.op == Op::In) {
    membership(tree);
  } else {
    in_.take();
    in_.go_on();
    if (found.op == Op::LeadsTo) in_.expect_joint("to");
    if (found.op == Op::Choice) {
      add(tree, expression(Level::Choice));
      in_.expect_joint(":");
    }
    if (found.level == Level::Scope)
      scope(tree);
    else if (found.op == Op::For)
      add(tree, duration());
    else if (found.op == Op::Receives || found.op == Op::Sends)
      add(tree, path("a message"));
    else
      add(tree, expression(groups_right(found.level) ? found.level : tighter(found.level)));
    within(tree);
  }
  tree.expr.where = in_.since(start);
  if (tree.expr.op == Op::Not) tree.expr.operands.front().where = tree.expr.where;
  tree.level = found.level;
  return tree;
}

/// `[is] [not] in` a range or a state.
void Grammar::membership(Tree& tree) {
  in_.accept("is");
  const bool negated = in_.accept("not");
  in_.expect_joint("in");
  if (in_.at("{")) in_.expected("a range or a state", "write `x in lo..hi`, or `x == a or x == b`");
  add(tree, range_or_value());
  if (negated) tree = around(Op::Not, std::move(tree));
}

void Grammar::scope(Tree& tree) {
  const Op op = tree.expr.op;
  if (op != Op::Before) {
    add(tree, stopping(Level::Choice, {.followers = stops_.followers, .at_and = true, .at_until = true}));
    if (op == Op::After && !in_.accept_joint("until")) return;
    if (op == Op::After) tree.expr.op = Op::AfterUntil;
    if (op == Op::Between) in_.expect_joint("and");
  }
  add(tree, expression(Level::Choice));
}

Grammar::Tree Grammar::stopping(Level level, Stops stops) {
  const Stops outer = std::exchange(stops_, stops);
  Tree tree = expression(level);
  stops_ = outer;
  return tree;
}

void Grammar::within(Tree& tree) {
  if (!takes_within(tree.expr.op) || !in_.at("within")) return;
  in_.accept_joint("within");
  add(tree, duration());
}

Grammar::Tree Grammar::operand() {
  skip_article();
  const Operator* found = find_prefix();
  if (found == nullptr) return postfix();

  const Position start = in_.take().start;
  in_.go_on();
  Tree tree{.expr = {.op = found->op}, .level = std::max(found->level, Level::Not)};
  if (found->op == Op::All || found->op == Op::Any) quantifier(tree);
  const bool outer = std::exchange(ctl_, ctl_ || found->op == Op::Ctl);
  add(tree, expression(found->level));
  ctl_ = outer;
  within(tree);
  tree.expr.where = in_.since(start);
  return tree;
}

void Grammar::quantifier(Tree& tree) {
  tree.expr.text = in_.name("a variable").text;
  in_.expect_joint("in");
  add(tree, range_or_value());
  in_.expect_joint(":");
}

Grammar::Tree Grammar::range_or_value() {
  const Position start = in_.peek().start;
  Tree low = expression(Level::BitOr);
  if (!in_.accept_joint("..")) return low;
  Tree high = expression(Level::BitOr);
  if (!in_.failed()) share_unit(in_, low.expr, high.expr);
  Tree range = around(Op::Range, std::move(low));
  add(range, std::move(high));
  range.expr.where = in_.since(start);
  return range;
}

} // namespace archec::syntax
