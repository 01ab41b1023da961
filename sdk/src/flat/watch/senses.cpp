#include "flat/watch/senses.hpp"

#include "eval/evaluator.hpp"
#include "system/logic.hpp"
#include "system/naming.hpp"

namespace archec::flat {
namespace {

using sys::Op;
using What = sys::Observable::Kind;

sys::Observable as(What kind, sys::Observable what) {
  what.kind = kind;
  return what;
}

bool is_count(const sys::Observable& what) { return what.kind == What::SentCount || what.kind == What::ReceivedCount; }

} // namespace

Senses::Senses(Kit& kit, World& world, prog::Program& program, const sys::Property& property)
    : kit_(kit), world_(world), system_(program.system), property_(property),
      atoms_(kit.net, program, kit.owner, property.captures) {
  if (property.trigger) prepare(*property.trigger);
  prepare(property.claim);
  for (const sys::Expr& capture : property.captures) keep_for(capture);
}

void Senses::prepare(const sys::Formula& formula) {
  if (formula.kind == sys::Formula::Kind::Atom) prepare_condition(formula.expr, name_for(formula));
  if (formula.kind == sys::Formula::Kind::Changes) keep_for(formula.expr);
  for (const sys::Formula& operand : formula.operands) prepare(operand);
}

bool Senses::is_split(const sys::Expr& expr) const {
  return is_connective(expr.op) && !held_.contains(&expr) &&
         std::ranges::any_of(verify::reads_of(expr), [&](sys::ObservableId id) {
           return observable(id).message && !observable(id).is_event();
         });
}

/// Of a count or an interval, with a constant.
std::optional<Senses::Comparison> Senses::comparison_in(const sys::Expr& expr) const {
  if (!sys::is_comparison(expr.op)) return std::nullopt;
  const bool is_mirrored = expr.operands[0].op == Op::Constant;
  const sys::Expr& read = expr.operands[is_mirrored ? 1 : 0];
  const sys::Expr& limit = expr.operands[is_mirrored ? 0 : 1];
  if (read.op != Op::Observed || limit.op != Op::Constant || limit.value.is_real()) return std::nullopt;
  const sys::ObservableId id(read.index);
  if (observable(id).kind != What::Interval && !is_count(observable(id))) return std::nullopt;
  return Comparison{id, is_mirrored ? sys::mirrored(expr.op) : expr.op, limit.value};
}

void Senses::prepare_condition(const sys::Expr& expr, const std::string& name) {
  const std::optional<Comparison> test = comparison_in(expr);
  if (test && is_count(observable(test->id))) {
    const std::int64_t most = std::clamp<std::int64_t>(test->limit.as_integer(), 0, most_counted - 2) + 1;
    const Ref count =
        kit_.cell(nullptr, sys::name_of(system_, test->id), {.sort = Sort::Integer, .range = between(0, most)});
    Range& range = kit_.net.cells[count.cell].range;
    range = hull(range, between(0, most));
    counts_[test->id] = {kit_.net.read(count.cell), count.cell};
  } else if (test || (verify::is_of_one_message(system_, expr) && !atoms_.may_fail(expr))) {
    std::vector<Value> at_start;
    for (const sys::Observable& each : system_.observables) at_start.push_back(verify::first_value_of(each));
    const Value first = eval::Evaluator(system_, at_start).evaluate(expr);
    const HeldTruth cells = held_[held_in_order_.emplace_back(&expr)] = kit_.held(&expr, name, !may_be_unknown(expr));
    kit_.net.cells[cells.yes.cell].initial = {Value::boolean(first.is_true())};
    if (cells.unknown) kit_.net.cells[cells.unknown->cell].initial = {Value::boolean(!first.known())};
  } else if (is_split(expr)) {
    for (const sys::Expr& operand : expr.operands) prepare_condition(operand, "condition");
  } else {
    keep_for(expr);
  }
}

void Senses::keep_for(const sys::Expr& expr) {
  for (const sys::ObservableId id : verify::reads_of(expr)) {
    const sys::Observable& what = observable(id);
    if (what.kind >= What::Interval && what.kind <= What::ReceivedCount)
      throw kit_.refusal("it computes with `" + sys::name_of(system_, id) + "`",
                         "compare a count or a time with a constant");
    if (verify::is_of_field(what)) keep_field(as(What::Field, what));
    if (what.kind == What::Previous) keep_field(what);
  }
}

void Senses::keep_field(sys::Observable what) {
  if (fields_.contains(what)) return;
  const prog::Types& types = kit_.net.stage.program.types;
  const sys::Message& message = system_.messages[what.message];
  const std::string name =
      (what.kind == What::Previous ? "previous " : "") + message.name + "." + message.fields[what.field].name;
  fields_.emplace(what, KeptField{kit_.net.add_flag(name + " has come", kit_.owner),
                                  {kit_.net,
                                   types.piece_of(types.of(what.message), what.field.index()),
                                   {.name = name, .owner = kit_.owner, .where = kit_.where}}});
}

void Senses::hear(std::size_t turn, Block& out) {
  for (const auto& [what, kept] : fields_) {
    if (what.kind == What::Previous) continue;
    const Passing passing = kit_.signals.passing_of(what, turn);
    Block& keeping = out.emplace_back(when(passing.happens, {})).blocks[0];
    if (const auto earlier = fields_.find(as(What::Previous, what)); earlier != fields_.end()) {
      keeping.push_back(earlier->second.has_come.set(kept.has_come));
      earlier->second.value.write(kept.value.read(), keeping);
    }
    keeping.push_back(kept.has_come.set(true));
    kept.value.write(passing.field, keeping);
  }
  for (const auto& [id, count] : counts_)
    out.push_back(when(kit_.signals.passing_of(observable(id), turn).happens,
                       {count.set(clamped(plus(count, 1), count->range))}));
  for (const sys::Expr* expr : held_in_order_) {
    const std::optional<Comparison> test = comparison_in(*expr);
    Block& holding =
        out.emplace_back(when(kit_.signals.passing_of(observable(verify::reads_of(*expr)[0]), turn).happens, {}))
            .blocks[0];
    test ? hold_interval(*expr, *test, holding) : hold(*expr, turn, holding);
  }
}

void Senses::hold(const sys::Expr& expr, std::size_t turn, Block& out) {
  const Sight sight{[&](sys::ObservableId id) {
    return field_as_read(system_, observable(id), {truth(true), kit_.signals.passing_of(observable(id), turn).field});
  }};
  const Truth fresh = atoms_.read(expr, sight, out).as_truth();
  append(out, held_.at(&expr).set(fresh));
}

/// A timer of the limit's length runs from each message to the next.
void Senses::hold_interval(const sys::Expr& expr, const Comparison& test, Block& out) {
  const std::uint32_t timer = kit_.timer(&expr, "interval");
  const Ref has_come = kit_.flag(&expr, "has come");
  const Term order = choice(is_due(timer), number(0), choice(is_running(timer), number(-1), number(1)));
  out.push_back(
      when(has_come,
           held_.at(&expr).set({operation(test.op, test.limit < Value::integer(0) ? number(1) : order, number(0))})));
  append(out, {has_come.set(true), Moment().start(timer, test.limit.as_integer())});
}

void Senses::close(Block& out) const {
  for (const sys::Expr* expr : held_in_order_)
    if (comparison_in(*expr))
      out.push_back(when(is_due(kit_.timer(expr, "interval")), {stop_timer(kit_.timer(expr, "interval"))}));
}

/// A contract speaks of each message at its port by itself. Other events hold for the rest of their step.
Term Senses::holds(const sys::Observable& event, const Moment& moment) const {
  Term any = truth(false);
  for (std::size_t turn = event.port ? moment.turn : 0; moment.is_step() && turn <= moment.turn; ++turn)
    any = any | kit_.signals.passing_of(event, turn).happens;
  return any;
}

Reading Senses::observed(sys::ObservableId id, const Moment& moment) const {
  const sys::Observable& what = observable(id);
  if (what.is_event()) return {truth(true), {holds(what, moment)}};
  if (is_count(what)) return {truth(true), {counts_.at(id)}};
  if (what.kind == What::InState) return {truth(true), {world_.is_active(what.part, what.state)}};
  if (what.kind == What::Variable) return {truth(true), world_.part(what.part).variable(what.variable.index()).read()};
  const KeptField& kept = fields_.at(what.kind == What::Previous ? what : as(What::Field, what));
  return field_as_read(system_, what, {kept.has_come, kept.value.read()});
}

Reading Senses::value(const sys::Expr& expr, const Moment& moment, Block& out) {
  return atoms_.read(expr, {[&](sys::ObservableId id) { return observed(id, moment); }, captured, has_erred}, out);
}

Ref Senses::cell_for(const sys::Expr& expr, std::string name) {
  Block unused;
  const Term any = value(expr, {}, unused).value[0];
  return kit_.cell(&expr, std::move(name),
                   {.sort = any->sort, .range = any->sort == Sort::Bool ? between(0, 1) : any->range});
}

Truth Senses::condition(const sys::Expr& expr, const Moment& moment, Block& out) {
  if (const auto held = held_.find(&expr); held != held_.end()) return held->second.read();
  if (!is_split(expr)) return value(expr, moment, out).as_truth();
  const Truth left = condition(expr.operands[0], moment, out);
  if (expr.op == Op::Not) return !left;
  // The right meets no run-time error unless it matters.
  Block code;
  const Truth right = condition(expr.operands[1], moment, code);
  if (!atoms_.may_fail(expr.operands[1]))
    append(out, std::move(code));
  else
    out.push_back(when(expr.op == Op::And ? !left.no() : !left.yes, std::move(code)));
  return expr.op == Op::And ? left & right : left | right;
}

Term Senses::brings_news(const sys::Formula& formula, std::size_t turn) const {
  Term any = truth(false);
  for_each_observable(formula, [&](sys::ObservableId id) {
    if (observable(id).message) any = any | kit_.signals.passing_of(observable(id), turn).happens;
  });
  return any;
}

Term Senses::brings_news(std::size_t turn) const {
  Term any = truth(false);
  for (const sys::ObservableId id : observables_of(property_))
    if (observable(id).message) any = any | kit_.signals.passing_of(observable(id), turn).happens;
  return any;
}

Term Senses::hears_message(const Moment& moment) const {
  Term any = truth(false);
  for (const sys::ObservableId id : observables_of(property_))
    if (observable(id).is_event()) any = any | holds(observable(id), moment);
  return any;
}

Term Senses::is_overrun() const {
  Term any = truth(false);
  for (const sys::ObservableId id : observables_of(property_))
    if (observable(id).message) any = any | kit_.signals.is_overrun(observable(id).message);
  return any;
}

} // namespace archec::flat
