// Literals, names, brackets, and what selects from them.
#include "syntax/grammar.hpp"
#include "syntax/literal.hpp"

#include <fmt/core.h>

namespace archec::syntax {

using model::Op;
using Kind = Token::Kind;

void Grammar::add(Tree& parent, Tree child) {
  parent.height = std::max(parent.height, child.height + 1);
  if (parent.height > max_height)
    in_.fail(in_.here(), fmt::format("this expression chains more than {} operators", max_height),
             "split it into several, or group its terms in parentheses");
  parent.expr.operands.push_back(std::move(child.expr));
}

Grammar::Tree Grammar::around(Op op, Tree first) {
  Tree tree{.expr = {.op = op}};
  tree.expr.operands.reserve(2);
  add(tree, std::move(first));
  return tree;
}

void Grammar::skip_article() {
  if (in_.in_sentence() && in_.at("the") && in_.next().is_name()) in_.take();
}

Grammar::Tree Grammar::postfix() {
  const Position start = in_.peek().start;
  if (in_.peek().kind == Kind::Number || in_.peek().kind == Kind::String) return primary();
  return selectors(primary(), start, true);
}

Grammar::Tree Grammar::duration() {
  if (in_.peek().kind == Kind::Number || in_.at("(")) return primary();
  const Position start = in_.peek().start;
  Tree tree = path("a duration");
  // In `expect within LIMIT (a or b)`, the parentheses are the condition's.
  return in_.peek().glued() ? selectors(std::move(tree), start, true) : std::move(tree);
}

Grammar::Tree Grammar::path(std::string_view what) {
  skip_article();
  const Position start = in_.peek().start;
  if (!in_.peek().is_name() || is_reserved(in_.peek().text)) in_.expected(what, fmt::format("write {} here", what));
  model::Name name = in_.name(what);
  return selectors({.expr = {.op = Op::Name, .where = name.where, .text = std::move(name.text)}}, start, false);
}

Grammar::Tree Grammar::selectors(Tree tree, Position start, bool calls) {
  while (in_.peek().kind == Kind::Symbol) {
    if (in_.at(".")) {
      const bool full_stop = in_.in_sentence() && !(in_.next().is_name() && in_.next().glued());
      if (full_stop) break;
      in_.take();
      tree = around(Op::Member, std::move(tree));
      tree.expr.text = in_.name("a name after `.`").text;
    } else if (in_.at("[")) {
      index(tree);
    } else if (calls && in_.at("(")) {
      tree = around(Op::Call, std::move(tree));
      arguments(tree);
    } else {
      break;
    }
    tree.expr.where = in_.since(start);
  }
  return tree;
}

/// `a[i]`, or under `ctl` perhaps `A[x until y]`.
void Grammar::index(Tree& tree) {
  const bool all_paths = tree.expr.text == "A";
  const bool quantifies = ctl_ && tree.expr.op == Op::Name && (all_paths || tree.expr.text == "E");
  const Token opening = in_.open();
  Tree inside = stopping(Level::Scope, {.at_until = quantifies});
  if (quantifies && in_.accept("until")) {
    tree = around(all_paths ? Op::AU : Op::EU, std::move(inside));
    add(tree, stopping(Level::Scope, {}));
  } else {
    tree = around(Op::Index, std::move(tree));
    add(tree, std::move(inside));
  }
  in_.close(opening);
}

void Grammar::arguments(Tree& call) {
  const Token opening = in_.open();
  if (!in_.at(")")) in_.list([&] { add(call, argument()); });
  in_.close(opening);
}

Grammar::Tree Grammar::argument() {
  if (!in_.peek().is_name() || !in_.next().is("=")) return stopping(Level::Scope, {});
  const Position start = in_.peek().start;
  std::string name = in_.name("a name").text;
  in_.take();
  Tree named = around(Op::Named, stopping(Level::Scope, {}));
  named.expr.text = std::move(name);
  named.expr.where = in_.since(start);
  return named;
}

Grammar::Tree Grammar::primary() {
  if (in_.peek().kind == Kind::Number) return {.expr = read_number(in_)};
  if (in_.peek().kind == Kind::String) {
    const Location where = in_.here();
    return {.expr = {.op = Op::Text, .where = where, .text = read_string(in_)}};
  }
  if (in_.at("(")) return parenthesised();
  if (in_.at("[")) return array();
  if (in_.peek().is_name() && !is_reserved(in_.peek().text)) return word();
  const bool bare_fraction = in_.at(".") && in_.next().kind == Kind::Number;
  if (in_.at("/") && in_.next().is_name())
    in_.expected("a value", "put the name of a ROS topic in backticks, as in `/front/scan`.ranges");
  else if (in_.at("if"))
    in_.expected("a value", "write `c ? a : b` for a value, `A implies B` for a formula, or a sentence with `shall`");
  else
    in_.expected("a value",
                 bare_fraction ? "write a `0` before the point" : "write a number, a name or a condition here");
  return {};
}

Grammar::Tree Grammar::word() {
  const Token token = in_.peek();
  if (const bool truth = in_.at({"True", "true"}); truth || in_.at({"False", "false"})) {
    in_.take();
    return {.expr = {.op = Op::Bool, .where = in_.place(token), .value = Value::boolean(truth)}};
  }
  if (in_.at("in") && in_.next().is_name()) {
    in_.take();
    const Cursor::Nested nested(in_);
    Tree tree = around(Op::InOwnState, path("a state"));
    tree.expr.where = in_.since(token.start);
    return tree;
  }
  model::Name name = in_.name("a value");
  return {.expr = {.op = Op::Name, .where = name.where, .text = std::move(name.text)}};
}

Grammar::Tree Grammar::parenthesised() {
  const Token opening = in_.open();
  Tree tree = stopping(Level::Scope, {});
  if (in_.at("=")) in_.expected("an operator or `)`", "write `==` to compare");
  in_.close(opening);
  tree.level = Level::Atom;
  return tree;
}

Grammar::Tree Grammar::array() {
  const Token opening = in_.open();
  Tree tree{.expr = {.op = Op::Array}};
  if (!in_.at("]")) in_.list([&] { add(tree, stopping(Level::Scope, {})); });
  in_.close(opening);
  tree.expr.where = in_.since(opening.start);
  return tree;
}

} // namespace archec::syntax
