#include "monitor/extremes.hpp"

#include "monitor/circuit.hpp"
#include "system/naming.hpp"

#include <cmath>

namespace archec::monitor {

using Kind = sys::Formula::Kind;
using sys::Op;

Extremes::Extremes(Engine& engine, const sys::Formula& claim, bool wakes, Interests& interests)
    : engine_(engine), wakes_(wakes) {
  if (!find_bounds(claim, true)) number_ = nullptr;
  if (number_ == nullptr) return;
  gauge_ = &engine.quantities().gauge(*number_);
  interests.probes.push_back(gauge_);
}

bool Extremes::find_bounds(const sys::Formula& formula, bool holds) {
  switch (formula.kind) {
  case Kind::Atom: return find_bounds(formula.expr, holds);
  case Kind::Not: return find_bounds(formula.operands[0], !holds);
  case Kind::For: return !holds && find_bounds(formula.operands[0], holds);
  case Kind::Elapsed:
    is_age_ = number_ == nullptr && !holds && formula.expr.op == Op::Observed;
    return is_age_ && add_bound(formula.expr, true, static_cast<double>(formula.bound.value_or(0)));
  case Kind::And:
  case Kind::Or:
    return holds == (formula.kind == Kind::And) && find_bounds(formula.operands[0], holds) &&
           find_bounds(formula.operands[1], holds);
  default: return false;
  }
}

bool Extremes::find_bounds(const sys::Expr& expr, bool holds) {
  if (expr.op == Op::Not) return find_bounds(expr.operands[0], !holds);
  if (expr.op == (holds ? Op::And : Op::Or))
    return find_bounds(expr.operands[0], holds) && find_bounds(expr.operands[1], holds);
  const std::optional<Comparison> test = Comparison::in(expr);
  if (!test || test->op < Op::Less || !is_quantity(engine_.system(), *test->number)) return false;
  return add_bound(*test->number, (test->op <= Op::LessEqual) == holds, test->limit.as_real());
}

bool Extremes::add_bound(const sys::Expr& number, bool is_upper, double bound) {
  if (number_ != nullptr && !same(*number_, number)) return false;
  number_ = &number;
  std::optional<double>& kept = (is_upper ? highest_ : lowest_).bound;
  kept = is_upper ? std::min(kept.value_or(bound), bound) : std::max(kept.value_or(bound), bound);
  return true;
}

void Extremes::note(Nanoseconds now, bool applies, bool applied) {
  const Value value = engine_.quantities().value(*gauge_);
  if (is_age_) {
    // An age is greatest just before it starts again.
    if (applied) record(static_cast<double>(now - since_), now);
    if (value.known()) since_ = value.as_integer();
    if (applies) record(static_cast<double>(now - since_), now);
    return;
  }
  if (applies && value.known()) record(value.as_real(), now);
  if (!wakes_) return;
  Band band;
  if (applies && lowest_.bound) band.low = lowest_.value.value_or(Band().high);
  if (applies && highest_.bound) band.high = highest_.value.value_or(Band().low);
  engine_.quantities().set_band(*gauge_, band);
}

void Extremes::record(double value, Nanoseconds now) {
  if (std::isnan(value)) {
    if (!first_nan_) first_nan_ = now;
    return;
  }
  if (highest_.bound && (!highest_.value || value > *highest_.value)) highest_ = {highest_.bound, value, now};
  if (lowest_.bound && (!lowest_.value || value < *lowest_.value)) lowest_ = {lowest_.bound, value, now};
}

std::optional<Worst> Extremes::worst() const {
  if (!highest_.value && !lowest_.value && !first_nan_) return std::nullopt;
  const bool is_high =
      first_nan_
          ? highest_.bound.has_value()
          : !lowest_.value || (highest_.value && *highest_.value - *highest_.bound >= *lowest_.bound - *lowest_.value);
  Record record = is_high ? highest_ : lowest_;
  if (first_nan_) record = {record.bound, std::numeric_limits<double>::quiet_NaN(), *first_nan_};
  const sys::Type& type = engine_.system().types[number_->type];
  const bool is_time = type.kind == sys::Type::Kind::Duration;
  return Worst(name_of(engine_.system(), *number_), is_time ? *record.value / one_second : *record.value,
               is_time ? "s" : type.unit, record.at, is_high ? Worst::Side::Higher : Worst::Side::Lower);
}

} // namespace archec::monitor
