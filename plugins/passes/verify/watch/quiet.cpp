#include "watch/quiet.hpp"

#include "system/logic.hpp"

namespace archec::verify {
namespace {

using sys::Formula;
using Kind = Formula::Kind;

/// How a formula's truth at a quiet step stands to its truth at the step before.
struct Drift {
  bool never_rises = true;
  bool never_falls = true;

  bool is_none() const { return never_rises && never_falls; }
  Drift operator!() const { return {never_falls, never_rises}; }
  Drift operator&(const Drift& other) const {
    return {never_rises && other.never_rises, never_falls && other.never_falls};
  }
};

class Judge {
public:
  explicit Judge(const sys::System& system) : system_(system) {}

  Drift drift_of(const Formula& formula) {
    std::vector<Drift> of;
    of.reserve(formula.operands.size());
    for (const Formula& operand : formula.operands) of.push_back(drift_of(operand));
    const Drift drift = from_operands(formula, of);
    return {drift.never_rises || is_event(system_, formula),
            drift.never_falls || fails_only_at_events(system_, formula)};
  }

  bool minds = false; ///< Something remembers or awaits what a quiet step can change.

private:
  Drift drift_of(const sys::Expr& expr) const {
    if (expr.op == sys::Op::Not) return !drift_of(expr.operands[0]);
    if (is_connective(expr.op)) return drift_of(expr.operands[0]) & drift_of(expr.operands[1]);
    const bool is_steady = sys::is_steady(system_, sys::atom(expr, {}));
    return {is_steady || expr.op == sys::Op::Observed, is_steady};
  }

  Drift need(bool condition, Drift then) {
    minds = minds || !condition;
    return then;
  }

  Drift from_operands(const Formula& formula, std::span<const Drift> of) {
    switch (formula.kind) {
    case Kind::Atom: return drift_of(formula.expr);
    case Kind::Not: return !of[0];
    case Kind::Surely: return of[0];
    case Kind::And:
    case Kind::Or: return of[0] & of[1];
    case Kind::Implies: return (!of[0]) & of[1];
    case Kind::Changes: return need(drift_of(formula.expr).is_none(), {true, false});
    case Kind::Rises:
    case Kind::Falls: return need(of[0].is_none(), {true, false});
    case Kind::Once: return need(of[0].never_rises && !formula.bound, {});
    case Kind::Since: return need(of[0].never_falls && of[1].never_rises, {});
    // Later on, a deadline that starts anew is later too.
    case Kind::Until: return need(of[0].never_falls && of[1].never_rises, {!formula.bound, of[1].never_falls});
    case Kind::Release: return need(of[0].never_rises && of[1].never_falls, {of[1].never_rises, !formula.bound});
    // What time alone turns can be seen by a quiet step just before another undoes it.
    default: return need(false, {});
    }
  }

  const sys::System& system_;
};

} // namespace

bool ignores_quiet_steps(const sys::System& system, const sys::Property& property) {
  Judge judge(system);
  const Drift trigger = property.trigger ? judge.drift_of(*property.trigger) : Drift();
  const Drift claim = judge.drift_of(property.claim);
  const bool claims_only_at_events =
      property.scope == sys::Property::Scope::AtStart || (property.trigger && is_event(system, *property.trigger));
  return !judge.minds && (claims_only_at_events || (trigger.never_rises && claim.never_falls));
}

} // namespace archec::verify
