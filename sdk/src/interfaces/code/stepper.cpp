// Steps and their statements.
#include "interfaces/code/stepper.hpp"

#include "interfaces/behaviour.hpp"
#include "program/scalars.hpp"

#include <fmt/core.h>

namespace archec::interfaces {

using prog::Statement;
using Kind = Statement::Kind;

Stepper::Stepper(const prog::Program& program, const prog::Component& component)
    : types_(program.types), component_(component), relevance_(program, component), offsets_{0} {
  for (std::uint32_t i = 0; i < component.variables.size(); ++i) {
    if (relevance_.has_variable(i)) prog::add_scalars(types_, component.variables[i].type, scalar_types_);
    offsets_.push_back(scalar_types_.size());
  }
}

Snapshot Stepper::initial() const {
  Scalars scalars;
  for (std::uint32_t i = 0; i < component_.variables.size(); ++i)
    if (relevance_.has_variable(i))
      add_constant(component_.variables[i].initial, component_.variables[i].type, scalars);
  Snapshot snapshot{.timers = std::vector<bool>(component_.timers.size())};
  for (const Scalar& scalar : scalars) snapshot.scalars.push_back(scalar.value);
  return snapshot;
}

void Stepper::restore(const Snapshot& snapshot) {
  spend(snapshot.scalars.size() + 10);
  memory_.clear();
  for (const Value& value : snapshot.scalars) {
    const prog::TypeId type = scalar_types_[memory_.size()];
    if (value.known())
      memory_.push_back({value});
    else
      memory_.push_back(types_.is_real(type) ? unknowns_.any_real() : unknowns_.any(types_.range_of(type)));
  }
  outcome_ = {.after = {.timers = snapshot.timers}};
  is_settling_ = false;
}

std::vector<Outcome> Stepper::outcomes_of(prog::ProcedureId step, const Snapshot& before) {
  const prog::Procedure& procedure = component_.procedures[step];
  std::vector<Outcome> outcomes;
  do {
    restore(before);
    Frame frame = frame_for(component_, procedure);
    if (procedure.parameters > 0 && relevance_.has_local(procedure, 0))
      std::ranges::transform(prog::scalars_of(types_, procedure.locals[0].type), frame.locals[0].begin(),
                             [&](prog::TypeId type) { return unknowns_.any(types_.range_of(type)); });
    run(procedure.body, frame);
    for (const Scalar& scalar : memory_) outcome_.after.scalars.push_back(unknowns_.value_of(scalar));
    if (!frame.result.empty()) outcome_.result = unknowns_.value_of(frame.result[0]);
    outcomes.push_back(std::move(outcome_));
  } while (unknowns_.another_run());
  return outcomes;
}

Stepper::Frame Stepper::frame_for(const prog::Unit& unit, const prog::Procedure& procedure) const {
  Frame frame{unit, procedure, std::vector<Scalars>(procedure.locals.size())};
  for (std::uint32_t i = 0; i < frame.locals.size(); ++i)
    if (relevance_.has_local(procedure, i))
      frame.locals[i].resize(types_.scalars_in(procedure.locals[i].type), {Value::integer(0)});
  return frame;
}

void Stepper::spend(std::size_t work) {
  constexpr std::size_t most_work = 30'000'000;
  work_ += work;
  if (work_ > most_work) throw TooLarge(fmt::format("the steps of `{}` can go too many ways", component_.name));
}

bool Stepper::run(const prog::Block& block, Frame& frame) {
  return std::ranges::all_of(block, [&](const Statement& each) { return !relevance_.has(each) || run(each, frame); });
}

bool Stepper::run(const Statement& statement, Frame& frame) {
  spend(1);
  const std::vector<prog::Expr>& operands = statement.operands;
  switch (statement.kind) {
  case Kind::If: return run(statement.blocks[holds(operands[0], frame) ? 0 : 1], frame);
  case Kind::Switch: return run_switch(statement, frame);
  case Kind::Repeat: return run_repeat(statement, frame);
  case Kind::Return:
    if (relevance_.has_result(frame.procedure)) frame.result = value(operands[0], frame);
    return false;
  case Kind::Assign: store(operands[0], value(operands[1], frame), frame); break;
  case Kind::Call: call(statement, frame); break;
  case Kind::Send: outcome_.sends.push_back(&statement); break;
  case Kind::Choose:
    store(operands[0], {unknowns_.any(statement.among[unknowns_.choose(statement.among.size())])}, frame);
    break;
  default: outcome_.after.timers[statement.timer.index()] = statement.kind == Kind::Start;
  }
  return true;
}

bool Stepper::run_switch(const Statement& statement, Frame& frame) {
  const Scalar chosen = value(statement.operands[0], frame)[0];
  for (std::size_t i = 0; i < statement.blocks.size(); ++i)
    if (unknowns_.compare(sys::Op::Equal, chosen, {statement.among[i].low})) return run(statement.blocks[i], frame);
  return true;
}

bool Stepper::run_repeat(const Statement& statement, Frame& frame) {
  const Scalar first = value(statement.operands[1], frame)[0];
  const Scalar last = value(statement.operands[2], frame)[0];
  eval::RunError overflow{};
  for (Scalar count{statement.operands[1].range.low};
       overflow == eval::RunError::None && unknowns_.compare(sys::Op::LessEqual, count, last);
       count.value = eval::apply(sys::Op::Add, count.value, Value::integer(1), overflow)) {
    spend(1);
    if (unknowns_.compare(sys::Op::Less, count, first)) continue;
    store(statement.operands[0], {count}, frame);
    if (!run(statement.blocks[0], frame)) return false;
  }
  return true;
}

void Stepper::call(const Statement& statement, Frame& frame) {
  const auto [unit, procedure] = relevance_.callee_of(frame.unit, statement);
  is_settling_ = is_settling_ || (&unit == &component_ && statement.callee.procedure == component_.settle);
  outcome_.was_taken = outcome_.was_taken || (takes_trigger(procedure) && !is_settling_);
  Frame inner = frame_for(unit, procedure);
  for (std::uint32_t i = 0; i < procedure.parameters; ++i)
    if (relevance_.has_local(procedure, i)) inner.locals[i] = value(statement.operands[i], frame);
  run(procedure.body, inner);
  if (statement.has_result && relevance_.has_place(frame.procedure, statement.operands.back()))
    store(statement.operands.back(), inner.result, frame);
}

} // namespace archec::interfaces
