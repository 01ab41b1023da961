#include "code/body.hpp"
#include "code/flow.hpp"

#include "codegen/expressions.hpp"
#include "program/expressions.hpp"

namespace archec::embassy {
namespace {

using prog::Expr;
using prog::Statement;
using Kind = Statement::Kind;
using sys::Op;

/// Whether Rust's own operator on that type gives the model's result, and cannot panic.
bool is_exact_in(Scalar type, const Expr& operation) {
  const Op op = operation.op;
  if (type == Scalar::F64) return op >= Op::Add && op <= Op::Divide;
  if (operation.operands.size() != 2 || !holds(type, operation.operands[1].range)) return false;
  if (op >= Op::BitAnd && op <= Op::BitXor) return true;
  const Expr& right = operation.operands[1];
  const Value zero = Value::integer(0);
  if (!right.is_constant() || right.value <= zero) return false;
  if (op == Op::ShiftLeft || op == Op::ShiftRight) return right.value < Value::integer(bits_of(type));
  return op == Op::Divide || (op == Op::Modulo && operation.operands[0].range.low >= zero);
}

} // namespace

void Body::statement(const Statement& statement, Tail tail) {
  constexpr std::array failures{"Assertion", "Unsettled", "Events"};
  switch (statement.kind) {
  case Kind::Assign: return assign(statement, tail);
  case Kind::If: return branch(statement, tail);
  case Kind::Switch: return select(statement);
  case Kind::Repeat: return repeat(statement);
  case Kind::Call: return call(statement, tail);
  case Kind::Return: return leave(statement, tail);
  case Kind::Print: return print(statement);
  case Kind::Fail:
    return out_.line("{}.fail(Error::{}, {});", host(), failures.at(static_cast<std::size_t>(statement.failure)),
                     site_text(out_.where()));
  default: scope_.effect(statement, *this);
  }
}

void Body::store(const Expr& target, const Code& value, Tail tail) {
  if (tail.kind != Tail::Kind::Local) return put_into(target, value);
  if (!tail.is_returned) return out_.add(as_local(value, tail.local).text);
  out_.add(value.type == Scalar::Compound ? value.text : types_.as(value, procedure_.result).text);
}

void Body::assign(const Statement& statement, Tail tail) {
  const Expr& target = statement.operands[0];
  const Expr& value = statement.operands[1];
  if (tail.is_returned) return out_.add(expressions_.as(value, procedure_.result).text);
  if (!update(target, value)) store(target, value_for(target, value), tail);
}

/// `x += 0.5` and `x |= 4`. Gives whether it was one such.
bool Body::update(const Expr& target, const Expr& value) {
  const Expr& whole = codegen::whole_of(target);
  const Scalar type = target.kind == Expr::Kind::Local ? locals_[target.index].type : types_.scalar_of(target.type);
  if (value.kind != Expr::Kind::Operation || !is_exact_in(type, value) || value.may_fail ||
      !codegen::same(value.operands[0], target) || codegen::may_fail(target) ||
      contains(target, [](const Expr& each) { return each.kind == Expr::Kind::Element; }))
    return false;
  const Code place = expressions_.target(target, whole.kind == Expr::Kind::Local ? leaf(whole) : scope_.written(whole));
  out_.line("{} {}= {};", place.text, codegen::sign_of(value.op), expressions_.as(value.operands[1], type).text);
  return true;
}

void Body::leave(const Statement& statement, Tail tail) {
  const std::string value =
      statement.operands.empty() ? "" : expressions_.as(statement.operands[0], procedure_.result).text;
  out_.add(tail.kind == Tail::Kind::Result ? value : joined({"return", value}, " ") + ";");
}

void Body::branch(const Statement& statement, Tail tail, const std::string& before) {
  const auto head = [&](const Statement& test) {
    return "if " + expressions_.condition(test.operands[0]).bound(Binding::Or);
  };
  const auto goes_on = [&](const prog::Block& otherwise) {
    return otherwise.size() == 1 && otherwise[0].kind == Kind::If;
  };
  out_.open("{}{}", before, head(statement));
  block(statement.blocks[0], tail);
  const prog::Block* otherwise = &statement.blocks[1];
  for (; goes_on(*otherwise); otherwise = &otherwise->front().blocks[1]) {
    const Source::From from(out_, otherwise->front().where);
    out_.reopen("else " + head(otherwise->front()));
    block(otherwise->front().blocks[0], tail);
  }
  if (!otherwise->empty()) out_.reopen("else");
  block(*otherwise, tail);
  out_.close(before.empty() ? "" : ";");
}

void Body::select(const Statement& statement) {
  const Expr& subject = statement.operands[0];
  const Code code = expressions_.value(subject);
  const bool is_enum = code.type == Scalar::Enum;
  std::size_t covered = 0;
  out_.open("match {}", code.bound(Binding::Or));
  for (std::size_t i = 0; i < statement.blocks.size(); ++i) {
    const Code label = types_.constant(subject.type, statement.among[i].low);
    const prog::Block* inside = &statement.blocks[i];
    const Statement& first = inside->front();
    const bool is_guarded = inside->size() == 1 && first.kind == Kind::If && first.blocks[1].empty();
    const Source::From from(out_, first.where);
    out_.open("{}{} =>", is_enum ? types_.as(label, code.enumeration).text : types_.as(label, code.type).text,
              is_guarded ? " if " + expressions_.condition(first.operands[0]).bound(Binding::Or) : "");
    block(is_guarded ? first.blocks[0] : *inside, {});
    out_.close_arm();
    covered += is_guarded ? 0 : 1;
  }
  if (!is_enum || !types_.is_closed(code.enumeration) || covered < types_.variants_in(code.enumeration))
    out_.add("_ => {}");
  out_.close();
}

void Body::repeat(const Statement& statement) {
  const Expr& counter = statement.operands[0];
  const Expr& first = statement.operands[1];
  const Expr& last = statement.operands[2];
  const Range span{std::min(first.range.low, last.range.low), std::max(first.range.high, last.range.high)};
  const bool is_own = counter.kind == Expr::Kind::Local && locals_[counter.index].name.empty();
  const Scalar type =
      is_own && holds(locals_[counter.index].type, span) ? locals_[counter.index].type : narrowest(span);
  const bool is_read = !is_own || locals_in(statement.blocks[0]).contains(counter.index);
  const Code from = expressions_.as(first, type);
  const std::string passes = (is_read || !holds(Scalar::I32, span) ? from.typed() : from).bound(Binding::Or) +
                             "..=" + expressions_.as(last, type).bound(Binding::Or);
  levels_.emplace_back(is_reserved, &levels_.back());
  const std::string pass =
      is_read ? levels_.back().add(is_own ? identifier(procedure_.locals[counter.index].name) : "pass") : "_";
  out_.open("for {} in {}", pass, passes);
  if (is_own)
    locals_[counter.index] = {pass, type, true};
  else
    put_into(counter, {pass, type});
  block(statement.blocks[0], {});
  out_.close();
  levels_.pop_back();
}

void Body::call(const Statement& statement, Tail tail) {
  const prog::Procedure& callee = scope_.procedure_of(statement.callee);
  Texts arguments;
  for (std::uint32_t i = 0; i < callee.parameters; ++i)
    arguments.push_back(expressions_.as(statement.operands[i], callee.locals[i].type).text);
  std::string text = scope_.call(statement.callee, std::move(arguments), *this);
  if (!statement.has_result) return out_.line("{}{};", callee.result == sys::types::nothing ? "" : "_ = ", text);
  store(statement.operands.back(), types_.code(std::move(text), callee.result), tail);
}

} // namespace archec::embassy
