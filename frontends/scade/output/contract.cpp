#include "contract.hpp"

namespace archec::scade {
namespace {

using namespace arche;

/// A step that is read twice is written out twice, so this could double at each step.
constexpr int largest_clause = 400;

/// Writes steps out until only fields and constants are left. False if more is read.
bool rewrite(model::Expr& expr, Cycle& cycle, const Fields& fields, int& room) {
  if (--room < 0 || expr.op == Op::InOwnState || cycle.find_memory(expr) != nullptr) return false;
  const Step* step = cycle.find_step(expr);
  // A constant or a type of a port's name would be taken for the port.
  if (step == nullptr && (expr.text.starts_with("inputs") || expr.text.starts_with("outputs"))) return false;
  if (step == nullptr)
    return std::ranges::all_of(std::span(expr.operands).subspan(expr.op == Op::Call ? 1 : 0),
                               [&](model::Expr& operand) { return rewrite(operand, cycle, fields, room); });
  const Location where = expr.where;
  if (fields.contains(expr.text)) {
    expr = fields.at(expr.text);
    expr.where = where;
    return true;
  }
  // An array that is written out has its type only from its step.
  if (!step->value || (step->type->is_compound() && step->value->op >= Op::Array)) return false;
  expr = *step->value;
  const bool rounds = step->type->kind == Type::Kind::Float && step->type->bits == 32 && expr.op >= Op::Add;
  if (!rewrite(expr, cycle, fields, room)) return false;
  if (rounds) expr = call({"f32", where}, {expr});
  return true;
}

std::optional<model::Expr> in_terms_of(const Fields& fields, Cycle& cycle, model::Expr expr) {
  int room = largest_clause;
  return rewrite(expr, cycle, fields, room) ? std::optional(std::move(expr)) : std::nullopt;
}

/// It is true at the start, and after each cycle what `holds` makes of its value before.
template <class Holds>
const Memory& verdict(Cycle& cycle, const Claim& claim, const Holds& holds) {
  Memory& memory = cycle.memory(claim.name, cycle.types().boolean());
  memory.initial = truth(true, claim.name.where);
  cycle.keep(memory, {holds(named(memory.name)), memory.type}, cycle.base());
  return memory;
}

/// One that does not always apply keeps that apart, so that it is found vacuous if it never does.
model::Expr guarantee(Cycle& cycle, const Claim& claim, const model::Expr& applies, const Fields& outputs) {
  const bool is_plain = is_truth(applies, true);
  if (std::optional<model::Expr> plain = is_plain ? in_terms_of(outputs, cycle, claim.holds) : std::nullopt)
    return std::move(*plain);
  model::Expr holds = named(verdict(cycle, claim, [&](const model::Expr& /*before*/) { return claim.holds; }).name);
  if (is_plain) return holds;
  Memory& applied = cycle.memory({claim.name.text + "_applies", claim.name.where}, cycle.types().boolean());
  applied.initial = truth(false, claim.name.where);
  cycle.keep(applied, {applies, applied.type}, cycle.base());
  return operate(Op::Implies, named(applied.name), std::move(holds));
}

} // namespace

std::vector<model::Clause> contract_of(Cycle& cycle, const Fields& inputs, const Fields& outputs) {
  std::vector<model::Clause> clauses;
  std::vector<model::Expr> broken; // The assumptions that the checker does not keep to, and so guarantees must.
  for (const Claim& claim : cycle.claims) {
    model::Clause& clause = clauses.emplace_back(model::Clause{.where = claim.name.where, .assumes = claim.assumes});
    if (!claim.assumes) continue;
    if (std::optional<model::Expr> plain = in_terms_of(inputs, cycle, claim.holds)) {
      clause.condition = std::move(*plain);
      continue;
    }
    const Memory& so_far =
        verdict(cycle, claim, [&](model::Expr before) { return both(std::move(before), claim.holds); });
    clause.condition = named(so_far.name);
    broken.push_back(negation(so_far.next));
  }
  for (std::size_t i = 0; i < clauses.size(); ++i) {
    const Claim& claim = cycle.claims[i];
    if (claim.assumes) continue;
    clauses[i].condition =
        guarantee(cycle, claim, both(claim.applies, negation(cycle.any_of(broken, claim.name.where))), outputs);
  }
  for (std::size_t i = 0; i < clauses.size(); ++i)
    if (const std::string& own = cycle.claims[i].name.text; clauses[i].condition.text != own) clauses[i].label = own;
  return clauses;
}

} // namespace archec::scade
