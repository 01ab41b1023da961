#include "system/naming.hpp"

#include <fmt/core.h>

namespace archec::sys {
namespace {

using Kind = Observable::Kind;

/// A number is divided by a duration in seconds, which is no part of what was written.
bool is_in_seconds(const Expr& expr) {
  const Expr& left = expr.operands[0];
  return left.op == Op::ToReal && left.operands[0].type == types::duration && expr.operands[1].op == Op::Constant &&
         expr.operands[1].where == expr.where;
}

} // namespace

std::string value_text(const System& system, TypeId id, const Value& value) {
  const Type& type = system.types[id];
  if (!value.known() || !type.is_scalar()) return to_text(value);
  if (type.kind == Type::Kind::Bool) return value.is_true() ? "True" : "False";
  if (type.kind == Type::Kind::Duration) return format_duration(value.as_integer());
  const auto label = std::ranges::find(type.labels, value, &Label::value);
  if (label != type.labels.end())
    return type.kind == Type::Kind::Enum ? label->name : fmt::format("{} ({})", to_text(value), label->name);
  return to_text(value) + type.unit;
}

std::string name_of(const System& system, ObservableId id) {
  const Observable& what = system.observables[id];
  std::string name = what.message ? system.messages[what.message].name : "";
  if (what.field) name += "." + system.messages[what.message].fields[what.field].name;
  switch (what.kind) {
  case Kind::Raw: return "raw(" + name + ")";
  case Kind::Valid: return "valid(" + name + ")";
  case Kind::Previous: return "prev(" + name + ")";
  case Kind::Interval: return "interval(" + name + ")";
  case Kind::SentAt: return "age(" + name + ")";
  case Kind::LogTime: return "log_time(" + name + ")";
  case Kind::SentCount: return "sent(" + name + ")";
  case Kind::ReceivedCount: return "received(" + name + ")";
  case Kind::Time: return "time";
  case Kind::Variable:
    return system.parts[what.part].name + "." + system.component_of(what.part).variables[what.variable].name;
  case Kind::InState:
    return system.parts[what.part].name + " in " + system.component_of(what.part).machine.states[what.state].path;
  default: return name;
  }
}

std::string name_of(const System& system, const Expr& expr) {
  const auto whole = [&](std::size_t i) { return name_of(system, expr.operands[i]); };
  const auto operand = [&](std::size_t i) {
    const Expr* inner = &expr.operands[i];
    if (inner->op == Op::Divide && is_in_seconds(*inner)) inner = inner->operands.data();
    if (inner->op == Op::ToReal) inner = inner->operands.data();
    return inner->op >= Op::Add && inner->op <= Op::Modulo ? "(" + whole(i) + ")" : whole(i);
  };
  switch (expr.op) {
  case Op::Constant:
  case Op::Parameter: return value_text(system, expr.type, expr.value);
  case Op::Observed: return name_of(system, ObservableId(expr.index));
  case Op::Member: return whole(0) + "." + system.types[expr.operands[0].type].members[expr.index].name;
  case Op::Element: return fmt::format("{}[{}]", whole(0), whole(1));
  case Op::Call: return system.functions[FunctionId(expr.index)].name + "(...)";
  case Op::ToReal:
  case Op::Round: return whole(0);
  case Op::Negate: return "-" + operand(0);
  case Op::Abs: return "abs(" + whole(0) + ")";
  case Op::Sqrt: return "sqrt(" + whole(0) + ")";
  case Op::Length: return "len(" + whole(0) + ")";
  case Op::Add: return operand(0) + " + " + operand(1);
  case Op::Subtract: return operand(0) + " - " + operand(1);
  case Op::Multiply: return operand(0) + " * " + operand(1);
  case Op::Divide: return is_in_seconds(expr) ? whole(0) : operand(0) + " / " + operand(1);
  case Op::Min: return fmt::format("min({}, {})", whole(0), whole(1));
  case Op::Max: return fmt::format("max({}, {})", whole(0), whole(1));
  default: return "...";
  }
}

} // namespace archec::sys
