// A module's static functions: its actions, and its machine's entries, exits and transitions.
#include "firmware/module.hpp"

namespace archec::c {
namespace {

using prog::Expr;
using prog::ProcedureId;
using prog::Statement;
using Role = prog::Procedure::Role;
using Element = sys::Element::Kind;

/// Of an exit: the statements that leave the states inside, which come first, or else the rest.
codegen::Tidied half_of(codegen::Tidied exit, const prog::Unit& unit, bool inner) {
  std::erase_if(exit.procedure.body, [&](const Statement& statement) {
    bool leaves = false;
    for_each_statement(std::span(&statement, 1), [&](const Statement& each) {
      leaves = leaves || (each.kind == Statement::Kind::Call && each.callee.owner == prog::Callee::Owner::Own &&
                          unit.procedures[each.callee.procedure].role == Role::Exit);
    });
    return leaves != inner;
  });
  return exit;
}

} // namespace

Landmark Module::landmark(Element kind, Location where, ProcedureId runs) const {
  return {kind, where, component_.element, runs ? &unit_.procedures[runs] : nullptr};
}

void Module::write_layer(Source& out, Layer layer) {
  for (const ProcedureId id : unit_.procedures.ids()) {
    const Role role = unit_.procedures[id].role;
    if (!name_of(id).empty() && layers_[id.index()] == layer && !inlined_.contains(id) && role != Role::Extern &&
        role != Role::Words)
      write_procedure(out, id);
  }
}

void Module::write_procedure(Source& out, ProcedureId id) {
  const prog::Procedure& procedure = unit_.procedures[id];
  const bool is_public = outer_.contains(id) && !procedure.has_effects;
  const Signature head{
      .name = name_of(id), .parameters = {self_parameter(access_[id.index()])}, .is_static = !is_public};
  if (procedure.role == Role::Exit) {
    const Source::From from(out, procedure.where);
    out.begin(head);
    write_inside(out, half_of(code_of(id), unit_, true), {"self"});
    out.line("{}(self, {});", entry("exit"), states_[procedure.element]);
    return out.end();
  }
  const std::string doc =
      procedure.role == Role::Function ? written_.functions[sys::FunctionId(procedure.element)].doc : "";
  out.comment(doc);
  if (procedure.role == Role::Function || procedure.role == Role::Task)
    out.mark(landmark(Element::Function, procedure.where, id));
  const Signature whole = write_function(out, id, head);
  if (is_public)
    outer_declarations_.emplace_back(whole, joined({"`" + procedure.name + "`, which changes nothing.", doc}, " "));
}

void Module::write_inside(Source& out, const codegen::Tidied& code, const Texts& taken, const std::string& fields) {
  const Source::From from(out, code.procedure.where);
  Body body(out, project_, *this, code, taken);
  if (code.procedure.parameters > 0) body.give_parameter(0, fields);
  body.write();
}

void Module::write_states(Source& out, Role role) {
  std::map<std::uint32_t, ProcedureId> states;
  for (const ProcedureId id : unit_.procedures.ids())
    if (is_needed(id) && unit_.procedures[id].role == role) states[unit_.procedures[id].element] = id;
  if (states.empty()) return;
  out.comment(role == Role::Enter ? "Enters that state, and none inside it."
                                  : "Leaves that state, once all inside it are left.");
  out.begin({.name = entry(role == Role::Enter ? "enter" : "exit"),
             .parameters = {self_parameter(Access::Writes), state_type_ + " state"},
             .is_static = true});
  out.open("switch (state)");
  for (const auto& [state, id] : states) {
    const Source::From from(out, unit_.procedures[id].where);
    if (role == Role::Enter) out.mark(landmark(Element::State, out.where(), id));
    out.begin_case(states_[state]);
    write_inside(out, half_of(code_of(id), unit_, false), {"self", "state"});
    out.end_case(role == Role::Enter);
  }
  out.close_switch();
  out.end();
}

void Module::write_transitions(Source& out) {
  if (transitions_.empty()) return;
  std::map<std::uint32_t, ProcedureId> in_order;
  for (const auto& [id, constant] : transitions_) in_order[unit_.procedures[id].element] = id;
  Texts constants;
  for (const auto& [element, id] : in_order) constants.push_back(transitions_[id]);
  out.enumeration(transition_type_, constants);
  if (!triggers_.empty()) {
    out.comment("The message that a transition fires with, if its actions read that.");
    out.open("typedef struct");
    for (const sys::MessageId message : triggers_)
      out.line("const {} *{};", types_.name_of(message), types_.stem_of(message));
    out.close(" " + trigger_type_ + ";");
    out.blank();
  }
  out.begin({.name = entry("fire_with"),
             .parameters = {self_parameter(Access::Writes), transition_type_ + " transition",
                            triggers_.empty() ? "" : "const " + trigger_type_ + " *trigger"},
             .is_static = true});
  out.open("switch (transition)");
  for (const auto& [element, id] : in_order) {
    const prog::Transition& transition = component_.transitions[element];
    const Source::From from(out, transition.where);
    out.add(remark("transition " + transition.name));
    out.mark(landmark(Element::Transition, transition.where, id));
    out.begin_case(transitions_[id]);
    if (transition.element) out.comment(written_.machine.transitions[transition.element].doc);
    const sys::MessageId message = trigger_of(id);
    write_inside(out, code_of(id), {"self", "transition", "trigger"},
                 message ? "*trigger->" + types_.stem_of(message) : "");
    out.end_case(true);
  }
  out.close_switch();
  out.end();
}

sys::MessageId Module::trigger_of(ProcedureId fire) const {
  const prog::Procedure& procedure = unit_.procedures[fire];
  return procedure.parameters > 0 ? types_.message_of(procedure.locals[0].type) : sys::MessageId();
}

std::string Module::firing(ProcedureId id, const Texts& arguments, Body& body) {
  std::string trigger = triggers_.empty() ? "" : "NULL";
  if (const sys::MessageId message = trigger_of(id))
    trigger = "&" + body.temporary("const " + trigger_type_, "trigger",
                                   fmt::format("{{.{} = {}}}", types_.stem_of(message), arguments[0]));
  return fmt::format("{}({})", entry("fire_with"), joined({"self", transitions_.at(id), trigger}));
}

std::string Module::call(const prog::Callee& callee, Texts arguments, Body& body) {
  const ProcedureId id = callee.procedure;
  if (callee.owner == prog::Callee::Owner::Shared) return shared_call(id, arguments, body.out());
  const prog::Procedure& procedure = unit_.procedures[id];
  if (procedure.role == Role::Fire) return firing(id, arguments, body);
  if (!name_of(id).empty()) return call_of("*self", id, std::move(arguments));
  return fmt::format("{}(self, {})", entry(procedure.role == Role::Enter ? "enter" : "exit"),
                     states_[procedure.element]);
}

std::string Module::call_of(const std::string& self, ProcedureId id, Texts arguments) const {
  if (access_[id.index()] != Access::None) arguments.insert(arguments.begin(), address_of(self));
  return name_of(id) + "(" + joined(arguments) + ")";
}

Code Module::variable(const std::string& self, std::uint32_t index) const {
  return {member_text(self, members_[index]), types_.scalar_of(component_.variables[index].type)};
}

Code Module::is_in(const std::string& self, sys::StateId state) const {
  const std::optional<prog::Activity>& activity = component_.activity[state.index()];
  if (!activity) return {"true"};
  return binary(variable(self, activity->variable),
                "==", types_.constant(component_.variables[activity->variable].type, Value::integer(activity->value)),
                Scalar::Bool);
}

Code Module::read(const Expr& expr, Source& /*out*/) {
  if (expr.kind == Expr::Kind::Variable) return variable("*self", expr.index);
  return c::call(rooms_.at(sys::PortId(expr.index)), {"self", types_.id_of(sys::MessageId(expr.value.as_bits()))},
                 Scalar::Bool);
}

void Module::effect(const Statement& statement, Body& body) {
  Source& out = body.out();
  switch (statement.kind) {
  case Statement::Kind::Send: return send(statement, body);
  case Statement::Kind::Stop: return out.line("arche_timer_stop(&self->timers[{}]);", timers_[statement.timer.index()]);
  case Statement::Kind::Start:
    return out.line("arche_timer_start{}(&self->timers[{}], &self->clock, {});",
                    component_.timers[statement.timer].fires_last ? "_last" : "", timers_[statement.timer.index()],
                    body.expressions().delay(statement.operands[0]));
  default: {
    out.include("arche_math.h");
    const std::uint64_t last = statement.among[0].high.as_bits();
    const Code chosen{fmt::format("arche_min_u32({}(self, {}u), {}u)", branch_, last + 1, last), Scalar::U32};
    body.put_into(statement.operands[0], [&](Scalar type) { return passed(out, chosen, type).text; });
  }
  }
}

void Module::send(const Statement& statement, Body& body) {
  const Port& at = *port(statement.port, true);
  const prog::TypeId type = types_.model().of(statement.message);
  std::string argument;
  if (at.is_tagged) {
    const std::string whole = body.temporary(at.type, "out", "{0}");
    body.out().line("{}.id = {};", whole, types_.id_of(statement.message));
    body.store(at.fields_in(whole, statement.message), type, statement.operands[0]);
    argument = "&" + whole;
  } else {
    argument = body.address(statement.operands[0], type, false, "out");
  }
  body.out().mark(landmark(Element::Port, written_.ports[at.id].where));
  body.out().line("{}({});", at.function, joined({"self", argument}));
}

} // namespace archec::c
