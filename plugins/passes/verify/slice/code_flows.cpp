// The flows through statements.
#include "slice/code_flows.hpp"

namespace archec::verify {
namespace {

using prog::Statement;
using Kind = Statement::Kind;

/// Up to here, each call of a procedure without effects gets flows of its own, so that callers do not mix.
constexpr std::size_t most_nodes_for_copies = 500'000;

} // namespace

CodeFlows::CodeFlows(Flows& flows) : flows_(flows), stage_(flows.stage()), types_(stage_.program.types) {
  for (const engine::Crossing& each : stage_.image.crossings) crossings_[{each.at, each.message}] = &each;
}

CodeFlows::Owner CodeFlows::owner_of(const prog::Fault& fault) const {
  return {&*std::ranges::find(stage_.image.faults, &fault, &engine::Instance::unit), {}, &fault};
}

const engine::Crossing& CodeFlows::crossing(const prog::Gate& gate, sys::MessageId message) const {
  return *crossings_.at({gate, message});
}

const CodeFlows::Frame& CodeFlows::frame(const Owner& owner, const prog::Unit& unit, prog::ProcedureId id) {
  const prog::Procedure& procedure = unit.procedures[id];
  const Frame*& known = known_[{owner.instance, &unit, id}];
  const bool is_function = !procedure.has_effects && procedure.result != sys::types::nothing;
  if (known != nullptr && (!is_function || flows_.size() > most_nodes_for_copies)) return *known;

  Frame& made = frames_.emplace_back(
      Frame{owner, &unit, flows_.add_nodes(), flows_.add_nodes(types_.scalars_in(procedure.result))});
  known = &made;
  for (const sys::Local& local : procedure.locals)
    made.locals.push_back(flows_.add_nodes(types_.scalars_in(local.type)));
  if (owner.part && &unit == owner.instance->unit && !is_function) flows_.runs_[{owner.part, id}] = made.runs;
  block(procedure.body, made, flows_.add_nodes());
  return made;
}

Node CodeFlows::joined(Node a, Node b) {
  if (a == none || b == none) return std::min(a, b);
  const Node both = flows_.add_nodes();
  flows_.add(a, both);
  flows_.add(b, both);
  return both;
}

void CodeFlows::effect(const Context& at, Node on, Flow::Kind kind) {
  flows_.add(at.conditions, on);
  flows_.add(at.frame.runs, on, kind);
}

Node CodeFlows::block(const prog::Block& block, const Frame& frame, Node conditions) {
  Node returns = none;
  for (const Statement& each : block) {
    const Node left = statement(each, {frame, conditions});
    conditions = joined(conditions, left);
    returns = joined(returns, left);
  }
  return returns;
}

Node CodeFlows::statement(const Statement& statement, const Context& at) {
  switch (statement.kind) {
  case Kind::If:
  case Kind::Switch: return branch(statement, at);
  case Kind::Repeat: return loop(statement, at);
  case Kind::Return: return give(statement, at);
  case Kind::Assign: write(statement.operands[0], read(statement.operands[1], at), at); break;
  case Kind::Call: call(statement, at); break;
  case Kind::Send:
  case Kind::Input:
  case Kind::Pass: pass(statement, at); break;
  case Kind::Start:
  case Kind::Stop: set_timer(statement, at); break;
  case Kind::Choose: choose(statement, at); break;
  case Kind::Fail: may_fail(at, at.conditions); break;
  case Kind::Print:
  case Kind::Discard:
    for (const prog::Expr& operand : statement.operands) read(operand, at);
    break;
  default: act_on_parts(statement, at);
  }
  return none;
}

Node CodeFlows::branch(const Statement& statement, const Context& at) {
  const Node inside = joined(at.conditions, read(statement.operands[0], at)[0]);
  deciders_[at.frame.owner.part].push_back(inside);
  Node returns = none;
  for (const prog::Block& each : statement.blocks) returns = joined(returns, block(each, at.frame, inside));
  return returns;
}

Node CodeFlows::loop(const Statement& statement, const Context& at) {
  const Node inside =
      joined(at.conditions, joined(read(statement.operands[1], at)[0], read(statement.operands[2], at)[0]));
  deciders_[at.frame.owner.part].push_back(inside);
  write(statement.operands[0], {inside}, at);
  const Node returns = block(statement.blocks[0], at.frame, inside);
  // Whether one pass returns decides whether the next is made.
  if (returns != none) flows_.add(returns, inside);
  return returns;
}

Node CodeFlows::give(const Statement& statement, const Context& at) {
  if (statement.operands.empty()) return at.conditions;
  for (Node to = at.frame.result; const Node scalar : read(statement.operands[0], at)) {
    flows_.add(scalar, to, Flow::Kind::Copy);
    flows_.add(at.conditions, to++);
  }
  return at.conditions;
}

void CodeFlows::call(const Statement& statement, const Context& at) {
  using Whose = prog::Callee::Owner;
  const prog::Callee& callee = statement.callee;
  Owner owner = at.frame.owner;
  if (callee.owner == Whose::Part) owner = owner_of(sys::PartId(callee.index));
  if (callee.owner == Whose::Fault) owner = owner_of(stage_.environment.rig.faults[callee.index]);
  const prog::Unit* unit = callee.owner == Whose::Own ? at.frame.unit : owner.instance->unit;
  const Frame& called = frame(owner, callee.owner == Whose::Shared ? stage_.program.shared : *unit, callee.procedure);

  effect(at, called.runs);
  const std::size_t arguments = statement.operands.size() - (statement.has_result ? 1 : 0);
  for (std::size_t i = 0; i < arguments; ++i)
    for (Node to = called.locals[i]; const Node scalar : read(statement.operands[i], at))
      flows_.add(scalar, to++, Flow::Kind::Copy);
  if (!statement.has_result) return;
  Nodes result(types_.scalars_in(statement.operands.back().type));
  std::ranges::generate(result, [next = called.result]() mutable { return next++; });
  write(statement.operands.back(), result, at);
}

void CodeFlows::pass(const Statement& statement, const Context& at) {
  const Owner& owner = at.frame.owner;
  const bool is_filter = statement.kind == Kind::Pass;
  const prog::Gate gate{statement.part ? statement.part : owner.part, statement.port, statement.kind == Kind::Send};
  const engine::Crossing& through = crossing(is_filter ? owner.fault->at : gate, statement.message);
  const Passing& passing = is_filter ? flows_.among_faults(through) : flows_.before_faults(through);
  effect(at, passing.happens);
  for (Node to = passing.fields; const Node scalar : read(statement.operands[0], at))
    flows_.add(scalar, to++, Flow::Kind::Copy);
  if (!is_filter) return;
  flows_.add(read(statement.operands[1], at)[0], flows_.slot(through.held));
  Nanoseconds& longest = flows_.longest_waits_[through.held];
  longest += std::min(statement.operands[1].range.high.as_integer(), never - 1 - longest);
}

void CodeFlows::set_timer(const Statement& statement, const Context& at) {
  const std::uint32_t slot = at.frame.owner.instance->first_timer + statement.timer.index();
  if (statement.kind == Kind::Stop) return effect(at, flows_.slot(slot), Flow::Kind::Later);
  const prog::Expr& delay = statement.operands[0];
  effect(at, flows_.slot(slot), delay.range.low.as_integer() > 0 ? Flow::Kind::Later : Flow::Kind::Effect);
  flows_.add(read(delay, at)[0], flows_.slot(slot));
  flows_.longest_waits_[slot] = std::max(flows_.longest_waits_[slot], delay.range.high.as_integer());
}

/// If one choice at a site matters, so does each time that the site is reached: a run is told by its answers in order.
void CodeFlows::choose(const Statement& statement, const Context& at) {
  const auto [known, is_new] = flows_.choices_.try_emplace({at.frame.owner.part, &statement});
  if (is_new) known->second = flows_.add_nodes();
  flows_.ranges_[known->second] = {statement.among.front().low, statement.among.back().high};
  effect(at, known->second);
  write(statement.operands[0], {known->second}, at);
}

void CodeFlows::act_on_parts(const Statement& statement, const Context& at) {
  if (statement.kind == Kind::Resume) effect(at, flows_.thaw());
  for (const sys::PartId id : stage_.system.parts.ids()) {
    if (!stage_.system.lies_in(id, statement.part)) continue;
    const engine::Part& part = stage_.part(id);
    const prog::Component& component = stage_.program.component_of(id);
    effect(at, part.suspended);
    for (const std::uint32_t slot : part.slots) effect(at, flows_.slot(slot));
    if (component.settle) effect(at, frame(owner_of(id), component.settle).runs);
    if (statement.kind != Kind::Restart) continue;
    for (Address word = part.variables.front(); word < part.variables.back(); ++word) effect(at, word);
    effect(at, frame(owner_of(id), component.start).runs);
  }
}

} // namespace archec::verify
