// The procedures of one unit as C functions. Only those that something needs are written.
#pragma once

#include "code/body.hpp"

#include "codegen/procedures.hpp"

namespace archec::c {

class Functions;

class UnitCode : public Scope, protected codegen::Procedures {
public:
  const std::string& name_of(prog::ProcedureId id) const { return names_[id.index()]; }
  const prog::Procedure& procedure_of(const prog::Callee& callee) const override;

protected:
  /// `functions` is null for those themselves.
  UnitCode(Project& project, const prog::Unit& unit, Functions* functions);

  /// `head` has all but its result and the procedure's own parameters. Gives it with those.
  Signature write_function(Source& out, prog::ProcedureId id, Signature head);
  /// Gives each of its variables its first value.
  prog::Block first_values() const { return codegen::first_values(project_.program.types, unit_); }
  /// A call of a top-level function.
  std::string shared_call(prog::ProcedureId id, const Texts& arguments, Source& out);

  Project& project_;
  const prog::Unit& unit_;
  Functions* functions_;
  Texts names_;
};

/// The model's top-level functions. The Program gets no more of them once this is made.
class Functions final : public UnitCode {
public:
  enum class Kind : std::uint8_t { Originals, Copies };

  explicit Functions(Project& project, Kind kind = Kind::Originals);

  std::string call_from_outside(prog::ProcedureId id, const Texts& arguments, Source& out);
  /// Once all else is written; nothing if none was called.
  std::vector<GeneratedFile> files();

  Code read(const prog::Expr& expr, Source& out) override;
  std::string call(const prog::Callee& callee, Texts arguments, Body& body) override;
  void effect(const prog::Statement& statement, Body& body) override;

private:
  std::string file(const char* ending) const {
    return (kind_ == Kind::Copies ? "arche_copied_functions" : "arche_functions") + std::string(ending);
  }

  Kind kind_;
  std::set<prog::ProcedureId> public_;
};

} // namespace archec::c
