// The readers of formulas as C functions, and the gates that they feed as tables.
#pragma once

#include "monitors/seen.hpp"

#include "codegen/watch.hpp"

namespace archec::c {

/// `{.a = 1, .b = 2}`, less the members whose value is empty, "false" or "0u".
std::string designated(const std::vector<std::pair<const char*, std::string>>& members);
inline std::string truth_text(bool truth) { return truth ? "true" : "false"; }
/// A duration, or ARCHE_NEVER.
std::string limit_text(Nanoseconds limit);

class ReaderCode final : public UnitCode {
public:
  /// Gives the call of a procedure of a case's driver.
  using Asking = std::function<std::string(prog::ProcedureId)>;

  /// Its functions' names start with `prefix`. A case's readers need its `driver`.
  ReaderCode(Project& project, Functions& functions, const codegen::Readers& readers, const Seen& seen,
             const std::string& prefix, const prog::Unit* driver = nullptr, Asking ask = {});

  void write_all(Source& out);
  const std::string& function(std::size_t reader) const { return name_of(readers_[reader].procedure); }
  /// Declares its gates under that name, and gives the initializer of an `arche_circuit_t`.
  std::string write_circuit(Source& out, const codegen::Circuit& circuit, const std::string& name) const;

  Code read(const prog::Expr& expr, Source& out) override;
  const prog::Procedure& procedure_of(const prog::Callee& callee) const override;
  std::string call(const prog::Callee& callee, Texts arguments, Body& body) override;
  void effect(const prog::Statement& statement, Body& body) override;

private:
  std::string gate_text(const codegen::Gate& gate) const;
  Code kept(const prog::Expr& captured, Source& out) const;

  const codegen::Readers& readers_;
  const Seen& seen_;
  const prog::Unit* driver_;
  Asking ask_;
  const codegen::Readers::Reader* present_ = nullptr; ///< The one that is being written.
};

} // namespace archec::c
