#include "code/unit.hpp"

namespace archec::c {

using Owner = prog::Callee::Owner;

UnitCode::UnitCode(Project& project, const prog::Unit& unit, Functions* functions)
    : Procedures(unit,
                 [this](const prog::Procedure& procedure) { return shaped(project_.program.types, procedure, *this); }),
      project_(project), unit_(unit), functions_(functions), names_(unit.procedures.size()) {}

const prog::Procedure& UnitCode::procedure_of(const prog::Callee& callee) const {
  return (callee.owner == Owner::Shared ? project_.program.shared : unit_).procedures[callee.procedure];
}

Signature UnitCode::write_function(Source& out, prog::ProcedureId id, Signature head) {
  const codegen::Tidied& code = code_of(id);
  const Source::From from(out, code.procedure.where);
  Body body(out, project_, *this, code, names_of(head.parameters));
  head.result = project_.types.name_of(code.procedure.result);
  std::ranges::move(body.parameters(), std::back_inserter(head.parameters));
  out.begin(head);
  body.write();
  out.end();
  return head;
}

std::string UnitCode::shared_call(prog::ProcedureId id, const Texts& arguments, Source& out) {
  return functions_->call_from_outside(id, arguments, out);
}

Functions::Functions(Project& project, Kind kind) : UnitCode(project, project.program.shared, nullptr), kind_(kind) {
  for (const prog::ProcedureId id : unit_.procedures.ids())
    names_[id.index()] = project.names.add((kind == Kind::Copies ? "arche_copied_" : "arche_fn_") +
                                           codegen::snake_case(unit_.procedures[id].name));
}

std::string Functions::call_from_outside(prog::ProcedureId id, const Texts& arguments, Source& out) {
  out.include(file(".h"));
  public_.insert(id);
  need(id);
  return name_of(id) + "(" + joined(arguments) + ")";
}

std::vector<GeneratedFile> Functions::files() {
  if (public_.empty()) return {};
  const std::string about = "The model's top-level functions. They keep no state, and anything may call them.";
  Source declarations(file(".h"), about);
  Source definitions(file(".c"), about);
  declarations.include(Types::header);
  definitions.include(file(".h"));
  for (const prog::ProcedureId id : unit_.procedures.ids()) {
    if (!is_needed(id)) continue;
    const prog::Procedure& procedure = unit_.procedures[id];
    const bool is_written = procedure.role == prog::Procedure::Role::Function;
    const std::string doc = is_written ? project_.system.functions[sys::FunctionId(procedure.element)].doc : "";
    definitions.comment(doc);
    if (is_written && kind_ == Kind::Originals)
      definitions.mark({sys::Element::Kind::Function, procedure.where, {}, &procedure});
    const Signature head = write_function(definitions, id, {.name = name_of(id), .is_static = !public_.contains(id)});
    if (!head.is_static) declarations.declare(head, doc);
  }
  return {declarations.finish(), definitions.finish()};
}

Code Functions::read(const prog::Expr& /*expr*/, Source& /*out*/) {
  throw std::logic_error("a top-level function reads a variable");
}

std::string Functions::call(const prog::Callee& callee, Texts arguments, Body& /*body*/) {
  return name_of(callee.procedure) + "(" + joined(arguments) + ")";
}

void Functions::effect(const prog::Statement& /*statement*/, Body& /*body*/) {
  throw std::logic_error("a top-level function has an effect");
}

} // namespace archec::c
