// What a component has, and what each piece is called.
#include "library/component.hpp"

#include "codegen/hooks.hpp"

namespace archec::embassy {
namespace {

using codegen::snake_case;
using prog::Expr;
using prog::ProcedureId;
using prog::Statement;
using Role = prog::Procedure::Role;

bool awaits(const prog::Procedure& task) {
  bool found = false;
  prog::for_each_statement(task.body,
                           [&](const Statement& each) { found = found || each.kind == Statement::Kind::Start; });
  return found;
}

} // namespace

Component::Component(Project& project, const Functions& functions, const prog::Component& component)
    : project_(project), types_(project.types), functions_(functions), component_(component),
      written_(project.system.components[component.element]),
      module_(project.items.add_module(codegen::name_of(project.system, component.element), "model::components")),
      type_(
          project.items.add_type(codegen::name_of(project.system, component.element), "model::components::" + module_)),
      items_(is_reserved, project.items.all()), methods_(is_keyword), supplied_(is_keyword),
      procedures_(component, [this](const prog::Procedure& procedure) { return shaped(types_, procedure, *this); }),
      names_(component.procedures.size()), needs_(component.procedures.size()) {
  for (const char* own : {"start", "timeout", "tick", "next_due", "catch_up", "clone", "new", "default", "drop"})
    methods_.add(own);
  for (const char* own : {"fail", "print", "timer_started"}) supplied_.add(own);
  name_ports();
  name_variables();
  name_procedures();
  find_hooks();
  // A call says only what its callee takes, and that is known once the callee has been written.
  Source rehearsal(project.items, "", "");
  write_methods(rehearsal);
}

void Component::name_ports() {
  for (const sys::PortId id : written_.ports.ids()) {
    const sys::Port& port = written_.ports[id];

    add_port(id, false, prog::messages_at(project_.system, port, false));
    add_port(id, true, codegen::sendable_at(project_.program, component_, id));
    if (port.input && port.stale_after) deadlines_[id] = methods_.add("on_deadline_" + snake_case(port.name));
  }
}

void Component::add_port(sys::PortId id, bool sending, std::vector<sys::MessageId> messages) {
  if (messages.empty()) return;
  const std::string stem = snake_case(written_.ports[id].name);
  Port& port = ports_.emplace_back(Port{&types_, id, sending, std::move(messages)});
  port.is_enum = written_.ports[id].takes_any() || port.messages.size() > 1;
  port.type = port.is_enum ? module_ + "::" + project_.items.add_inner_type(stem + (sending ? " out" : " in"), items_)
                           : types_.name_of(port.messages[0]);
  port.function = sending ? supplied_.add("send_" + stem) : methods_.add("receive_" + stem);
}

void Component::name_variables() {
  codegen::Identifiers fields(is_keyword);
  fields.add("clock");
  for (const prog::Variable& variable : component_.variables) {
    const bool is_shown = variable.role == prog::Variable::Role::Model ||
                          (variable.role == prog::Variable::Role::State && types_.is_made_by_lowering(variable.type));
    fields_.push_back(fields.add(identifier(variable.name)));
    getters_.push_back(is_shown ? methods_.add(fields_.back()) : "");
    types_.adopt(variable.type, module_, items_);
  }
  for (const prog::Procedure& procedure : component_.procedures) {
    types_.adopt(procedure.result, module_, items_);
    for (const sys::Local& local : procedure.locals) types_.adopt(local.type, module_, items_);
  }

  for (const prog::Timer& timer : component_.timers)
    timers_.push_back(items_.add("TIMER_" + constant_case(timer.name)));
}

bool Component::is_users(ProcedureId id) const { return codegen::is_hook(component_.procedures[id]); }

ProcedureId Component::resolved(ProcedureId step) {
  const prog::Procedure& procedure = procedures_.code_of(step).procedure;
  if (procedure.body.size() != 1) return procedure.body.empty() ? ProcedureId() : step;
  const Statement& only = procedure.body[0];
  if (only.kind != Statement::Kind::Call || only.callee.owner != prog::Callee::Owner::Own) return step;
  const prog::Procedure& callee = procedure_of(only.callee);
  const bool hands_on =
      callee.result == sys::types::nothing && std::ranges::all_of(only.operands, [&](const Expr& given) {
        return given.kind == Expr::Kind::Local && given.type == callee.locals[0].type;
      });
  return hands_on && callee.parameters <= 1 ? only.callee.procedure : step;
}

void Component::name_procedures() {
  for (const ProcedureId id : codegen::need_all(procedures_, component_)) outer_[id];
  for (const prog::Transition& transition : component_.transitions)
    if (transition.attempt) attempts_.insert(transition.attempt);
  std::set<ProcedureId> inlined = codegen::steps_of(component_);
  inlined.erase(resolved(component_.start));
  for (const prog::Timer& timer : component_.timers) inlined.erase(resolved(timer.expiry));
  for (const prog::Reaction& reaction : component_.reactions)
    if (const Port* at = port(reaction.port, false); at != nullptr && at->is_enum)
      inlined.erase(resolved(reaction.step));
  // What users call gets its name first.
  for (const bool is_public : {true, false})
    for (const ProcedureId id : component_.procedures.ids())
      if (procedures_.is_needed(id) && is_public == (outer_.contains(id) || attempts_.contains(id) || is_users(id)) &&
          (is_public || !inlined.contains(id)))
        name_procedure(id);
}

void Component::name_procedure(ProcedureId id) {
  const prog::Procedure& procedure = component_.procedures[id];
  const std::string words = identifier(procedure.name.substr(procedure.name.starts_with("fn ") ? 3 : 0));
  if (outer_.contains(id)) outer_[id] = methods_.add(words);
  if (is_users(id))
    names_[id.index()] = supplied_.add(words);
  else
    names_[id.index()] =
        methods_.add(id == component_.start ? "take_first_step" : (outer_.contains(id) ? "do_" : "") + words);
}

void Component::find_effects(const Statement& statement) {
  for (const Expr& operand : statement.operands)
    contains(operand, [&](const Expr& expr) {
      for (Port& port : ports_)
        if (expr.kind == Expr::Kind::HasRoom && port.sending && port.id.index() == expr.index && port.has_room.empty())
          port.has_room = supplied_.add("has_room_" + snake_case(written_.ports[port.id].name));
      return false;
    });
  if (!codegen::chooses_branch(statement) || !branch_.empty()) return;
  branch_ = supplied_.add("choose_branch");
  hooks_.push_back({{branch_, {"&mut self", "count: u32"}, "u32"}, codegen::about_branch_hook});
}

void Component::find_hooks() {
  for (const ProcedureId id : component_.procedures.ids()) {
    if (!procedures_.is_needed(id)) continue;
    const codegen::Tidied& code = procedures_.code_of(id);
    for_each_statement(code.procedure.body, [&](const Statement& statement) { find_effects(statement); });
    if (!is_users(id)) continue;
    Source scratch(project_.items, "", "");
    Signature head{name_of(id), Body(scratch, project_, *this, code).parameters(),
                   types_.name_of(code.procedure.result)};
    head.parameters.insert(head.parameters.begin(), "&mut self");
    hooks_.push_back({std::move(head), codegen::about_hook(written_, code.procedure), id});
  }
}

std::string Component::doc_of(ProcedureId id) const {
  const prog::Procedure& procedure = component_.procedures[id];
  if (procedure.role == Role::Function) return written_.functions[sys::FunctionId(procedure.element)].doc;
  if (procedure.role == Role::Task && awaits(procedure))
    return "Goes on with the task until its next `await`. Each arm is a stretch of its code, from one `await` or turn "
           "of a loop to the next. No step takes all the rounds of the `for`, which only bounds it.";
  if (procedure.role != Role::Fire) return "";

  const prog::Transition& transition = component_.transitions[procedure.element];
  return joined(
      {"`" + transition.name + "`", transition.element ? written_.machine.transitions[transition.element].doc : ""},
      "\n\n");
}

const Port* Component::port(sys::PortId id, bool sending) const {
  const auto found =
      std::ranges::find_if(ports_, [&](const Port& each) { return each.id == id && each.sending == sending; });
  return found != ports_.end() ? &*found : nullptr;
}

Components::Components(Project& project, const Functions& functions) : system_(project.system) {
  for (const std::optional<prog::Component>& component : project.program.components)
    if (component) components_[component->element] = std::make_unique<Component>(project, functions, *component);
}

} // namespace archec::embassy
