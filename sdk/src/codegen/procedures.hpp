// A unit's procedures, made ready to be written in any language.
#pragma once

#include "codegen/tidying.hpp"

#include <set>

namespace archec::codegen {

/// Gives each of the unit's variables its first value.
prog::Block first_values(const prog::Types& types, const prog::Unit& unit);
/// For the body of a function that the user supplies: has each choice give its lowest value, as in the simulator.
prog::Block with_lowest_choices(const prog::Types& types, prog::Block body);

/// All that the target language can hold in a place of that type, which is an integer, a duration or an enum.
using Held = std::function<Range(const sys::Type&)>;
/// Gives each scalar in the place a value that its type has, if it can hold others; that is a run-time error.
prog::Block checks_of(const prog::Types& types, const prog::Expr& place, Location where, const Held& held);
/// With those checks of the result of each call of an `extern` function.
prog::Block with_checks(const prog::Types& types, prog::Block block, const FindCallee& find, const Held& held);

/// Only those that something needs are to be written.
class Procedures {
public:
  /// Makes a procedure what the target language wants. It is called once for each, when that is first asked for.
  using Shape = std::function<Tidied(const prog::Procedure&)>;

  Procedures(const prog::Unit& unit, Shape shape) : of_(unit), shape_(std::move(shape)) {}

  const Tidied& code_of(prog::ProcedureId id);
  /// With all that it calls in this unit.
  void need(prog::ProcedureId id);
  bool is_needed(prog::ProcedureId id) const { return needed_.contains(id); }
  /// Those of this unit that it calls itself.
  std::vector<prog::ProcedureId> callees_of(prog::ProcedureId id);

private:
  const prog::Unit& of_;
  Shape shape_;
  std::map<prog::ProcedureId, Tidied> code_;
  std::set<prog::ProcedureId> needed_;
};

} // namespace archec::codegen
