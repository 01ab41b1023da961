#include "lower/body.hpp"

#include <stdexcept>
#include <utility>

namespace archec::lower {
namespace {

using Kind = sys::Action::Kind;

[[noreturn]] void misplaced() { throw std::logic_error("elaboration let a form stand where it has no meaning"); }

} // namespace

Expr Place::read(const sys::Expr& /*name*/) { misplaced(); }
const sys::Function& Place::function_of(const sys::Expr& /*call*/) { misplaced(); }
Callee Place::callee_of(const sys::Expr& /*call*/, std::span<const Expr> /*arguments*/) { misplaced(); }
// NOLINTNEXTLINE(performance-unnecessary-value-param): those that override it keep the fields.
void Place::send(const sys::Action& /*action*/, Expr /*fields*/, Block& /*out*/) { misplaced(); }
void Place::ask(const sys::Action& /*action*/, Block& /*out*/) { misplaced(); }

BodyLowering::BodyLowering(Place& place, Procedure& procedure)
    : place_(place), types_(place.unit.types()), procedure_(procedure) {}

BodyLowering::BodyLowering(Place& place, Procedure& procedure, const sys::Body& body) : BodyLowering(place, procedure) {
  body_ = &body;
  sys::for_each_action(body.actions, [&](const sys::Action& action) {
    if (action.kind == Kind::Assign && whole_of(action.operands[0]).op == sys::Op::Local)
      ++assignments_[whole_of(action.operands[0]).index];
  });
}

void BodyLowering::take_parameters() {
  for (std::uint32_t i = 0; i < procedure_.parameters; ++i) locals_[i] = local(types_, procedure_, i);
}

Block BodyLowering::actions(std::span<const sys::Action> actions) {
  Block block;
  for (const sys::Action& each : actions) action(each, block);
  return block;
}

void BodyLowering::action(const sys::Action& action, Block& out) {
  const std::vector<sys::Expr>& operands = action.operands;
  switch (action.kind) {
  case Kind::Assign: assignment(action, out); break;
  case Kind::If: {
    Expr condition = value(operands[0], out);
    Block then = actions(action.body);
    append_when(out, std::move(condition), std::move(then), actions(action.otherwise), action.where);
    break;
  }
  case Kind::For:
    if (operands[1].value <= operands[2].value) {
      Expr counter = counter_of(action);
      out.push_back(repeat(std::move(counter), value(operands[1], out), value(operands[2], out), actions(action.body)));
      out.back().where = action.where;
    }
    break;
  case Kind::Assert:
    append_when(out, negation(value(operands[0], out)), {fail(Failure::Assertion, action.where)});
    break;
  case Kind::Return:
    out.push_back(operands.empty() ? leave()
                                   : give(fit(types_, value(operands[0], out), procedure_.result, action.where)));
    break;
  case Kind::Evaluate:
    if (operands[0].op >= sys::Op::Call && operands[0].op <= sys::Op::CallPart)
      call(operands[0], out, false);
    else
      saved(value(operands[0], out), out);
    break;
  case Kind::Print: print(action, out); break;
  case Kind::Send: send(action, out); break;
  case Kind::Raise:
  case Kind::Goto: place_.ask(action, out); break;
  case Kind::While:
  case Kind::Await: misplaced();
  }
}

void BodyLowering::assignment(const sys::Action& action, Block& out) {
  const sys::Expr& written = action.operands[0];
  Expr given = value(action.operands[1], out);
  const bool declares = written.op == sys::Op::Local && !locals_.contains(written.index);
  if (declares) declare(written.index, sized_for(types_, written.type, given));

  Block finding_target;
  Expr target = place(written, finding_target);
  if (place_.unit.has_effects(finding_target)) given = saved(std::move(given), out);
  append(out, std::move(finding_target));

  const sys::Expr& whole = whole_of(written);
  std::string_view name = whole.op == sys::Op::Local ? body_->locals[whole.index].name : std::string_view();
  if (whole.op != sys::Op::Local) {
    const Expr variable = place_.read(whole);
    const Unit& owner = variable.part ? place_.program.component_of(variable.part) : place_.unit.unit();
    name = owner.variables[variable.index].name;
  }
  given = fit(types_, std::move(given), target.type, action.where, name);
  if (declares && assignments_[written.index] == 1) locals_[written.index].range = given.range;
  out.push_back(assign(std::move(target), std::move(given), action.where));
}

void BodyLowering::send(const sys::Action& action, Block& out) {
  const TypeId type = types_.of(action.message);
  std::vector<Expr> fields = values(action.operands, out);
  for (const sys::FieldId id : place_.program.system.messages[action.message].fields.ids()) {
    const sys::Member& field = types_[type].members[id.index()];
    Expr& given = fields[id.index()];
    given = std::ranges::binary_search(action.left_out, id)
                ? zero(types_, field.type)
                : fit(types_, std::move(given), field.type, action.where, field.name);
  }
  place_.send(action, list(type, std::move(fields)), out);
}

void BodyLowering::print(const sys::Action& action, Block& out) {
  Statement statement{.kind = Statement::Kind::Print, .where = action.where, .operands = values(action.operands, out)};
  // A cast that changes no value is left out, but its type says how to print that.
  for (std::size_t i = 0; i < action.operands.size(); ++i) {
    Expr& operand = statement.operands[i];
    const TypeId shown = action.operands[i].type;
    if (!types_[shown].is_scalar() || shown == operand.type) continue;
    // The type of a cast inside it says what that one does.
    if (operand.kind == Expr::Kind::Cast || operand.kind == Expr::Kind::Fit) {
      const Expr held = temporary(operand.type);
      out.push_back(assign(held, std::exchange(operand, held)));
    }
    operand.type = shown;
  }
  out.push_back(std::move(statement));
}

Expr BodyLowering::delay(const sys::Expr& expr, Block& out) {
  return fit(types_, value(expr, out), types_.delay(), expr.where);
}

Expr BodyLowering::counter_of(const sys::Action& loop) {
  return declare(loop.operands[0].index,
                 types_.integer_in(loop.operands[1].value.as_integer(), loop.operands[2].value.as_integer()));
}

Expr BodyLowering::declare(std::uint32_t slot, TypeId type) {
  const std::string& name = body_->locals[slot].name;
  return locals_[slot] = kept_prefix_ ? place_.unit.add_variable({.name = *kept_prefix_ + name, .type = type})
                                      : temporary(type, name);
}

Expr BodyLowering::temporary(TypeId type, std::string name) {
  return place_.unit.add_local(procedure_, std::move(name), type);
}

bool reads_trigger(const sys::Expr& expr) {
  return contains(expr, [](const sys::Expr& inner) { return inner.op == sys::Op::Field; });
}

bool reads_trigger(const sys::Body& body) {
  bool found = false;
  sys::for_each_action(body.actions, [&](const sys::Action& action) {
    for (const sys::Expr& operand : action.operands) found = found || reads_trigger(operand);
  });
  return found;
}

} // namespace archec::lower
