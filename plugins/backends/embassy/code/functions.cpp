#include "code/functions.hpp"

namespace archec::embassy {

Functions::Functions(Project& project) : unit_(project.program.shared) {
  if (unit_.procedures.empty()) return;
  codegen::Identifiers names(is_reserved, project.items.all());
  for (const prog::Procedure& procedure : unit_.procedures)
    names_.push_back(names.add(identifier(procedure.name.substr(procedure.name.starts_with("fn ") ? 3 : 0))));
  Source out(project.items, "model/src/functions.rs", "The model's top-level functions. They keep no state.");
  for (const prog::ProcedureId id : unit_.procedures.ids()) write(out, project, id);
  file_ = out.finish();
}

void Functions::write(Source& out, Project& project, prog::ProcedureId id) {
  const prog::Procedure& procedure = unit_.procedures[id];
  const Source::From from(out, procedure.where);
  const codegen::Tidied code = shaped(project.types, procedure, *this);
  // A local would hide a function of its name.
  Body body(out, project, *this, code, names_);
  Texts parameters = body.parameters();
  if (procedure.role == prog::Procedure::Role::Function) {
    out.doc(project.system.functions[sys::FunctionId(procedure.element)].doc);
    out.mark({sys::Element::Kind::Function, procedure.where, {}, &procedure});
  }
  // Even if it cannot fail, so that its callers do not depend on what its ranges show.
  parameters.emplace_back("io: &impl Host");
  out.begin({names_[id.index()], parameters, project.types.name_of(procedure.result), "pub"});
  body.write();
  out.end();
}

std::string Functions::call(prog::ProcedureId id, Texts arguments, const std::string& host) const {
  arguments.push_back(host);
  return fmt::format("functions::{}({})", names_[id.index()], joined(arguments));
}

std::string Functions::call(const prog::Callee& callee, Texts arguments, Body& /*body*/) {
  const std::string from_outside = call(callee.procedure, std::move(arguments), "io");
  return from_outside.substr(from_outside.find("::") + 2);
}

} // namespace archec::embassy
