#include "codegen/readers.hpp"

#include "codegen/tidying.hpp"
#include "lower/body.hpp"
#include "lower/refusal.hpp"
#include "system/logic.hpp"

#include <fmt/core.h>

namespace archec::codegen {
namespace {

using lower::Refusal;
using sys::Op;
using What = sys::Observable::Kind;
using Written = sys::Expr;

Written constant(bool truth) { return {.type = sys::types::boolean, .value = Value::boolean(truth)}; }
bool is(const Written& expr, bool truth) { return expr.op == Op::Constant && expr.value.is_true() == truth; }

Written negated(Written a) {
  if (a.op == Op::Constant) return constant(a.value.is_false());
  return {.op = Op::Not, .type = sys::types::boolean, .operands = {std::move(a)}};
}

Written joined(Op op, Written a, Written b) {
  if (is(a, op == Op::Or) || is(b, op == Op::And)) return a;
  if (is(a, op == Op::And)) return b;
  return {.op = op, .type = sys::types::boolean, .operands = {std::move(a), std::move(b)}};
}

/// An Observed or a Captured that has a `value` asks only whether it is known.
bool asks_if_known(const Written& name) { return name.value.known(); }

} // namespace

class Readers::Lowering final : public lower::Place {
public:
  Lowering(Readers& owner, std::span<const Written> captures, const lower::Script* script)
      : Place(owner.program_, owner.builder_), owner_(owner), captures_(captures), script_(script) {}

  /// With the calls that the script makes marked as such.
  Written prepared(const Written& expr) {
    if (script_ != nullptr && script_->calls.contains(&expr)) {
      const prog::ProcedureId call = script_->calls.at(&expr);
      calls_.push_back({{.name = "result", .result = expr.type}, call, constant(true)});
      for_each_observable(expr, [&](sys::ObservableId id) {
        made.reads.insert(id);
        calls_.back().is_known =
            joined(Op::And, calls_.back().is_known, known({.op = Op::Observed, .index = id.index()}));
      });
      changes_ = changes_ || script_->rig.driver.procedures[call].has_effects;
      return {.op = Op::CallPart,
              .type = expr.type,
              .index = static_cast<std::uint32_t>(calls_.size() - 1),
              .where = expr.where};
    }
    Written copy{expr.op, expr.type, expr.index, expr.value, {}, expr.where};
    for (const Written& operand : expr.operands) copy.operands.push_back(prepared(operand));
    return copy;
  }

  /// By Kleene's logic: whether it is known to have that truth.
  Written surely(const Written& expr, bool truth) {
    if (expr.op == Op::Not) return surely(expr.operands[0], !truth);
    if (is_connective(expr.op))
      return joined((expr.op == Op::And) == truth ? Op::And : Op::Or, surely(expr.operands[0], truth),
                    surely(expr.operands[1], truth));
    return joined(Op::And, known(expr), truth ? guarded(expr) : negated(guarded(expr)));
  }

  Written surely(const sys::Formula& formula, bool truth) {
    using Kind = sys::Formula::Kind;
    if (formula.kind == Kind::Atom) return surely(prepared(formula.expr), truth);
    const sys::Formula& left = formula.operands[0];
    if (formula.kind == Kind::Not) return surely(left, !truth);
    if (formula.kind == Kind::Surely) return truth ? surely(left, true) : negated(surely(left, true));
    return joined((formula.kind == Kind::And) == truth ? Op::And : Op::Or,
                  surely(left, truth != (formula.kind == Kind::Implies)), surely(formula.operands[1], truth));
  }

  Written known(const Written& expr) {
    if (expr.op == Op::CallPart) return calls_[expr.index].is_known;
    if (expr.op == Op::Captured || (expr.op == Op::Observed && owner_.may_be_unknown(sys::ObservableId(expr.index)))) {
      has_unknowns_ = true;
      return {expr.op, sys::types::boolean, expr.index, Value::boolean(true), {}, expr.where};
    }
    Written all = constant(true);
    for (const Written& operand : expr.operands) all = joined(Op::And, std::move(all), known(operand));
    if (is(all, true)) return all;
    if (expr.op == Op::And || expr.op == Op::Or) return joined(Op::Or, surely(expr, true), surely(expr, false));
    if (expr.op == Op::Choice)
      return joined(Op::Or, joined(Op::And, surely(expr.operands[0], true), known(expr.operands[1])),
                    joined(Op::And, surely(expr.operands[0], false), known(expr.operands[2])));
    return expr.op == Op::All || expr.op == Op::Any ? known_quantifier(expr) : all;
  }

