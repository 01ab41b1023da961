// The expressions of formulas, as procedures. A value that a run has not shown is unknown, so each ends by telling
// whether it has a result as well as that result.
#pragma once

#include "lower/script.hpp"
#include "program/statements.hpp"

#include <set>

namespace archec::codegen {

class Readers {
public:
  struct Reader {
    prog::ProcedureId procedure;
    std::string text; ///< In the model's words.
    std::set<sys::ObservableId> reads;
    bool may_fail = false;
  };

  /// If it `sees_parts`, as a test does, their states and variables are never unknown. Refusals name the `language`.
  Readers(prog::Program& program, bool sees_parts, std::string language)
      : program_(program), builder_(program.types, unit_, &program), sees_parts_(sees_parts),
        language_(std::move(language)) {}
  Readers(const Readers&) = delete;
  Readers& operator=(const Readers&) = delete;

  // Each gives a reader's number, and throws lower::Refusal at what no code of fixed size can read.
  /// Of a scalar. `captures` are its property's.
  std::size_t add(const sys::Expr& expr, std::string text, std::span<const sys::Expr> captures = {});
  /// Of a formula that is timeless. The script makes its calls.
  std::size_t add(const sys::Formula& formula, const lower::Script& script);
  /// For a rig's actions, which read it themselves.
  void observe(sys::ObservableId id);

  const std::string& language() const { return language_; }
  const prog::Unit& unit() const { return unit_; }
  const Reader& operator[](std::size_t number) const { return readers_[number]; }
  std::size_t size() const { return readers_.size(); }
  /// Forgets all from that one on.
  void drop_from(std::size_t number) { readers_.resize(number); }
  /// All that is read by now.
  std::set<sys::ObservableId> observed() const;
  prog::TypeId type_of(sys::ObservableId id) const;
  bool may_be_unknown(sys::ObservableId id) const;

private:
  class Lowering;

  prog::Program& program_;
  prog::Unit unit_;
  prog::UnitBuilder builder_;
  bool sees_parts_;
  std::string language_;
  std::vector<Reader> readers_;
  std::set<sys::ObservableId> by_actions_;
};

} // namespace archec::codegen
