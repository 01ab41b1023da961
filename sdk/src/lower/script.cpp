#include "lower/script.hpp"

#include "lower/faults.hpp"
#include "lower/outside.hpp"
#include "lower/refusal.hpp"
#include "system/logic.hpp"
#include "system/naming.hpp"

#include <fmt/core.h>

namespace archec::lower {
namespace {

using sys::Op;
using Kind = sys::Stimulus::Kind;
using Mode = sys::Expectation::Mode;

constexpr Nanoseconds usual_keyframe = 10'000'000;

/// Whether it can be judged from the present values alone.
bool is_plain(const sys::System& system, const sys::Formula& condition) {
  return is_steady(system, condition) && is_timeless(condition);
}

class CaseLowering {
public:
  CaseLowering(Program& program, Script& script, Catalogue& plugins)
      : types_(program.types), script_(script), driver_(types_, script.rig.driver, &program),
        outside_(program, driver_), faults_(program, script.rig, driver_, plugins) {}

  void lower(const sys::Case& test) {
    script_.rig.driver.name = "the case";
    for (const sys::CaseStep& step : test.steps)
      for (const sys::Fault& fault : step.faults) faults_.declare(fault);
    for (const sys::CaseStep& step : test.steps) {
      for (const sys::Fault& fault : step.faults) script_.faults[&fault] = faults_.injection(fault);
      for (const sys::Stimulus& stimulus : step.stimuli)
        if (stimulus.kind != Kind::Fire) script_.stimuli[&stimulus] = lower(stimulus);
      for (const sys::Expectation& expectation : step.expectations) add_calls(expectation, expectation.condition);
    }
  }

private:
  static Procedure step_at(std::string_view what, Location where, TypeId result = sys::types::nothing) {
    return {.name = fmt::format("{} at line {}", what, where.line()),
            .role = Procedure::Role::Step,
            .where = where,
            .result = result};
  }

  ProcedureId lower(const sys::Stimulus& stimulus) {
    if (stimulus.kind == Kind::Do) return actions(stimulus);
    if (stimulus.kind == Kind::Every) return every(stimulus);
    if (stimulus.kind == Kind::Ramp) return ramp(stimulus);
    const sys::Function& function = outside_.program.system.component_of(stimulus.part).functions[stimulus.function];
    return giving(step_at("stub", stimulus.where, function.result), stimulus.value, function.name);
  }

  ProcedureId actions(const sys::Stimulus& stimulus) {
    Procedure acting = step_at("do", stimulus.where);
    acting.body = BodyLowering(outside_, acting, stimulus.body).actions(stimulus.body.actions);
    Block settling = outside_.settling(acting.body);
    if (settling.empty()) return driver_.add(std::move(acting));
    // The actions may return early.
    acting.name = "actions of " + acting.name;
    Procedure whole = step_at("do", stimulus.where);
    whole.body = {call({driver_.add(std::move(acting))})};
    append(whole.body, std::move(settling));
    return driver_.add(std::move(whole));
  }

  ProcedureId giving(Procedure procedure, const sys::Expr& written, std::string_view name = {}) {
    BodyLowering lowering(outside_, procedure);
    const Expr result = lowering.temporary(procedure.result, "result");
    Expr value = lowering.value(written, procedure.body);
    procedure.body.push_back(assign(result, fit(types_, std::move(value), result.type, written.where, name)));
    append(procedure.body, outside_.settling(procedure.body));
    procedure.body.push_back(give(result));
    return driver_.add(std::move(procedure));
  }

  /// Stops the earlier timers that have any of these keys.
  Block replace(const std::set<std::string>& keys, TimerId timer) {
    Block stops;
    for (const std::string& key : keys)
      if (const TimerId earlier = std::exchange(running_[key], timer)) stops.push_back(stop_timer(earlier));
    return stops;
  }

  ProcedureId every(const sys::Stimulus& stimulus) {
    Procedure beginning = step_at("every", stimulus.where);
    const TimerId timer = driver_.add_timer(beginning.name, stimulus.where);
    const ProcedureId again = driver_.add({.name = "again, " + beginning.name,
                                           .where = stimulus.where,
                                           .body = {start_timer(timer, *stimulus.period), call({actions(stimulus)})}});
    driver_.set_expiry(timer, again);
    std::set<std::string> sent;
    sys::for_each_action(stimulus.body.actions, [&](const sys::Action& action) {
      if (action.message)
        sent.insert(fmt::format("{} {} {}", action.part.index(), action.port.index(), action.message.index()));
    });
    beginning.body = replace(sent, timer);
    beginning.body.push_back(call({again}));
    return driver_.add(std::move(beginning));
  }