  /// Its value, where it is known. Nothing unknown inside it is worked with.
  Written guarded(Written expr) {
    if (expr.op == Op::And || expr.op == Op::Or) return surely(expr, true);
    for (Written& operand : expr.operands)
      operand =
          &operand == &expr.operands.back() && expr.op >= Op::All ? surely(operand, true) : guarded(std::move(operand));
    return expr;
  }

  void tell_truth(const Written& is_true, const std::function<Written()>& is_false) {
    lower::BodyLowering body(*this, procedure_);
    const prog::Expr holds = body.temporary(sys::types::boolean, "holds");
    assign(body, holds, is_true);
    if (!has_unknowns_) return tell(prog::truth(true), holds);
    if (changes_)
      throw Refusal(procedure_.where, "it calls a function that changes its part, beside a value that may be unknown");
    prog::Block finding;
    prog::Expr fails = body.value(is_false(), finding);
    prog::append_when(procedure_.body, prog::negation(holds), std::move(finding));
    tell(prog::either(holds, std::move(fails)), holds);
  }

  void tell_value(const Written& expr) {
    lower::BodyLowering body(*this, procedure_);
    const prog::Expr is_known = body.temporary(sys::types::boolean, "is known");
    assign(body, is_known, known(expr));
    prog::Block finding;
    prog::Expr found = body.value(guarded(expr), finding);
    const prog::Expr value = body.temporary(is_real(found) ? sys::types::real : found.type, "value");
    prog::Expr told = value;
    told.range = is_real(found) ? value.range
                                : Range{std::min(found.range.low, Value::integer(0)),
                                        std::max(found.range.high, Value::integer(0))};
    procedure_.body.push_back(prog::assign(value, is_real(found) ? prog::real(0) : prog::number(0, found.type)));
    finding.push_back(prog::assign(value, std::move(found)));
    procedure_.body.push_back(prog::when(is_known, std::move(finding)));
    tell(is_known, told);
  }

  std::size_t finish(std::string text, Location where) {
    made.text = std::move(text);
    procedure_.name = fmt::format("read {}", owner_.unit_.procedures.size());
    procedure_.where = where;
    for_each_statement(procedure_.body, [&](const prog::Statement& statement) {
      made.may_fail = made.may_fail || statement.kind == prog::Statement::Kind::Call ||
                      std::ranges::any_of(statement.operands, may_fail);
    });
    made.procedure = owner_.unit_.procedures.add(std::move(procedure_));
    owner_.readers_.push_back(std::move(made));
    return owner_.readers_.size() - 1;
  }

  prog::Expr read(const Written& name) override {
    const bool is_captured = name.op == Op::Captured;
    const sys::ObservableId id(name.index);
    if (!is_captured) made.reads.insert(id);
    const prog::TypeId type = is_captured ? captured_type(captures_[name.index]) : owner_.type_of(id);
    if (!type || program.types[type].kind == sys::Type::Kind::Text)
      throw Refusal(
          name.where,
          fmt::format("it reads a message that holds a string or a sequence, and so has no {} type", owner_.language_));
    prog::Expr value{.kind = is_captured ? prog::Expr::Kind::Captured : prog::Expr::Kind::Observed,
                     .type = type,
                     .index = name.index,
                     .range = program.types.range_of(type),
                     .where = name.where};
    if (!asks_if_known(name)) return value;
    return {.kind = prog::Expr::Kind::Known,
            .type = sys::types::boolean,
            .range = {Value::integer(0), Value::integer(1)},
            .operands = {value}};
  }

  const sys::Function& function_of(const Written& call) override { return calls_[call.index].function; }
  prog::Callee callee_of(const Written& call, std::span<const prog::Expr> /*arguments*/) override {
    return {calls_[call.index].procedure, prog::Callee::Owner::Driver};
  }

  Reader made;

private:
  struct Call {
    sys::Function function;
    prog::ProcedureId procedure;
    Written is_known;
  };

  /// It is known if one item decides it, or all are known.
  Written known_quantifier(const Written& expr) {
    const bool is_all = expr.op == Op::All;
    Written bounds = constant(true);
    for (const Written& operand : std::span(expr.operands).first(expr.operands.size() - 1))
      bounds = joined(Op::And, std::move(bounds), known(operand));
    const auto over = [&](Op op, bool truth) {
      Written each = guarded(expr);
      each.op = op;
      each.operands.back() = surely(expr.operands.back(), truth);
      return each;
    };
    return joined(Op::And, std::move(bounds), joined(Op::Or, over(Op::All, is_all), over(Op::Any, !is_all)));
  }

