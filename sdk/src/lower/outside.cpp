#include "lower/outside.hpp"

#include "lower/component.hpp"
#include "lower/refusal.hpp"

namespace archec::lower {
namespace {

sys::PartId owner_of(const sys::Expr& call) { return sys::PartId(call.value.as_bits()); }

} // namespace

Expr Outside::read(const sys::Expr& name) {
  const sys::Observable& what = program.system.observables[sys::ObservableId(name.index)];
  if (what.kind == sys::Observable::Kind::InState)
    return activity_of(program.types, program.component_of(what.part), what.state, what.part);
  if (what.kind == sys::Observable::Kind::Variable)
    return variable(program.types, program.component_of(what.part), what.variable.index(), what.part);
  if (what.is_event() || (what.message && !program.types.of(what.message)))
    throw Refusal(name.where, "an action cannot read this, since it has no value between steps",
                  "test it with `expect`");
  // A field can hold all that its bits can.
  const bool is_field = what.kind == sys::Observable::Kind::Field || what.kind == sys::Observable::Kind::Previous;
  const TypeId type = is_field ? program.types.piece_of(program.types.of(what.message), what.field.index()) : name.type;
  return {.kind = Expr::Kind::Observed,
          .type = type,
          .index = name.index,
          .range = program.types.range_of(type),
          .where = name.where};
}

const sys::Function& Outside::function_of(const sys::Expr& call) {
  return program.system.component_of(owner_of(call)).functions[sys::FunctionId(call.index)];
}

Callee Outside::callee_of(const sys::Expr& call, std::span<const Expr> /*arguments*/) {
  const ProcedureId function = program.component_of(owner_of(call)).functions[call.index];
  if (!function)
    throw Refusal(call.where, "a case cannot call a function that takes a sequence",
                  "give it an array of fixed length");
  return {function, Callee::Owner::Part, owner_of(call).index()};
}

void Outside::send(const sys::Action& action, Expr fields, Block& out) {
  Statement send = send_statement(std::move(fields), action.part, action.port, action.message, action.where);
  if (program.system.port_at({action.part, action.port}).can_receive(action.message))
    send.kind = Statement::Kind::Input;
  std::vector<sys::FieldId> given;
  for (const sys::FieldId field : program.system.messages[action.message].fields.ids())
    if (!std::ranges::binary_search(action.left_out, field)) given.push_back(field);
  append(out, settling(out));
  sends_.add(std::move(send), port_name(program.system, action.part, action.port), std::move(given), out);
}

Block Outside::settling(const Block& block) const {
  std::set<sys::PartId> changed;
  for (const Statement& outer : block) {
    if (outer.kind == Statement::Kind::Settle) changed.erase(outer.part);
    for_each_statement(std::span(&outer, 1),
                       [&](const Statement& statement) { changed.insert(changed_by(statement)); });
  }
  Block steps;
  for (const sys::PartId part : changed)
    if (part) steps.push_back(on_part(Statement::Kind::Settle, part));
  return steps;
}

sys::PartId Outside::changed_by(const Statement& statement) const {
  if (statement.kind == Statement::Kind::Call && statement.callee.owner == Callee::Owner::Part &&
      unit.has_effects(statement.callee))
    return sys::PartId(statement.callee.index);
  if (statement.kind != Statement::Kind::Assign) return {};
  const Expr* target = statement.operands.data();
  while (!target->operands.empty()) target = target->operands.data();
  return target->part;
}

} // namespace archec::lower
