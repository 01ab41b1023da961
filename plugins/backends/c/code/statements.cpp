#include "code/body.hpp"

#include "program/expressions.hpp"

namespace archec::c {
namespace {

using prog::Expr;
using prog::Statement;
using Kind = Statement::Kind;

/// Up to this many scalars are stored one by one.
constexpr std::size_t few = 8;

using codegen::is_all_constant;
using codegen::is_literal;

/// Whether a table or a temporary may have to be declared before it.
bool needs_table(const Expr& expr) {
  return contains(expr, [](const Expr& each) { return each.value.kind() == Value::Kind::List; });
}

} // namespace

void Body::statement(const Statement& statement) {
  const std::vector<Expr>& operands = statement.operands;
  switch (statement.kind) {
  case Kind::Assign: return assign(operands[0], operands[1]);
  case Kind::If: return branch(statement);
  case Kind::Switch: return select(statement);
  case Kind::Repeat: return repeat(statement);
  case Kind::Call: return call(statement);
  case Kind::Fail: return fail(statement);
  case Kind::Print: return print(statement);
  case Kind::Return: {
    const prog::TypeId type = procedure_.result;
    if (types_.is_empty(type)) return;
    if (!model_.is_compound(type)) return out_.line("return {};", expressions_.as(operands[0], types_.scalar_of(type)));
    return out_.line("return {};", is_place_of(operands[0], type) ? expressions_.place(operands[0]).text
                                                                  : copy_of(operands[0], type, "result"));
  }
  default: scope_.effect(statement, *this);
  }
}

bool Body::is_place_of(const Expr& value, prog::TypeId type) {
  return !is_literal(value) && types_.name_of(value.type) == types_.name_of(type);
}

std::string Body::copy_of(const Expr& value, prog::TypeId type, const std::string& name) {
  if (is_place_of(value, type)) return temporary("const " + types_.name_of(type), name, expressions_.place(value).text);
  std::string copy = temporary(types_.name_of(type), name);
  store(copy, type, value);
  return copy;
}

std::string Body::address(const Expr& value, prog::TypeId type, bool may_change, const std::string& name) {
  if (types_.is_empty(type)) return "";
  if (is_all_constant(value) && model_.scalars_in(type) > few) return address_of(table(value, type));
  const bool stays = !may_change || codegen::whole_of(value).kind == Expr::Kind::Local;
  return address_of(stays && is_place_of(value, type) ? expressions_.place(value).text : copy_of(value, type, name));
}

void Body::store(const std::string& place, prog::TypeId type, const Expr& value) {
  if (types_.is_empty(type)) return;
  if (!model_.is_compound(type)) return out_.line("{} = {};", place, expressions_.as(value, types_.by_bits(type)));
  if (is_place_of(value, type)) return out_.line("{} = {};", place, expressions_.place(value).text);
  if (model_.pieces_in(type) > 2 && codegen::is_uniform(model_, value)) {
    open_level();
    const std::string item = levels_.back().names.add("i");
    out_.open("for (size_t {0} = 0u; {0} < {1}u; {0}++)", item, model_[type].length);
    store(member_text(place, "at[" + item + "]"), model_[type].element, codegen::piece_of(model_, value, 0));
    levels_.pop_back();
    return out_.close();
  }
  if (model_[type].is_list() && model_.scalars_in(type) > few && is_all_constant(value))
    return out_.line("{} = {};", place, table(value, type));
  // Its index would be checked anew for each piece.
  const bool is_copied = !is_literal(value) && codegen::may_fail(value);
  const Expr whole = is_copied ? held(value) : value;
  for (std::size_t i = 0; i < model_.pieces_in(type); ++i)
    store(types_.piece_at(place, type, i), model_.piece_of(type, i), codegen::piece_of(model_, whole, i));
}

Expr Body::held(const Expr& value) {
  Local local;
  if (model_.is_compound(value.type)) {
    local.name = copy_of(value, value.type, "value");
  } else {
    const Code code = expressions_.value(value, Scalar::Bool);
    local = {temporary(name_of(code.type), "value", cast(out_, code, code.type).text), code.type};
  }
  locals_.push_back(local);
  return {.kind = Expr::Kind::Local,
          .type = value.type,
          .index = static_cast<std::uint32_t>(locals_.size() - 1),
          .range = value.range};
}

void Body::assign(const Expr& target, const Expr& value) {
  if (types_.is_empty(target.type)) return;
  if (!model_.is_compound(target.type))
    return put_into(target, [&](Scalar type) { return expressions_.as(value, type); });
  if (is_place_of(value, target.type)) return put_into(target, [&](Scalar) { return expressions_.place(value).text; });
  const Expr& whole = codegen::whole_of(target);
  if (target.kind == Expr::Kind::Local && locals_[target.index].name.empty())
    put_into(target, [](Scalar) { return ""; });
  const bool reads_it = contains(value, [&](const Expr& each) { return codegen::same(each, whole); });
  const bool is_fixed = !contains(target, [](const Expr& each) {
    return each.kind == Expr::Kind::Element && (each.may_fail || !each.operands[1].is_constant());
  });
  if (!reads_it && is_fixed) return store(expressions_.place(target).text, target.type, value);
  std::string copy = copy_of(value, target.type, "value");
  put_into(target, [&](Scalar) { return copy; });
}

void Body::branch(const Statement& statement) {
  if (statement.blocks[0].empty() && !statement.blocks[1].empty()) {
    out_.open("if ({})", expressions_.condition(prog::negation(statement.operands[0])).text);
    block(statement.blocks[1]);
    return out_.close();
  }
  out_.open("if ({})", expressions_.condition(statement.operands[0]).text);
  block(statement.blocks[0]);
  const prog::Block* otherwise = &statement.blocks[1];
  // A local that only the `else` has must be declared inside it.
  const auto goes_on = [&] {
    return otherwise->size() == 1 && otherwise->front().kind == Kind::If &&
           !needs_table(otherwise->front().operands[0]) && !declares_before(otherwise->front());
  };
  for (; goes_on(); otherwise = &otherwise->front().blocks[1]) {
    const Source::From from(out_, otherwise->front().where);
    out_.reopen("else if (" + expressions_.condition(otherwise->front().operands[0]).text + ")");
    block(otherwise->front().blocks[0]);
  }
  if (!otherwise->empty() || otherwise != &statement.blocks[1]) out_.reopen("else");
  if (otherwise->empty() && otherwise != &statement.blocks[1]) out_.comment("None of them holds.");
  block(*otherwise);
  out_.close();
}

void Body::select(const Statement& statement) {
  const Expr& value = statement.operands[0];
  const Code code = expressions_.value(value, Scalar::U32);
  out_.open("switch ({})", code.text);
  for (std::size_t i = 0; i < statement.blocks.size(); ++i) {
    if (statement.blocks[i].empty()) continue;
    out_.begin_case(cast(out_, types_.constant(value.type, statement.among[i].low), code.type).text);
    block(statement.blocks[i]);
    out_.end_case();
  }
  out_.close_switch();
}

void Body::repeat(const Statement& statement) {
  const Expr& counter = statement.operands[0];
  const Expr& last = statement.operands[2];
  // The loop's own variable goes one past the last.
  const bool is_topmost = last.range.high >= limits_of(Scalar::I64).high;
  const Range span{
      std::min(statement.operands[1].range.low, last.range.low),
      std::max(statement.operands[1].range.high, Value::integer(last.range.high.as_integer() + (is_topmost ? 0 : 1)))};
  const Scalar type = holds(Scalar::U32, span) ? Scalar::U32 : (holds(Scalar::I32, span) ? Scalar::I32 : Scalar::I64);
  const std::string first = expressions_.as(statement.operands[1], type);
  const Code end = passed(out_, expressions_.value(last, type), type);
  const bool is_own = counter.kind == Expr::Kind::Local && locals_[counter.index].name.empty();

  open_level();
  const Code pass{levels_.back().names.add(is_own ? stem_of(procedure_.locals[counter.index].name) : "pass"), type};
  Code goes_on = binary(pass, "<=", end, Scalar::Bool);
  if (statement.operands.size() > 3)
    goes_on = binary(goes_on, "&&", expressions_.condition(prog::negation(statement.operands[3])), Scalar::Bool);
  out_.open("for ({} {} = {}; {}; {}++)", name_of(type), pass.text, first, goes_on.text, pass.text);
  if (is_own)
    locals_[counter.index] = {pass.text, type};
  else
    put_into(counter, [&](Scalar to) { return passed(out_, pass, to).text; });
  block(statement.blocks[0]);
  if (is_topmost) {
    out_.open("if ({} == INT64_MAX)", pass.text);
    out_.line("break;");
    out_.close();
  }
  out_.close();
  levels_.pop_back();
}

void Body::call(const Statement& statement) {
  const prog::Procedure& callee = scope_.procedure_of(statement.callee);
  const bool is_users = callee.role == prog::Procedure::Role::Extern;
  Texts arguments;
  for (std::uint32_t i = 0; i < callee.parameters; ++i) {
    const prog::TypeId type = callee.locals[i].type;
    const Expr& given = statement.operands[i];
    arguments.push_back(model_.is_compound(type) ? address(given, type, callee.has_effects, callee.locals[i].name)
                                                 : expressions_.as(given, types_.scalar_of(type)));
  }
  std::string text = scope_.call(statement.callee, std::move(arguments), *this);
  if (types_.is_empty(callee.result)) return out_.line("{};", text);
  if (!statement.has_result) return out_.line("(void){};", text);
  put_into(statement.operands.back(), [&](Scalar type) {
    if (model_.is_compound(callee.result)) return text;
    return passed(out_, {text, is_users ? types_.by_bits(callee.result) : types_.scalar_of(callee.result)}, type).text;
  });
}

void Body::fail(const Statement& statement) {
  constexpr std::array errors{"ASSERTION", "UNSETTLED", "EVENTS"};
  out_.line("arche_fail(ARCHE_ERROR_{}, {});", errors.at(static_cast<std::size_t>(statement.failure)),
            expressions_.site(statement.where));
}

} // namespace archec::c
