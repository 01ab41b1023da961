// Names, operations and choices.
#include "arithmetic.hpp"
#include "unfolding.hpp"

namespace archec::scade {

using namespace arche;

Flows Unfolding::flows(const Expr& expr, const Place& place) {
  const Nesting nesting(expr.where);
  cycle_.spend(1, expr.where);
  switch (expr.kind) {
  case Kind::Tuple: return flows(expr.operands, place);
  case Kind::Pre:
  case Kind::Arrow:
  case Kind::Fby: return delayed(expr, place);
  case Kind::Case: return cases(expr, place);
  case Kind::Call: {
    const Place strict = place.strict();
    return apply(expr.operands[0], flows(std::span(expr.operands).subspan(1), strict), strict, strict);
  }
  default: return list_of(single(expr, place));
  }
}

Flows Unfolding::flows(std::span<const Expr> exprs, const Place& place) {
  Flows all;
  for (const Expr& expr : exprs) std::ranges::move(flows(expr, place), std::back_inserter(all));
  return all;
}

Flow Unfolding::single(const Expr& expr, const Place& place) {
  const std::vector<Expr>& operands = expr.operands;
  Arithmetic arithmetic(cycle_, place.needed, expr.where);
  switch (expr.kind) {
  case Kind::Truth: return {truth(expr.text == "true", expr.where), cycle_.types().boolean()};
  case Kind::Integer:
  case Kind::Real: return literal(expr, false, typed_.types.at(&expr));
  case Kind::Name:
  case Kind::Quoted: return at(expr.where, flow_named(expr, place));
  case Kind::Last: return at(expr.where, last_of(*place.scope->find(expr.text)->declared));
  case Kind::Unary:
    if (expr.text == "-" && (operands[0].kind == Kind::Integer || operands[0].kind == Kind::Real))
      return literal(operands[0], true, typed_.types.at(operands.data()));
    [[fallthrough]];
  case Kind::Binary: return arithmetic.operation(expr.text, flows(operands, place));
  case Kind::Cast: return arithmetic.cast(one(operands[0], place), typed_.types.at(&expr));
  case Kind::Times: return times(expr, place.strict());
  default: return aggregate(expr, place);
  }
}

Flow Unfolding::flow_named(const Expr& expr, const Place& place) {
  if (const Binding* binding = place.scope->find(expr.text)) return binding->flow;
  if (instance_.sizes.contains(expr.text))
    return whole_literal(instance_.sizes.at(expr.text), typed_.types.at(&expr), expr.where);
  Library& library = workshop_.library;
  const Library::Entry& entry = library.find(expr, instance_.package, "name");
  if (const auto* label = std::get_if<Label>(&entry))
    return {member(named(dotted(label->enumeration->name)), label->name), library.type_of(*label->enumeration)};
  const Constant& constant = *std::get<const Constant*>(entry);
  return {named(dotted(constant.name)), library.type_of(constant.type, {constant.package})};
}

Flows Unfolding::cases(const Expr& expr, const Place& place) {
  const std::vector<Expr>& operands = expr.operands;
  const Flow subject = cycle_.held(one(operands[0], place), operands.size());
  std::vector<std::vector<Option>> options;
  Place rest = place;
  for (std::size_t i = 1; i + 2 < operands.size(); i += 2) {
    const model::Expr taken = cycle_.condition("matches", matches(subject, operands[i], place));
    Flows values = flows(operands[i + 1], only_if(taken, rest));
    options.resize(values.size());
    for (std::size_t k = 0; k < values.size(); ++k) options[k].push_back({taken, std::move(values[k].expr)});
    rest = only_if(negation(taken), rest);
  }
  Flows results = flows(operands.back(), rest);
  for (std::size_t k = 0; k < options.size(); ++k)
    results[k] = cycle_.choose(std::move(options[k]), std::move(results[k]));
  return results;
}

model::Expr Unfolding::matches(const Flow& subject, const Expr& pattern, const Place& place) {
  if (pattern.kind == Kind::Truth) return pattern.text == "true" ? subject.expr : negation(subject.expr);
  return operate(Op::Equal, subject.expr, one(pattern, place).expr);
}

Unfolding::Place Unfolding::only_if(model::Expr condition, const Place& place) {
  Place narrower = place;
  if (!cycle_.is_constant()) narrower.needed = cycle_.condition("needed", both(place.needed, std::move(condition)));
  return narrower;
}

} // namespace archec::scade
