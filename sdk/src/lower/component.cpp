#include "lower/component.hpp"

namespace archec::lower {
namespace {

using Role = Variable::Role;
using sys::Op;

bool returns(const sys::Body& body) {
  bool found = false;
  sys::for_each_action(body.actions,
                       [&](const sys::Action& action) { found = found || action.kind == sys::Action::Kind::Return; });
  return found;
}

} // namespace

Inside::Inside(Program& program, UnitBuilder& unit, const sys::Component& written, Component& made)
    : Place(program, unit), written(written), machine(written.machine), made(made), types(program.types),
      sends(program, unit) {
  for (const sys::Variable& variable : written.variables)
    unit.add_variable({variable.name, Role::Model, variable.type, variable.initial, variable.where});
  add_state_variables();
  add_goto_variable();
  add_events();
}

void Inside::add_state_variables() {
  made.activity.resize(machine.states.size());
  for (const sys::StateId id : machine.states.ids()) {
    const sys::State& block = machine.states[id];
    if (block.kind == sys::State::Kind::Region) made.activity[id.index()] = made.activity[block.parent.index()];
    if (!block.initial) continue;
    std::vector<std::string> labels{"(none)"};
    for (const sys::StateId child : block.children) {
      made.activity[child.index()] = {static_cast<std::uint32_t>(made.variables.size()), std::ssize(labels)};
      labels.push_back(machine.states[child].name);
    }
    const std::string name = block.path.empty() ? "state" : "state of " + block.path;
    unit.add_variable({.name = name, .role = Role::State, .type = types.add_enum(name, labels), .where = block.where});
  }
}

void Inside::add_goto_variable() {
  std::set<sys::StateId> targets;
  for_each_action(written, [&](const sys::Action& action) {
    if (action.kind == sys::Action::Kind::Goto) targets.insert(action.state);
  });
  if (targets.empty()) return;
  goto_targets.assign(targets.begin(), targets.end());
  std::vector<std::string> labels{"(nowhere)"};
  for (const sys::StateId target : targets) labels.push_back(machine.states[target].path);
  going = unit.add_variable({"going to", Role::Transient, types.add_enum("goto target", labels)});
}

void Inside::add_events() {
  bool raises = false;
  for_each_action(written,
                  [&](const sys::Action& action) { raises = raises || action.kind == sys::Action::Kind::Raise; });
  if (!raises) return;
  std::vector<std::string> labels;
  for (const sys::Event& event : written.events) labels.push_back(event.name);
  const TypeId event_type = types.add_enum("event", labels);
  events = {unit.add_variable({"raised events", Role::Transient, types.array_of(event_type, most_events)}),
            unit.add_variable({"oldest event", Role::Transient, types.integer_in(0, most_events - 1)}),
            unit.add_variable({"pending events", Role::Transient, types.integer_in(0, most_events)}),
            unit.add_variable({"lost an event", Role::Transient, sys::types::boolean})};

  Procedure raise{.name = "raise", .where = written.where};
  const Expr event = unit.add_parameter(raise, "event", event_type);
  const Expr free = operation(Op::Modulo, operation(Op::Add, events->oldest, events->pending), number(most_events));
  raise.body = {
      when(equals(events->pending, most_events), {assign(events->overrun, truth(true)), leave()}),
      assign(element(types, events->ring, free), event),
      assign(events->pending, cast(types, operation(Op::Add, events->pending, number(1)), events->pending.type))};
  events->raise = unit.add(std::move(raise));
}

Expr activity_of(const Types& types, const Component& component, sys::StateId state, sys::PartId part) {
  const std::optional<Activity>& activity = component.activity[state.index()];
  return activity ? equals(variable(types, component, activity->variable, part), activity->value) : truth(true);
}

Expr Inside::is_active(sys::StateId state) const { return activity_of(types, made, state); }

Expr Inside::active_in(sys::StateId block) const {
  return variable(types, made, made.activity[machine.states[block].initial.index()]->variable);
}

Expr Inside::read(const sys::Expr& name) {
  return name.op == Op::InState ? is_active(sys::StateId(name.index)) : variable(types, made, name.index);
}

const sys::Function& Inside::function_of(const sys::Expr& call) {
  return written.functions[sys::FunctionId(call.index)];
}

Callee Inside::callee_of(const sys::Expr& call, std::span<const Expr> arguments) {
  return {function_in(*this, function_of(call), call.index, arguments)};
}

void Inside::send(const sys::Action& action, Expr fields, Block& out) {
  sends.add(send_statement(std::move(fields), {}, action.port, action.message, action.where),
            written.ports[action.port].name, {}, out);
}

void Inside::ask(const sys::Action& action, Block& out) {
  if (action.kind == sys::Action::Kind::Goto) {
    out.push_back(assign(*going, 1 + (std::ranges::lower_bound(goto_targets, action.state) - goto_targets.begin())));
    return;
  }
  out.push_back(when(equals(events->pending, most_events), {fail(Failure::TooManyEvents, action.where)}));
  out.push_back(call({events->raise}, {number(action.event.index(), types[events->ring.type].element)}));
}

void Inside::add_actions(const sys::Body& body, Procedure& procedure, Block& out, const std::optional<Expr>& trigger) {
  if (!returns(body)) {
    BodyLowering lowering(*this, procedure, body);
    lowering.set_trigger(trigger);
    append(out, lowering.actions(body.actions));
    return;
  }
  Procedure own{.name = "actions of " + procedure.name, .where = procedure.where};
  BodyLowering lowering(*this, own, body);
  if (trigger) lowering.set_trigger(unit.add_parameter(own, "msg", trigger->type));
  own.body = lowering.actions(body.actions);
  out.push_back(call({unit.add(std::move(own))}, trigger ? std::vector{*trigger} : std::vector<Expr>()));
}

} // namespace archec::lower
