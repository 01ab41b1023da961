// The readers of formulas as Rust functions.
#pragma once

#include "monitors/seen.hpp"

namespace archec::embassy {

/// What readers may use, beside `seen: &Seen`, `now: Time` and `kept: Kept`.
struct Surroundings {
  Texts parameters{"io: &monitor::Hush"};
  std::string host = "io"; ///< The `&impl Host` that hears of their errors.
  // Only for a case's readers:
  const prog::Unit* driver = nullptr;
  std::function<std::string(prog::ProcedureId)> ask; ///< Gives the call of one of its procedures.
  std::string seen_by_now; ///< In place of `seen`, in a reader that makes a call which changes what there is to see.
};

class ReaderCode final : private Scope {
public:
  /// Its functions are `read_0` and so on, so a module can have only one set.
  ReaderCode(Project& project, const Functions& functions, const codegen::Readers& readers, const Seen& seen,
             Surroundings surroundings = {})
      : project_(project), functions_(functions), readers_(readers), seen_(seen),
        surroundings_(std::move(surroundings)) {}

  /// Each takes only what it uses, and gives a `monitor::Reading`.
  void write_all(Source& out);
  // Once they are written, where all that they may use is at hand, and `seen` is the `&Seen`:
  std::string call_of(std::size_t reader, const std::string& seen = "seen") const;
  /// An expression that calls the one whose number is `reader`.
  void write_dispatch(Source& out, const std::string& seen = "seen") const;

private:
  Code read(const prog::Expr& expr) override;
  std::string host() const override { return surroundings_.host; }
  const prog::Procedure& procedure_of(const prog::Callee& callee) const override;
  std::string call(const prog::Callee& callee, Texts arguments, Body& body) override;
  void effect(const prog::Statement& statement, Body& body) override;

  void write(Source& out, std::size_t reader);
  Code kept(const prog::Expr& captured) const;
  std::string what_brings_it() const;

  Project& project_;
  const Functions& functions_;
  const codegen::Readers& readers_;
  const Seen& seen_;
  Surroundings surroundings_;
  std::vector<Texts> arguments_;
  const codegen::Readers::Reader* present_ = nullptr; ///< The one that is being written.
  std::string present_seen_;                          ///< Its `Seen`.
};

} // namespace archec::embassy
