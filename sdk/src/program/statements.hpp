// Makes statements, and adds what they need to a unit.
#pragma once

#include "base/free_name.hpp"
#include "program/expressions.hpp"
#include "program/program.hpp"

namespace archec::prog {

Statement assign(Expr target, Expr value, Location where = {});
/// Gives it the value of that number.
Statement assign(const Expr& target, std::int64_t value);
Statement when(Expr condition, Block then, Block otherwise = {});
/// With no cases yet.
Statement switch_on(Expr value);
Block& add_case(Statement& choice, std::int64_t value, Block block = {});
Statement repeat(Expr counter, Expr first, Expr last, Block body);
Statement call(Callee callee, std::vector<Expr> arguments = {});
Statement call_into(Expr target, Callee callee, std::vector<Expr> arguments = {});
Statement leave();
Statement give(Expr result);
Statement start_timer(TimerId timer, Expr delay);
Statement start_timer(TimerId timer, Nanoseconds delay);
Statement stop_timer(TimerId timer);
Statement choose(Expr target, Choice choice, std::vector<Range> among);
Statement fail(Failure failure, Location where);
/// One of the kinds that take only a part.
Statement on_part(Statement::Kind kind, sys::PartId part);

void append(Block& block, Block more);
/// Adds `when`, or as little as a constant condition or an empty block leaves of it.
void append_when(Block& block, Expr condition, Block then, Block otherwise = {}, Location where = {});

/// Names are made unique with " #2" and so on.
struct Names : FreeNames {
  Names() : FreeNames(" #") {}
};

/// Adds to a unit, whose callees may be anywhere in the Program.
class UnitBuilder {
public:
  UnitBuilder(Types& types, Unit& unit, const Program* program = nullptr)
      : types_(types), unit_(unit), program_(program) {}

  Types& types() const { return types_; }
  const Unit& unit() const { return unit_; }

  Expr add_variable(Variable variable);
  TimerId add_timer(const std::string& name, Location where, bool fires_last = false);
  void set_expiry(TimerId timer, ProcedureId procedure) { unit_.timers[timer].expiry = procedure; }
  /// Once its body is complete.
  ProcedureId add(Procedure procedure);
  /// Whether calling it may change anything.
  bool has_effects(const Callee& callee) const;
  bool has_effects(const Block& block) const;

  Expr add_local(Procedure& procedure, std::string name, TypeId type) const;
  /// Before any other local.
  Expr add_parameter(Procedure& procedure, std::string name, TypeId type) const;

private:
  Types& types_;
  Unit& unit_;
  const Program* program_;
  Names variables_;
  Names timers_;
  Names procedures_;
};

} // namespace archec::prog