  ProcedureId ramp(const sys::Stimulus& ramp) {
    Procedure beginning = step_at("ramp", ramp.where);
    const auto kept = [&](const std::string& what, TypeId type) {
      return driver_.add_variable({.name = what + " of the " + beginning.name, .type = type});
    };
    const Ramp state{kept("start", ramp.target.type), kept("goal", ramp.target.type),
                     kept("time", types_.integer_in(0, ramp.duration)), driver_.add_timer(beginning.name, ramp.where),
                     std::min(ramp.period.value_or(usual_keyframe), ramp.duration)};
    driver_.set_expiry(state.timer, keyframe(ramp, state));

    Block& body = beginning.body = replace({sys::name_of(outside_.program.system, ramp.target)}, state.timer);
    BodyLowering lowering(outside_, beginning);
    Expr start = lowering.value(ramp.target, body);
    body.push_back(assign(state.start, std::move(start)));
    Expr goal = lowering.value(ramp.value, body);
    append(body, {assign(state.goal, fit(types_, std::move(goal), ramp.target.type, ramp.where)),
                  start_timer(state.timer, state.period)});
    return driver_.add(std::move(beginning));
  }

  struct Ramp {
    Expr start;
    Expr goal;
    Expr time;
    TimerId timer;
    Nanoseconds period = 0;
  };

  ProcedureId keyframe(const sys::Stimulus& ramp, const Ramp& state) {
    Procedure frame = step_at("keyframe", ramp.where);
    const Expr target = BodyLowering(outside_, frame).value(ramp.target, frame.body);
    const Expr length = number(ramp.duration);
    const Expr way = operation(Op::Subtract, to_real(state.goal), to_real(state.start));
    Expr value = operation(Op::Add, to_real(state.start),
                           operation(Op::Divide, operation(Op::Multiply, way, to_real(state.time)), to_real(length)));
    if (!is_real(target)) value = operation(Op::Round, sys::types::integer, {std::move(value)}, ramp.where);
    const Expr next = operation(Op::Min, number(state.period), operation(Op::Subtract, length, state.time));
    append(frame.body,
           {assign(state.time, operation(Op::Min, operation(Op::Add, state.time, number(state.period)), length)),
            when(equals(state.time, ramp.duration), {assign(target, state.goal)},
                 {assign(target, cast(types_, std::move(value), target.type)), start_timer(state.timer, next)})});
    append(frame.body, outside_.settling(frame.body));
    return driver_.add(std::move(frame));
  }

  void add_calls(const sys::Expectation& expectation, const sys::Formula& formula) {
    add_calls(expectation, formula.expr);
    for (const sys::Formula& operand : formula.operands) add_calls(expectation, operand);
  }

  /// Of a top-level function. The evaluator can make any other, though for no coverage.
  bool is_simple_call(const sys::Expectation& expectation, const sys::Expr& expr) const {
    const sys::System& system = outside_.program.system;
    const auto is_beyond_code = [&](const sys::Expr& inner) {
      if (inner.op == Op::Call) return takes_sequence(types_, system.functions[sys::FunctionId(inner.index)]);
      const sys::MessageId message =
          inner.op == Op::Observed ? system.observables[sys::ObservableId(inner.index)].message : sys::MessageId();
      return inner.op == Op::Local || (message && !types_.of(message));
    };
    return expr.op == Op::Call && is_plain(system, expectation.condition) && !contains(expr, is_beyond_code);
  }

  void add_calls(const sys::Expectation& expectation, const sys::Expr& expr) {
    if (expr.op != Op::CallPart && !is_simple_call(expectation, expr)) {
      for (const sys::Expr& operand : expr.operands) add_calls(expectation, operand);
      return;
    }
    if (!is_plain(outside_.program.system, expectation.condition))
      throw Refusal(expr.where, "a part's function cannot be called beside an event, a time bound or the past",
                    "give the call an `expect` of its own");
    if (contains(expr, [](const sys::Expr& inner) { return inner.op == Op::Local; }))
      throw Refusal(expr.where, "a part's function cannot be called with a quantifier's item here",
                    "quantify over constant bounds");
    const ProcedureId call = script_.calls[&expr] = giving(step_at("call", expr.where, expr.type), expr);
    if (driver_.has_effects(Callee{call}) && expectation.mode != Mode::Now && expectation.mode != Mode::At)
      throw Refusal(expr.where, "this function changes its part, and would be called after every step",
                    "call it with `do`, or in a plain `expect`");
  }

  Types& types_;
  Script& script_;
  UnitBuilder driver_;
  Outside outside_;
  Faults faults_;
  std::map<std::string, TimerId> running_;
};

} // namespace

std::unique_ptr<Script> script_of(Program& program, const sys::Case& test, Catalogue& plugins) {
  auto script = std::make_unique<Script>();
  CaseLowering(program, *script, plugins).lower(test);
  return script;
}

} // namespace archec::lower
