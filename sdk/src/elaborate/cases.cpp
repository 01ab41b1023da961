// Test plans and cases.
#include "elaborate/constants.hpp"
#include "elaborate/conversions.hpp"
#include "elaborate/expressions.hpp"
#include "elaborate/faults.hpp"
#include "elaborate/formulas.hpp"
#include "elaborate/functions.hpp"
#include "elaborate/paths.hpp"
#include "elaborate/requirements.hpp"

namespace archec::elaborate {
namespace {

using model::Op;

void set_ramp(const Scope& scope, const std::vector<model::Expr>& operands, sys::Stimulus& ramp) {
  Context& cx = scope.cx;
  ramp.target = value(scope, operands[0]);
  const sys::Expr& whole = whole_of(ramp.target);
  const bool is_variable =
      whole.op == sys::Op::Observed &&
      cx.system.observables[sys::ObservableId(whole.index)].kind == sys::Observable::Kind::Variable;
  if (!is_invalid(ramp.target) && (!is_variable || !cx.type_of(ramp.target).is_number()))
    ramp.target = cx.error("type-mismatch", operands[0].where, "a ramp moves a part's variable that is a number");
  ramp.value = stored_value(scope, value(scope, operands[1], ramp.target.type), ramp.target.type);
  ramp.duration = constant_duration(scope, operands[2], 1).value_or(1);
  if (operands.size() > 3) ramp.period = constant_duration(scope, operands[3], 1);
}

void set_stub(const Scope& scope, const std::vector<model::Expr>& operands, sys::Stimulus& stub) {
  Context& cx = scope.cx;
  if (operands[0].op != Op::Member) {
    cx.notes.offer_parts(operands[0].text, cx.system);
    if (operands[0].op != Op::Invalid)
      cx.error("type-mismatch", operands[0].where, "a stub is for a part's function: write `part.function`");
    return;
  }
  stub.part = require_part(scope, operands[0].operands[0]);
  if (!stub.part) return;
  cx.notes.offer_parts(operands[0].text, cx.system, stub.part);
  const sys::Table<sys::Function>& functions = cx.system.component_of(stub.part).functions;
  stub.function = require(cx, functions, "function", last_name(operands[0]));
  if (!stub.function) return;
  const sys::Function& function = functions[stub.function];
  if (!function.external || function.result == sys::types::nothing)
    cx.error("type-mismatch", operands[0].where, "only an `extern fn` with a result can be stubbed");
  else
    stub.value = stored_value(scope, value(scope, operands[1], function.result), function.result);
}

void add_spontaneous_actions(const sys::System& system, const std::vector<sys::Interaction>& lines,
                             std::vector<std::string>& names) {
  for (const sys::Interaction& line : lines) {
    if (line.kind == sys::Interaction::Kind::Internal) names.push_back(line.name);
    if (line.kind == sys::Interaction::Kind::Send && line.message) names.push_back(system.messages[line.message].name);
    for (const std::vector<sys::Interaction>& branch : line.branches) add_spontaneous_actions(system, branch, names);
  }
}

void note_action(Context& cx, sys::PartId part, const model::Name& name) {
  if (const auto* message = cx.messages.find("", name.text)) return cx.notes.use_symbol(name.where, *message);
  for (const auto& [layer, prefix] : cx.variants.at(cx.system.parts[part].component).layers)
    if (layer->protocol) cx.notes.use(name.where, cx.notes.member_of(layer->name.where, name.text));
}

/// A protocol has no states to name, so `fire` names what it sends, or its `internal`.
void set_fired_action(const Scope& scope, const std::vector<model::Expr>& operands, sys::Stimulus& fire) {
  const std::optional<model::Name> name = path_of(scope, operands[1], "action");
  if (!name) return;
  std::vector<std::string> names;
  add_spontaneous_actions(scope.cx.system, *scope.cx.system.component_of(fire.part).protocol, names);
  fire.action = name->text;
  if (scope.cx.notes && std::ranges::count(names, fire.action) > 0) note_action(scope.cx, fire.part, *name);
  if (operands.size() > 2)
    scope.cx.error("misplaced", operands[2].where, "a protocol has no states",
                   "write `fire part: MESSAGE`, or an `internal`'s name");
  else if (std::ranges::count(names, fire.action) == 0)
    scope.cx.unresolved("`send` or `internal`", *name, names);
}

void set_fire(const Scope& scope, const std::vector<model::Expr>& operands, sys::Stimulus& fire) {
  fire.part = require_part(scope, operands[0]);
  if (!fire.part) return;
  const sys::Component& component = scope.cx.system.component_of(fire.part);
  if (component.protocol && component.machine.states.empty()) return set_fired_action(scope, operands, fire);
  const sys::StateId source = require_state(scope, component, operands[1]);
  const sys::StateId target = operands.size() > 2 ? require_state(scope, component, operands[2]) : sys::StateId();
  if (!source || (operands.size() > 2 && !target)) return;
  for (const sys::TransitionId id : component.machine.transitions.ids()) {
    const sys::Transition& transition = component.machine.transitions[id];
    const bool leaves =
        transition.from_any ? component.machine.within(source, transition.source) : transition.source == source;
    if (transition.trigger.is_spontaneous() && leaves &&
        (transition.target == target || (!transition.target && target == source)))
      fire.transitions.push_back(id);
  }
  // A transition with a mistake in it may be the one that is meant.
  const auto is_broken = [](const sys::Transition& transition) { return !transition.source; };
  if (fire.transitions.empty() && std::ranges::none_of(component.machine.transitions, is_broken))
    scope.cx.error("unresolved", fire.where, "there is no such spontaneous transition",
                   "`fire` takes one that has `sometime` or `maybe`");
}

sys::Stimulus stimulus_of(const Scope& scope, const model::Stimulus& written) {
  using Kind = sys::Stimulus::Kind;
  // Both enums list the same kinds in the same order.
  sys::Stimulus stimulus{static_cast<Kind>(written.kind), written.where};
  add_actions(scope, written.actions, stimulus.body);
  if (stimulus.kind == Kind::Every) stimulus.period = constant_duration(scope, written.operands[0], 1);
  if (stimulus.kind == Kind::Ramp) set_ramp(scope, written.operands, stimulus);
  if (stimulus.kind == Kind::Stub) set_stub(scope, written.operands, stimulus);
  if (stimulus.kind == Kind::Fire) set_fire(scope, written.operands, stimulus);
  return stimulus;
}

sys::CaseStep step_of(const Scope& scope, const model::CaseStep& written) {
  sys::CaseStep step{written.where};
  if (written.at) step.at = constant_duration(scope, *written.at);
  for (const model::Fault& fault : written.faults) step.faults.push_back(fault_of(scope, fault));
  for (const model::Stimulus& stimulus : written.stimuli) step.stimuli.push_back(stimulus_of(scope, stimulus));
  if (written.wait) step.wait = constant_duration(scope, *written.wait);
  for (const model::Expectation& expected : written.expectations)
    step.expectations.push_back({expected.where, static_cast<sys::Expectation::Mode>(expected.mode),
                                 expected.duration ? constant_duration(scope, *expected.duration).value_or(0) : 0,
                                 past_formula(scope, expected.condition, "what a case expects")});
  return step;
}

void add_case(const Scope& scope, const model::Case& written, const model::TestPlan* plan, UniqueNames& seen) {
  Context& cx = scope.cx;
  sys::Case test{.plan = plan != nullptr ? std::string(scope.prefix) + plan->id.text : "",
                 .where = written.id.where,
                 .title = written.title};
  const std::string owner = plan != nullptr ? test.plan + "/" : std::string(scope.prefix);
  test.name = owner + written.id.text;
  seen.add(written.id, owner);
  for (const std::vector<model::Name>& names :
       {written.verifies, plan != nullptr ? plan->verifies : std::vector<model::Name>()})
    for (const model::Name& name : names)
      if (const auto* entry = require(scope, cx.requirements, name);
          entry != nullptr && std::ranges::count(test.verifies, entry->result) == 0)
        test.verifies.push_back(entry->result);
  if (written.timeout) test.timeout = constant_duration(scope, *written.timeout, 1);
  for (const model::CaseStep& step : written.steps) test.steps.push_back(step_of(scope, step));
  test.skipped = cx.take_other_system();
  if (!test.skipped.empty()) test.steps.clear();
  cx.system.cases.add(std::move(test));
}

} // namespace

void add_cases(Context& cx) {
  cx.take_other_system();
  add_failure_modes(cx);
  UniqueNames seen(cx, "plan or case");
  for (const model::Unit& unit : cx.model.units) {
    const Scope scope = observing(cx.top(unit), Place::Case);
    for (const model::TestPlan& plan : unit.file->plans) {
      seen.add(plan.id, unit.prefix);
      for (const model::Name& name : plan.verifies) require(scope, cx.requirements, name);
      for (const model::Case& test : plan.cases) add_case(scope, test, &plan, seen);
    }
    for (const model::Case& test : unit.file->cases) add_case(scope, test, nullptr, seen);
  }
}

} // namespace archec::elaborate
