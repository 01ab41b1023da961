#include "lower/body.hpp"
#include "lower/refusal.hpp"

namespace archec::lower {
namespace {

using sys::Op;

bool may_fail_inside(const Expr& expr) { return contains(expr, std::mem_fn(&Expr::may_fail)); }

/// Whether a double holds each of its values exactly.
bool is_exact_as_real(const Expr& integer) {
  constexpr std::int64_t most = std::int64_t{1} << 53;
  return integer.range.low >= Value::integer(-most) && integer.range.high <= Value::integer(most);
}

} // namespace

Expr BodyLowering::value(const sys::Expr& expr, Block& out) {
  switch (expr.op) {
  case Op::Constant:
  case Op::Parameter:
    if (types_[expr.type].kind == sys::Type::Kind::Sequence)
      return constant(expr.value, types_.array_of(types_[expr.type].element,
                                                  static_cast<std::uint32_t>(expr.value.as_list().size())));
    return constant(types_.is_real(expr.type) ? Value::real(expr.value.as_real()) : expr.value, expr.type);
  case Op::Local: return locals_.at(expr.index);
  case Op::Field: return member(types_, trigger_.value(), expr.index);
  case Op::Variable:
  case Op::InState:
  case Op::Observed:
  case Op::Captured: return place_.read(expr);
  case Op::Member:
  case Op::Element: return selection(expr, out);
  case Op::List: return list(expr.type, values(expr.operands, out));
  case Op::Call:
  case Op::CallOwn:
  case Op::CallPart: return call(expr, out);
  case Op::Cast: return cast(types_, value(expr.operands[0], out), expr.type, expr.where);
  case Op::And:
  case Op::Or: return logic(expr, out);
  case Op::Choice: return choice(expr, out);
  case Op::All:
  case Op::Any: return quantifier(expr, out);
  default: return arithmetic(expr, out);
  }
}

std::vector<Expr> BodyLowering::values(std::span<const sys::Expr> exprs, Block& out) {
  std::vector<Expr> results;
  std::size_t safe = 0;
  for (const sys::Expr& expr : exprs) {
    Block before;
    Expr result = value(expr, before);
    // A call further right must not change what the earlier ones read, nor meet its errors before theirs.
    const bool changes = place_.unit.has_effects(before);
    for (std::size_t i = safe; i < results.size() && !before.empty(); ++i)
      if (changes || may_fail_inside(results[i])) results[i] = saved(std::move(results[i]), out);
    if (changes) safe = results.size();
    append(out, std::move(before));
    results.push_back(std::move(result));
  }
  return results;
}

Expr BodyLowering::saved(Expr value, Block& out) {
  if (value.is_constant() || value.kind == Expr::Kind::Local) return value;
  if (value.kind == Expr::Kind::List) {
    for (Expr& item : value.operands) item = saved(std::move(item), out);
    return value;
  }
  Expr copy = temporary(value.type);
  copy.range = value.range;
  out.push_back(assign(copy, std::move(value)));
  return copy;
}

Expr BodyLowering::place(const sys::Expr& target, Block& out) {
  if (target.op == Op::Member) return member(types_, place(target.operands[0], out), target.index);
  if (target.op != Op::Element) return value(target, out);
  Expr array = place(target.operands[0], out);
  Expr position = value(target.operands[1], out);
  return element(types_, std::move(array), std::move(position), target.where);
}

Expr BodyLowering::selection(const sys::Expr& expr, Block& out) {
  std::vector<Expr> operands = values(expr.operands, out);
  Expr whole = indexable(std::move(operands[0]), expr.where);
  if (expr.op == Op::Member) return member(types_, std::move(whole), expr.index);
  return element(types_, std::move(whole), std::move(operands[1]), expr.where);
}

Expr BodyLowering::indexable(Expr array, Location where) {
  if (array.kind != Expr::Kind::List && !array.is_constant()) return array;
  const sys::Type& type = types_[array.type];
  Expr held = fit(types_, array, array.type, where);
  if (!may_fail_inside(held) || !type.is_list() || !types_[type.element].is_number()) return held;
  // A literal is typed by its first item, which does not bound the others.
  const TypeId wide = types_.is_real(type.element) ? sys::types::real : sys::types::integer;
  return fit(types_, std::move(array), types_.array_of(wide, type.length), where);
}

Expr BodyLowering::arithmetic(const sys::Expr& expr, Block& out) {
  std::vector<Expr> operands = values(expr.operands, out);
  const TypeId type = operands[0].type;
  if (expr.op == Op::Length && types_.is_compound(type)) return number(types_[type].length);
  if (expr.op == Op::Length && !operands[0].is_constant())
    throw Refusal(expr.where, "the length of a text is known only for a constant");

  if (types_.is_compound(type)) {
    for (Expr& operand : operands)
      if (may_fail_inside(operand)) operand = saved(std::move(operand), out);
    const Expr equal = all_equal(types_, operands[0], operands[1]);
    return expr.op == Op::Equal ? equal : negation(equal);
  }
  if (is_real(operands.front()) != is_real(operands.back()))
    for (Expr& operand : operands)
      if (is_exact_as_real(operand)) operand = to_real(std::move(operand));
  return operation(expr.op, expr.type, std::move(operands), expr.where);
}

Expr BodyLowering::logic(const sys::Expr& expr, Block& out) {
  Expr left = value(expr.operands[0], out);
  Block before_right;
  Expr right = value(expr.operands[1], before_right);
  if (before_right.empty()) return operation(expr.op, std::move(left), std::move(right));
  const Expr result = temporary(sys::types::boolean, "holds");
  out.push_back(assign(result, std::move(left)));
  before_right.push_back(assign(result, std::move(right)));
  out.push_back(when(expr.op == Op::And ? result : negation(result), std::move(before_right)));
  return result;
}

Expr BodyLowering::choice(const sys::Expr& expr, Block& out) {
  Expr condition = value(expr.operands[0], out);
  std::array<Block, 2> before;
  std::array ways{value(expr.operands[1], before[0]), value(expr.operands[2], before[1])};
  const bool is_compound = types_.is_compound(expr.type);
  const TypeId type = sized_for(types_, expr.type, ways[0]);
  // No one word holds both a negative number and a large u64.
  const bool is_mixed =
      std::ranges::any_of(ways, may_be_large) && std::min(ways[0].range.low, ways[1].range.low) < Value::integer(0);
  if (is_compound && types_.pieces_in(ways[0].type) != types_.pieces_in(ways[1].type))
    throw Refusal(expr.where, "these two sequences differ in length", "use arrays of one length");
  for (Expr& way : ways)
    if (is_compound || is_mixed) way = fit(types_, std::move(way), is_mixed ? sys::types::integer : type, expr.where);

  const auto chosen = [&](Expr test) { return operation(Op::Choice, type, {std::move(test), ways[0], ways[1]}); };
  if (!is_compound && before[0].empty() && before[1].empty()) return chosen(std::move(condition));
  Expr result = temporary(type);
  if (!is_compound) result.range = chosen(condition).range;
  for (std::size_t i = 0; i < 2; ++i) before[i].push_back(assign(result, std::move(ways[i])));
  append_when(out, std::move(condition), std::move(before[0]), std::move(before[1]));
  return result;
}

Expr BodyLowering::quantifier(const sys::Expr& expr, Block& out) {
  std::vector<Expr> domain = values(std::span(expr.operands).first(expr.operands.size() - 1), out);
  std::optional<Expr> array;
  if (domain.size() == 1) {
    array = saved(indexable(std::move(domain[0]), expr.where), out);
    domain = {number(0), number(std::int64_t{types_[array->type].length} - 1)};
  }
  for (Expr& end : domain) end = saved(cast(types_, std::move(end), sys::types::integer), out);
  const std::int64_t first = domain[0].range.low.as_integer();
  const Expr counter = temporary(types_.integer_in(first, std::max(first, domain[1].range.high.as_integer())), "item");
  locals_[expr.index] = array ? element(types_, *array, counter) : counter;

  const Expr result = temporary(sys::types::boolean, "holds");
  Block test;
  Expr holds = value(expr.operands.back(), test);
  test.push_back(assign(result, std::move(holds)));
  out.push_back(assign(result, truth(expr.op == Op::All)));
  out.push_back(repeat(counter, domain[0], domain[1], {when(expr.op == Op::All ? result : negation(result), test)}));
  return result;
}

Expr BodyLowering::call(const sys::Expr& expr, Block& out, bool wanted) {
  Program& program = place_.program;
  const sys::Function& function =
      expr.op == Op::Call ? program.system.functions[sys::FunctionId(expr.index)] : place_.function_of(expr);
  std::vector<Expr> arguments = values(expr.operands, out);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const sys::Local& parameter = function.body.locals[i];
    const TypeId type = sized_for(types_, parameter.type, arguments[i]);
    arguments[i] = fit(types_, std::move(arguments[i]), type, expr.where, parameter.name);
  }

  Callee callee{.owner = Callee::Owner::Shared};
  if (expr.op == Op::Call) {
    UnitBuilder unit(types_, program.shared, &program);
    Place top_level(program, unit);
    callee.procedure = function_in(top_level, function, expr.index, arguments);
    if (&place_.unit.unit() == &program.shared) callee.owner = Callee::Owner::Own;
  } else {
    callee = place_.callee_of(expr, arguments);
  }
  const Expr result = wanted ? temporary(function.result, function.name) : Expr();
  out.push_back(wanted ? call_into(result, callee, std::move(arguments)) : prog::call(callee, std::move(arguments)));
  out.back().where = expr.where;
  return result;
}

} // namespace archec::lower
