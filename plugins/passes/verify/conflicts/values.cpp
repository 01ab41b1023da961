#include "values.hpp"

#include "monitor/gate.hpp"

namespace archec::verify::conflicts {
namespace {

using sys::Expr;
using sys::Op;
using Kind = sys::Observable::Kind;

/// Gathers cases, with one for each value.
class Tally {
public:
  void add(const Value& value, Bdd where) {
    if (!value.known() || where.never()) return;
    const auto [at, is_new] = positions_.try_emplace({value.kind(), monitor::fingerprint(value)}, cases_.size());
    if (is_new) cases_.push_back({value, Bdd(false)});
    cases_[at->second].where |= where;
  }
  void add(const Cases& cases, Bdd where) {
    for (const Case& each : cases) add(each.value, where & each.where);
  }
  Cases take() { return std::move(cases_); }

private:
  Cases cases_;
  std::map<std::pair<Value::Kind, std::uint64_t>, std::size_t> positions_;
};

Cases cases_of(const Truth& truth) {
  return {{Value::boolean(false), ~truth.possibly}, {Value::boolean(true), truth.surely}};
}

} // namespace

Bdd where_known(const Cases& cases) {
  Bdd known;
  for (const Case& each : cases) known |= each.where;
  return known;
}

Truth Values::truth_of(const Expr& condition, const Context& context) {
  if (condition.op == Op::Not) return ~truth_of(condition.operands[0], context);
  if (is_connective(condition.op)) {
    const Truth left = truth_of(condition.operands[0], context);
    const Truth right = truth_of(condition.operands[1], context);
    return condition.op == Op::And ? left & right : left | right;
  }
  Truth truth{Bdd(false), Bdd(true)};
  for (const Case& each : of(condition, context)) {
    if (each.value.is_true()) truth.surely |= each.where;
    if (each.value.is_false()) truth.possibly &= ~each.where;
  }
  return truth;
}

Cases Values::of(const Expr& expr, const Context& context) {
  if (is_connective(expr.op)) return cases_of(truth_of(expr, context));
  if (expr.op == Op::Choice) return of_choice(expr, context);
  if (whole_of(expr).op != Op::Observed) return of_operation(expr, context);
  const sys::Observable& what = board_.system.observables[sys::ObservableId(whole_of(expr).index)];
  if (const std::optional<Place> place = place_of(board_.system, expr)) return of_place(what, *place, context);
  return cases_of(Truth::known(what.is_event() ? passes(what) : moves_.in_state(what.part, what.state)));
}

Bdd Values::passes(const sys::Observable& what) {
  Bdd any;
  for (const SourceId source : board_.sources.behind(what)) any |= moves_.happens(source);
  return any;
}

Cases Values::of_place(const sys::Observable& what, const Place& place, const Context& context) {
  const std::vector<Bdd> where = place.variable ? moves_.variable(place) : bands_of(what, place, context);
  const std::vector<Band>& bands = board_.quantity(place).bands();
  Cases cases;
  for (std::size_t i = 0; i < bands.size(); ++i)
    if (bands[i].sample.known()) cases.push_back({bands[i].sample, where[i]});
  return what.kind == Kind::Valid ? cases_of(Truth::known(where_known(cases))) : cases;
}

std::vector<Bdd> Values::bands_of(const sys::Observable& what, const Place& field, const Context& context) {
  std::vector<Bdd> news(board_.quantity(field).bands().size());
  Bdd comes;
  for (const SourceId source : board_.sources.read_by(what, context.focus)) {
    const Bdd counts = moves_.happens(source) & ~comes;
    const Moves::Options& carried = moves_.carried(source, field);
    for (std::size_t i = 0; i < news.size(); ++i) news[i] |= counts & carried[i];
    comes |= counts;
  }
  if (what.kind == Kind::Previous) {
    news = memory_.last_of(news);
    for (Bdd& band : news) band &= comes;
  }
  const std::vector<Bdd> kept = memory_.last_of(news);
  for (std::size_t i = 0; i < news.size(); ++i) news[i] |= ~comes & kept[i];
  return news;
}

Cases Values::of_choice(const Expr& choice, const Context& context) {
  const Truth condition = truth_of(choice.operands[0], context);
  Tally tally;
  tally.add(of(choice.operands[1], context), condition.surely);
  tally.add(of(choice.operands[2], context), ~condition.possibly);
  return tally.take();
}

Cases Values::of_operation(const Expr& expr, const Context& context) {
  Expr step{.op = expr.op, .type = expr.type, .index = expr.index, .value = expr.value};
  if (expr.op == Op::Captured) step = {.type = expr.type, .value = context.captured[expr.index]};
  std::vector<Cases> operands;
  for (const Expr& operand : expr.operands) {
    operands.push_back(of(operand, context));
    step.operands.push_back({.type = operand.type});
  }
  return spread(step, operands);
}

Cases Values::spread(Expr& step, std::span<const Cases> last_operands) {
  if (last_operands.empty()) {
    const Value result = evaluator_.evaluate(step);
    diagrams_.allowance().spend(1 + static_cast<std::int64_t>(evaluator_.steps()));
    return result.known() ? Cases{{result, Bdd(true)}} : Cases();
  }
  Tally tally;
  for (const Case& operand : last_operands.front()) {
    step.operands[step.operands.size() - last_operands.size()].value = operand.value;
    tally.add(spread(step, last_operands.subspan(1)), operand.where);
  }
  return tally.take();
}

} // namespace archec::verify::conflicts
