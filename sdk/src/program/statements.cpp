#include "program/statements.hpp"

#include <fmt/core.h>

namespace archec::prog {
namespace {

using Kind = Statement::Kind;

template <class... Operands>
Statement with_operands(Kind kind, Operands... operands) {
  Statement statement{.kind = kind};
  (statement.operands.push_back(std::move(operands)), ...);
  return statement;
}

bool is_local(const Expr& place) {
  return place.operands.empty() ? place.kind == Expr::Kind::Local : is_local(place.operands[0]);
}

} // namespace

Statement assign(Expr target, Expr value, Location where) {
  Statement statement = with_operands(Kind::Assign, std::move(target), std::move(value));
  statement.where = where;
  return statement;
}

Statement assign(const Expr& target, std::int64_t value) { return assign(target, number(value, target.type)); }

Statement when(Expr condition, Block then, Block otherwise) {
  Statement statement = with_operands(Kind::If, std::move(condition));
  statement.blocks.push_back(std::move(then));
  statement.blocks.push_back(std::move(otherwise));
  return statement;
}

Statement switch_on(Expr value) { return with_operands(Kind::Switch, std::move(value)); }

Block& add_case(Statement& choice, std::int64_t value, Block block) {
  choice.among.push_back({Value::integer(value), Value::integer(value)});
  return choice.blocks.emplace_back(std::move(block));
}

Statement repeat(Expr counter, Expr first, Expr last, Block body) {
  Statement statement = with_operands(Kind::Repeat, std::move(counter), std::move(first), std::move(last));
  statement.blocks.push_back(std::move(body));
  return statement;
}

Statement call(Callee callee, std::vector<Expr> arguments) {
  return {.kind = Kind::Call, .operands = std::move(arguments), .callee = callee};
}

Statement call_into(Expr target, Callee callee, std::vector<Expr> arguments) {
  arguments.push_back(std::move(target));
  return {.kind = Kind::Call, .has_result = true, .operands = std::move(arguments), .callee = callee};
}

Statement leave() { return {.kind = Kind::Return}; }
Statement give(Expr result) { return with_operands(Kind::Return, std::move(result)); }

Statement start_timer(TimerId timer, Expr delay) {
  Statement statement = with_operands(Kind::Start, std::move(delay));
  statement.timer = timer;
  return statement;
}

Statement start_timer(TimerId timer, Nanoseconds delay) {
  return start_timer(timer, number(delay, sys::types::duration));
}

Statement stop_timer(TimerId timer) { return {.kind = Kind::Stop, .timer = timer}; }

Statement choose(Expr target, Choice choice, std::vector<Range> among) {
  Statement statement = with_operands(Kind::Choose, std::move(target));
  statement.choice = choice;
  statement.among = std::move(among);
  return statement;
}

Statement fail(Failure failure, Location where) { return {.kind = Kind::Fail, .failure = failure, .where = where}; }
Statement on_part(Kind kind, sys::PartId part) { return {.kind = kind, .part = part}; }

void append(Block& block, Block more) { std::ranges::move(more, std::back_inserter(block)); }

void append_when(Block& block, Expr condition, Block then, Block otherwise, Location where) {
  if (condition.is_constant())
    append(block, std::move(condition.value.is_true() ? then : otherwise));
  else if (!then.empty() || !otherwise.empty() || contains(condition, std::mem_fn(&Expr::may_fail)))
    block.emplace_back(when(std::move(condition), std::move(then), std::move(otherwise))).where = where;
}

Expr UnitBuilder::add_variable(Variable variable) {
  variable.name = variables_.unique(variable.name);
  unit_.variables.push_back(std::move(variable));
  return prog::variable(types_, unit_, unit_.variables.size() - 1);
}

TimerId UnitBuilder::add_timer(const std::string& name, Location where, bool fires_last) {
  return unit_.timers.add({timers_.unique(name), where, fires_last});
}

ProcedureId UnitBuilder::add(Procedure procedure) {
  procedure.name = procedures_.unique(procedure.name);
  procedure.has_effects = has_effects(procedure.body);
  return unit_.procedures.add(std::move(procedure));
}

bool UnitBuilder::has_effects(const Callee& callee) const {
  switch (callee.owner) {
  case Callee::Owner::Own: return unit_.procedures[callee.procedure].has_effects;
  case Callee::Owner::Part:
    return program_->component_of(sys::PartId(callee.index)).procedures[callee.procedure].has_effects;
  default: return callee.owner == Callee::Owner::Fault;
  }
}

bool UnitBuilder::has_effects(const Block& block) const {
  bool found = false;
  for_each_statement(block, [&](const Statement& statement) {
    switch (statement.kind) {
    case Kind::Assign:
    case Kind::Choose:
    case Kind::Repeat: found = found || !is_local(statement.operands[0]); break;
    case Kind::Call:
      found = found || has_effects(statement.callee) || (statement.has_result && !is_local(statement.operands.back()));
      break;
    case Kind::If:
    case Kind::Switch:
    case Kind::Return:
    case Kind::Fail: break;
    default: found = true;
    }
  });
  return found;
}

Expr UnitBuilder::add_local(Procedure& procedure, std::string name, TypeId type) const {
  procedure.locals.push_back({std::move(name), type});
  return local(types_, procedure, procedure.locals.size() - 1);
}

Expr UnitBuilder::add_parameter(Procedure& procedure, std::string name, TypeId type) const {
  ++procedure.parameters;
  return add_local(procedure, std::move(name), type);
}

} // namespace archec::prog
