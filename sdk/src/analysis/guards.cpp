#include "analysis/guards.hpp"

#include <fmt/core.h>

namespace archec::sys {
namespace {

using Relation = Comparison::Relation;

Relation relation_of(Op op) {
  // Both enums list the comparisons in the same order.
  return static_cast<Relation>(static_cast<int>(op) - static_cast<int>(Op::Equal));
}

bool has_op(const Expr& expr, Op op) {
  return contains(expr, [op](const Expr& inner) { return inner.op == op; });
}

Range range_of_labels(const Type& type) {
  Range range{type.labels.front().value, type.labels.front().value};
  for (const Label& label : type.labels) range = {std::min(range.low, label.value), std::max(range.high, label.value)};
  return range;
}

} // namespace

Condition GuardReader::read(const Transition& transition, bool truth) {
  const Guard& guard = transition.guard;
  Condition in_source = Condition::in_state(transition.source, true);
  if (guard.kind == Guard::Kind::Words) return Condition::both(in_source, Condition::unknown(), tree_);
  if (guard.kind != Guard::Kind::Condition) return truth ? std::move(in_source) : Condition(false);
  message_ = transition.trigger.fields_of;
  Condition holds = Condition::both(condition(guard.condition, truth), in_source, tree_);
  // However large a guard is, it excludes its own negation.
  if (const std::optional<Condition> whole = as_a_whole(guard.condition, truth))
    return Condition::both(holds, *whole, tree_);
  return holds;
}

Condition GuardReader::condition(const Expr& expr, bool truth) {
  if (expr.op == Op::Not) return condition(expr.operands[0], !truth);
  if (expr.op == Op::InState) return Condition::in_state(StateId(expr.index), truth);
  if (expr.op == Op::And || expr.op == Op::Or) {
    Condition left = condition(expr.operands[0], truth);
    const Condition right = condition(expr.operands[1], truth);
    return (expr.op == Op::And) == truth ? Condition::both(left, right, tree_)
                                         : Condition::either(std::move(left), right);
  }
  if (const std::optional<Number> known = constant(expr)) return Condition((*known != 0) == truth);
  if (is_unsteady(expr)) return Condition::unknown();
  if (sys::is_comparison(expr.op)) return comparison(expr, truth);
  return against_number(expr, Relation::NotEqual, 0, truth);
}

Condition GuardReader::comparison(const Expr& expr, bool truth) {
  const Expr& left = expr.operands[0];
  const Expr& right = expr.operands[1];
  const Relation relation = relation_of(expr.op);
  if (const std::optional<Number> number = constant(right)) return against_number(left, relation, *number, truth);
  if (const std::optional<Number> number = constant(left))
    return against_number(right, mirrored(relation), *number, truth);
  return against_each_other(left, relation, right, truth);
}

Condition GuardReader::against_number(const Expr& subject, Relation relation, Number number, bool truth) {
  const Type& type = system_.types[subject.type];
  const auto is_narrow = [&](const Expr& expr) { return system_.types[expr.type].bits <= 32; };
  if (subject.op == Op::ToReal && is_narrow(subject.operands[0]))
    return against_number(subject.operands[0], relation, number, truth);
  if (subject.op == Op::Cast && type.kind == Type::Kind::Bool && system_.types[subject.operands[0].type].bits == 1)
    return against_number(subject.operands[0], relation, number, truth);
  if ((subject.op == Op::Add || subject.op == Op::Subtract) && type.kind == Type::Kind::Integer &&
      is_narrow(subject.operands[0]))
    if (const std::optional<Number> shift = constant(subject.operands[1]))
      return against_number(subject.operands[0], relation, subject.op == Op::Add ? number - *shift : number + *shift,
                            truth);

  const ValueSet values = ValueSet::where(relation, number);
  const bool is_logic =
      subject.op == Op::Not || subject.op == Op::InState || (subject.op >= Op::Equal && subject.op <= Op::Or);
  const auto has = [&](Number value) { return values.meets(ValueSet::where(Relation::Equal, value)); };
  if (is_logic && has(1) != has(0)) return condition(subject, has(1) == truth);
  return constrain(spelling(subject), domain_of(subject), values, truth);
}

/// The subject is the sign of their difference, which is NaN where they are unordered.
Condition GuardReader::against_each_other(const Expr& left, Relation relation, const Expr& right, bool truth) {
  const std::string first = spelling(left);
  const std::string second = spelling(right);
  if (second < first) return against_each_other(right, mirrored(relation), left, truth);
  const auto is_whole = [&](const Expr& expr) {
    const Type& type = system_.types[expr.type];
    return type.is_scalar() && type.kind != Type::Kind::Real;
  };
  Domain sign = is_whole(left) && is_whole(right) ? Domain::whole_numbers({-1, 1}) : Domain();
  if (first == second) sign = sign.within({Value::integer(0), Value::integer(0)});
  return constrain(first + "-" + second, sign, ValueSet::where(relation, 0), truth);
}

std::optional<Condition> GuardReader::as_a_whole(const Expr& expr, bool truth) {
  if (expr.op == Op::Not) return as_a_whole(expr.operands[0], !truth);
  if ((expr.op != Op::And && expr.op != Op::Or) || is_unsteady(expr)) return std::nullopt;
  return constrain(spelling(expr), Domain::whole_numbers({0, 1}), ValueSet::where(Relation::Equal, 1), truth);
}

Condition GuardReader::constrain(const std::string& subject, const Domain& domain, const ValueSet& values, bool truth) {
  const std::uint32_t number = subjects_.try_emplace(subject, subjects_.size()).first->second;
  return Condition::is_among(number, domain.keep(truth ? values : ~values));
}

std::optional<Number> GuardReader::constant(const Expr& expr) {
  if (reading_ == Reading::Cautious && has_op(expr, Op::Parameter)) return std::nullopt;
  const Value value = evaluator_.evaluate(expr);
  return evaluator_.take_error() == eval::RunError::None ? number_of(value) : std::nullopt;
}

/// Whether it may mean something else where it is spelt alike. An expression knows a parameter only by its type and
/// value.
bool GuardReader::is_unsteady(const Expr& expr) const {
  return reading_ == Reading::Cautious && contains(expr, [&](const Expr& inner) {
           const auto fits = [&](const Variable& each) {
             return each.type == inner.type && each.initial == inner.value;
           };
           return inner.op == Op::CallOwn ||
                  (inner.op == Op::Parameter && std::ranges::count_if(component_.parameters, fits) != 1);
         });
}

Domain GuardReader::domain_of(const Expr& expr) {
  const Type& type = system_.types[expr.type];
  const Expr& whole = whole_of(expr);
  if (whole.op == Op::Field && message_)
    return Domain::of(system_.messages[message_].fields[FieldId(whole.index)], type);
  if (whole.op == Op::Variable) {
    if (type.range) return Domain::of(type).within(*type.range);
    if (reading_ == Reading::AsMeant && type.kind == Type::Kind::Enum && !type.labels.empty()) {
      const auto [known, is_new] = label_ranges_.try_emplace(expr.type);
      if (is_new) known->second = range_of_labels(type);
      return Domain::of(type).within(known->second);
    }
  }
  const bool is_bounded = whole.op == Op::Variable || whole.op == Op::Parameter || whole.op == Op::Cast;
  return is_bounded || type.kind == Type::Kind::Bool || type.kind == Type::Kind::Real ? Domain::of(type)
                                                                                      : Domain::whole_numbers();
}

/// Equal for expressions that compute the same thing in the same way.
std::string GuardReader::spelling(const Expr& expr) {
  const bool type_tells = expr.op == Op::Cast || expr.op == Op::Parameter;
  const std::uint32_t context = expr.op == Op::Field ? message_.index() : type_tells ? expr.type.index() : 0;
  std::string text = fmt::format("({} {} {} {}", static_cast<int>(expr.op), expr.index, context, spelling(expr.value));
  for (const Expr& operand : expr.operands) text += spelling(operand);
  return text + ")";
}

/// A list may be long and stand in many guards, so it goes by a number.
std::string GuardReader::spelling(const Value& value) {
  if (value.is_real()) return fmt::format("{:a}", value.as_real());
  if (value.kind() != Value::Kind::List) return to_text(value);
  const std::span<const Value> items = value.as_list();
  if (!known_lists_.contains(items.data())) {
    std::string text;
    for (const Value& item : items) text += spelling(item) + ",";
    known_lists_[items.data()] = lists_.try_emplace(std::move(text), lists_.size()).first->second;
  }
  return fmt::format("[{}]", known_lists_.at(items.data()));
}

} // namespace archec::sys
