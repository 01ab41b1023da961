// The model's top-level functions: `model/src/functions.rs`.
#pragma once

#include "code/body.hpp"

namespace archec::embassy {

class Functions final : private ScopeOfNothing {
public:
  /// Writes them all. The Program gets no more of them once this is made.
  explicit Functions(Project& project);

  /// From any other file.
  std::string call(prog::ProcedureId id, Texts arguments, const std::string& host) const;

  /// Nothing if the model calls none.
  const std::optional<GeneratedFile>& file() const { return file_; }

private:
  const prog::Procedure& procedure_of(const prog::Callee& callee) const override {
    return unit_.procedures[callee.procedure];
  }
  std::string call(const prog::Callee& callee, Texts arguments, Body& body) override;

  void write(Source& out, Project& project, prog::ProcedureId id);

  const prog::Unit& unit_;
  Texts names_;

  std::optional<GeneratedFile> file_;
};

} // namespace archec::embassy
