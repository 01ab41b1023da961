#include "monitors/repeats.hpp"

#include "codegen/tidying.hpp"
#include "program/expressions.hpp"

namespace archec::embassy {
namespace {

using prog::Expr;
using sys::Op;

struct Fact {
  const Expr* test;
  bool truth;
};

bool is_operation(const Expr& expr, Op op) { return expr.kind == Expr::Kind::Operation && expr.op == op; }

void learn(const Expr& test, bool truth, std::vector<Fact>& facts) {
  if (is_operation(test, Op::Not)) return learn(test.operands[0], !truth, facts);
  if (!is_operation(test, truth ? Op::And : Op::Or)) return facts.push_back({&test, truth});
  for (const Expr& operand : test.operands) learn(operand, truth, facts);
}

Expr given(Expr expr, std::vector<Fact>& facts);

Expr connective_given(Expr expr, std::vector<Fact>& facts) {
  const bool is_and = expr.op == Op::And;
  const std::size_t outer = facts.size();
  Expr left = given(std::move(expr.operands[0]), facts);
  learn(left, is_and, facts);
  Expr right = given(std::move(expr.operands[1]), facts);
  facts.resize(outer);
  if (right.is_constant() && right.value.is_true() != is_and && !codegen::may_fail(left)) return right;
  return (is_and ? prog::both : prog::either)(std::move(left), std::move(right));
}

/// Of a test that can fail, the first asking has told of that already.
Expr given(Expr expr, std::vector<Fact>& facts) {
  for (const auto& [test, truth] : facts)
    if (!expr.is_constant() && codegen::same(*test, expr)) return prog::truth(truth);
  if (is_operation(expr, Op::And) || is_operation(expr, Op::Or)) return connective_given(std::move(expr), facts);
  if (is_operation(expr, Op::Not)) return prog::negation(given(std::move(expr.operands[0]), facts));
  // Inside a comparison or a choice, a constant would be a lint of its own.
  std::vector<Fact> none;
  for (Expr& operand : expr.operands) operand = given(std::move(operand), none);
  return expr;
}

void drop_repeats(prog::Block& block) {
  for (prog::Statement& statement : block) {
    std::vector<Fact> none;
    for (Expr& operand : statement.operands) operand = given(std::move(operand), none);
    for (prog::Block& inner : statement.blocks) drop_repeats(inner);
  }
}

} // namespace

prog::Procedure without_repeats(prog::Procedure procedure) {
  drop_repeats(procedure.body);
  return procedure;
}

} // namespace archec::embassy
