#include "codegen/components.hpp"

#include "base/words.hpp"
#include "codegen/ways.hpp"

namespace archec::codegen {
namespace {

using prog::Expr;
using prog::ProcedureId;
using prog::Statement;
using Role = prog::Procedure::Role;

Access access_of(const Statement& statement, std::span<const Access> of_callees) {
  const Expr* target = target_of(statement);
  if (statement.timer || (target != nullptr && whole_of(*target).kind == Expr::Kind::Variable)) return Access::Writes;
  const auto is_own = [](const Expr& expr) {
    return expr.kind == Expr::Kind::Variable || expr.kind == Expr::Kind::HasRoom;
  };
  const bool reads =
      statement.kind == Statement::Kind::Send || statement.kind == Statement::Kind::Choose ||
      std::ranges::any_of(statement.operands, [&](const Expr& operand) { return contains(operand, is_own); });
  const bool calls_own = statement.kind == Statement::Kind::Call && statement.callee.owner == prog::Callee::Owner::Own;
  return std::max(reads ? Access::Reads : Access::None,
                  calls_own ? of_callees[statement.callee.procedure.index()] : Access::None);
}

} // namespace

std::set<ProcedureId> steps_of(const prog::Component& component) {
  std::set<ProcedureId> steps{component.start};
  for (const prog::Reaction& reaction : component.reactions) steps.insert(reaction.step);
  for (const prog::Timer& timer : component.timers) steps.insert(timer.expiry);
  for (const prog::Transition& transition : component.transitions)
    if (transition.attempt) steps.insert(transition.attempt);
  return steps;
}

std::set<ProcedureId> need_all(Procedures& procedures, const prog::Component& component) {
  for (const ProcedureId id : steps_of(component)) procedures.need(id);
  std::set<ProcedureId> outer;
  // The last come first, so that one that another calls is known to be called.
  for (std::size_t i = component.procedures.size(); i-- > 0;) {
    const ProcedureId id(i);
    const Role role = component.procedures[id].role;
    if (role == Role::Function && !procedures.is_needed(id)) outer.insert(id);
    if (role == Role::Function || role == Role::Extern) procedures.need(id);
  }
  return outer;
}

std::vector<Access> survey_access(Procedures& procedures, const prog::Component& component) {
  std::vector<Access> all(component.procedures.size(), Access::None);
  for (const ProcedureId id : component.procedures.ids()) {
    if (!procedures.is_needed(id)) continue;
    const Role role = component.procedures[id].role;
    Access& access = all[id.index()];
    if (role == Role::Extern || role == Role::Words)
      access = Access::Reads;
    else if (role == Role::Enter || role == Role::Exit || role == Role::Fire)
      access = Access::Writes;
    else
      for_each_statement(procedures.code_of(id).procedure.body,
                         [&](const Statement& statement) { access = std::max(access, access_of(statement, all)); });
  }
  return all;
}

std::vector<sys::MessageId> sendable_at(const prog::Program& program, const prog::Component& component,
                                        sys::PortId port) {
  const sys::Port& written = program.system.components[component.element].ports[port];
  std::vector<sys::MessageId> sent = sent_at(component, port);
  return sent.empty() || written.takes_any() ? sent : prog::messages_at(program.system, written, true);
}

std::string parameters_text(const prog::Program& program, const prog::Component& component) {
  std::vector<std::string> all;
  for (const sys::Variable& parameter : program.system.components[component.element].parameters)
    all.push_back(parameter.name + " = " + program.types.text_of(parameter.type, parameter.initial));
  return all.empty() ? "" : ", with " + listed(all);
}

prog::TimerId stale_timer_of(const prog::Component& component, const sys::Port& port) {
  for (const prog::TimerId id : component.timers.ids())
    if (component.timers[id].fires_last && component.timers[id].where == port.where) return id;
  return {};
}

} // namespace archec::codegen