  /// It holds all that the expression can give, whatever range its type declares.
  prog::TypeId captured_type(const Written& capture) const {
    const sys::Type& type = program.types[capture.type];
    if (type.kind == sys::Type::Kind::Real) return sys::types::real;
    if (type.kind == sys::Type::Kind::Bool) return capture.type;
    if (capture.op == Op::Observed) return owner_.type_of(sys::ObservableId(capture.index));
    Lowering apart(owner_, {}, nullptr);
    prog::Block unused;
    const prog::Expr kept = lower::BodyLowering(apart, apart.procedure_).value(capture, unused);
    return may_be_large(kept) ? program.types.large() : sys::types::integer;
  }

  void assign(lower::BodyLowering& body, const prog::Expr& target, const Written& value) {
    prog::Expr found = body.value(value, procedure_.body);
    procedure_.body.push_back(prog::assign(target, std::move(found)));
  }

  void tell(prog::Expr is_known, prog::Expr value) {
    procedure_.body.push_back(
        {.kind = prog::Statement::Kind::Tell, .operands = {std::move(is_known), std::move(value)}});
  }

  Readers& owner_;
  std::span<const Written> captures_;
  const lower::Script* script_;
  prog::Procedure procedure_;
  std::deque<Call> calls_;
  bool has_unknowns_ = false;
  bool changes_ = false;
};

std::size_t Readers::add(const sys::Expr& expr, std::string text, std::span<const sys::Expr> captures) {
  const sys::Type& type = program_.types[expr.type];
  if (!type.is_scalar())
    throw Refusal(expr.where,
                  fmt::format("it keeps a whole `{}`, where a monitor in {} keeps numbers", type.name, language_));
  Lowering lowering(*this, captures, nullptr);
  if (type.kind == sys::Type::Kind::Bool)
    lowering.tell_truth(lowering.surely(expr, true), [&] { return lowering.surely(expr, false); });
  else
    lowering.tell_value(expr);
  return lowering.finish(std::move(text), expr.where);
}

std::size_t Readers::add(const sys::Formula& formula, const lower::Script& script) {
  Lowering lowering(*this, {}, &script);
  lowering.tell_truth(lowering.surely(formula, true), [&] { return lowering.surely(formula, false); });
  return lowering.finish(formula.text, formula.expr.where);
}

void Readers::observe(sys::ObservableId id) { by_actions_.insert(id); }

std::set<sys::ObservableId> Readers::observed() const {
  std::set<sys::ObservableId> all = by_actions_;
  for (const Reader& reader : readers_) all.insert(reader.reads.begin(), reader.reads.end());
  return all;
}

prog::TypeId Readers::type_of(sys::ObservableId id) const {
  const sys::System& system = program_.system;
  const sys::Observable& what = system.observables[id];
  prog::Types& types = program_.types;
  if (what.message && !types.of(what.message)) return {};
  if (what.is_event() || what.kind == What::Valid || what.kind == What::InState) return sys::types::boolean;
  switch (what.kind) {
  case What::Variable: return system.component_of(what.part).variables[what.variable].type;
  case What::SentCount:
  case What::ReceivedCount: return types.integer_in(0, std::numeric_limits<std::int64_t>::max());
  case What::Raw: {
    const wire::Signal& signal = system.messages[what.message].fields[what.field].signals[0];
    if (signal.encoding == wire::Signal::Encoding::Float) return sys::types::real;
    if (!signal.scaling &&
        types[types.piece_of(types.of(what.message), what.field.index())].kind != sys::Type::Kind::Bool)
      break;
    const Range raw = limits_of(prog::raw_type_of(signal));
    return types.integer_in(raw.low.as_integer(), raw.high.as_integer());
  }
  default: break;
  }
  return what.field ? types.piece_of(types.of(what.message), what.field.index()) : types.delay();
}

bool Readers::may_be_unknown(sys::ObservableId id) const {
  const sys::Observable& what = program_.system.observables[id];
  if (what.kind >= What::Variable) return !sees_parts_;
  return !what.is_event() && what.kind != What::Valid && what.kind < What::Time;
}

} // namespace archec::codegen
