#include "engine/engine.hpp"
#include "system/naming.hpp"

#include <cstring>
#include <fmt/core.h>

namespace archec::engine {
namespace {

using prog::Expr;

std::string misfit(const prog::Types& types, const Expr& fit, const Value& value) {
  const sys::Type& type = types[fit.type];
  if (fit.type == types.delay()) return "a negative wait, of " + format_duration(value.as_integer());
  const Range range = type.range || !types.is_real(fit.type) || types.grid_of(fit.type) != nullptr
                          ? types.range_of(fit.type)
                          : limits_of(type);
  const auto text = [&](const Value& v) {
    return type.kind == sys::Type::Kind::Duration ? format_duration(v.as_integer())
                                                  : types.text_of(sys::types::nothing, v);
  };
  return fmt::format("{} is outside the range of `{}`, which is {}..{}", text(value),
                     fit.destination.empty() ? type.name : fit.destination, text(range.low), text(range.high));
}

std::string what_happened(const prog::Types& types, const Expr& expr, eval::RunError error, const Value& operand) {
  if (expr.kind == Expr::Kind::Fit && error == eval::RunError::Overflow) return misfit(types, expr, operand);
  if (expr.kind == Expr::Kind::Element)
    return fmt::format("the index {} is outside its array's 0..{}", to_text(operand),
                       types[expr.operands[0].type].length - 1);
  return error == eval::RunError::Overflow ? "an overflow of 64 bits" : std::string(describe(error));
}

std::string what_happened(prog::Failure failure) {
  if (failure == prog::Failure::Assertion) return std::string(describe(eval::RunError::Assertion));
  return failure == prog::Failure::Unsettled
             ? fmt::format("a step that is still unsettled after {} transitions and events", prog::most_moves)
             : fmt::format("more than {} events pending", prog::most_events);
}

} // namespace

// NOLINTNEXTLINE(readability-function-cognitive-complexity): a flat table of one-line cases, in the hottest loop.
void Engine::run(const Routine& routine) {
  Word* const m = memory_.data();
  const Instruction* const code = image_.code.data();
  const auto real = [m](Address at) { return real_of(m[at]); };
  m[routine.way_back] = 0;
  for (const Instruction* next = code + routine.entry;;) {
    const Instruction& i = *next++;
    Word result = 0;
    // clang-format off
    switch (i.code) {
    case Code::Move: m[i.a] = m[i.b]; continue;
    case Code::Copy: std::memmove(m + i.a, m + i.b, i.d * sizeof(Word)); continue;
    case Code::CopyFrom:
      if (i.d == 1) m[i.a] = m[i.b + m[i.c]]; else std::memmove(m + i.a, m + i.b + m[i.c], i.d * sizeof(Word));
      continue;
    case Code::CopyTo:
      if (i.d == 1) m[i.a + m[i.c]] = m[i.b]; else std::memmove(m + i.a + m[i.c], m + i.b, i.d * sizeof(Word));
      continue;

    // Each of these leaves what is not plain to `apply`, below the switch.
    case Code::Add: if (__builtin_add_overflow(m[i.b], m[i.c], &result)) break; m[i.a] = result; continue;
    case Code::Subtract: if (__builtin_sub_overflow(m[i.b], m[i.c], &result)) break; m[i.a] = result; continue;
    case Code::Multiply: if (__builtin_mul_overflow(m[i.b], m[i.c], &result)) break; m[i.a] = result; continue;
    case Code::Divide: if (m[i.c] <= 0) break; m[i.a] = m[i.b] / m[i.c]; continue;
    case Code::Modulo: if (m[i.c] <= 0 || m[i.b] < 0) break; m[i.a] = m[i.b] % m[i.c]; continue;
    case Code::Fit: if (m[i.b] < m[i.c] || m[i.b] > m[i.c + 1]) break; m[i.a] = m[i.b]; continue;
    case Code::Index: if (m[i.b] < 0 || m[i.b] >= i.c) break; m[i.a] = m[i.b]; continue;
    case Code::Apply: break;

    case Code::Min: m[i.a] = std::min(m[i.b], m[i.c]); continue;
    case Code::Max: m[i.a] = std::max(m[i.b], m[i.c]); continue;
    case Code::BitAnd: m[i.a] = m[i.b] & m[i.c]; continue;
    case Code::BitOr: m[i.a] = m[i.b] | m[i.c]; continue;
    case Code::BitXor: m[i.a] = m[i.b] ^ m[i.c]; continue;
    case Code::AddReal: m[i.a] = word_of(real(i.b) + real(i.c)); continue;
    case Code::SubtractReal: m[i.a] = word_of(real(i.b) - real(i.c)); continue;
    case Code::MultiplyReal: m[i.a] = word_of(real(i.b) * real(i.c)); continue;
    case Code::DivideReal: m[i.a] = word_of(real(i.b) / real(i.c)); continue;
    case Code::LessReal: m[i.a] = real(i.b) < real(i.c) ? 1 : 0; continue;
    case Code::LessEqualReal: m[i.a] = real(i.b) <= real(i.c) ? 1 : 0; continue;
    case Code::EqualReal: m[i.a] = real(i.b) == real(i.c) ? 1 : 0; continue;
    case Code::ToReal: m[i.a] = word_of(static_cast<double>(m[i.b])); continue;

    case Code::Jump: next = code + i.a; continue;
    case Code::JumpIfEqual: if (m[i.b] == m[i.c]) next = code + i.a; continue;
    case Code::JumpIfUnequal: if (m[i.b] != m[i.c]) next = code + i.a; continue;
    case Code::JumpIfLess: if (m[i.b] < m[i.c]) next = code + i.a; continue;
    case Code::JumpIfLessEqual: if (m[i.b] <= m[i.c]) next = code + i.a; continue;
    case Code::Table: next = code + next[std::min<std::uint64_t>(static_cast<std::uint64_t>(m[i.b]), i.c)].a; continue;
    case Code::Return:
      if (m[i.b] == 0) return;
      next = code + m[i.b];
      continue;
    case Code::Loop:
      if (m[i.b] >= m[i.c]) continue;
      if (--rounds_left_ < 0) throw Runaway();
      ++m[i.b];
      next = code + i.a;
      continue;
    case Code::Call:
      if (--rounds_left_ < 0) throw Runaway();
      m[i.b] = next - code;
      next = code + i.a;
      continue;

    case Code::Count: ++m[i.a]; m[i.a + 1] = ++counted_; continue;
    case Code::Start: start_timer(i.a, m[i.b]); continue;
    case Code::Stop: stop_timer(i.a); continue;
    case Code::Send: send(image_.crossings[i.a], m + i.b, false); continue;
    case Code::Input: input(image_.crossings[i.a], m + i.b); continue;
    case Code::Pass:
      filter(image_.crossings[i.a], i.d, m + i.b, {later(journey_.delay, m[i.c]), journey_.is_published, journey_.place});
      continue;
    case Code::Discard: world_.discards(image_.crossings[i.a], m + i.b, *image_.crossings[i.a].filters[i.d].fault); continue;
    case Code::HasRoom: m[i.a] = has_room(image_.crossings[i.b]) ? 1 : 0; continue;
    case Code::Effect: effect(i); continue;
    }
    // clang-format on
    apply(i);
  }
}

/// By the evaluator's own arithmetic, so that the two cannot differ.
void Engine::apply(const Instruction& instruction) {
  const prog::Types& types = image_.program.types;
  const Expr& expr = *image_.sites[instruction.d].expr;
  const bool indexes = expr.kind == Expr::Kind::Element;
  const Value first = value_of(memory_[instruction.b], expr.operands[indexes ? 1 : 0].range);
  eval::RunError error = indexes ? eval::RunError::Index : eval::RunError::None;
  Value result;
  if (indexes)
    result = Value::integer(first.as_integer() < 0 ? 0 : instruction.c - 1);
  else if (expr.kind == Expr::Kind::Fit)
    result = types.stored(expr.type, first, error);
  else if (expr.kind == Expr::Kind::Cast)
    result = eval::cast(types[expr.type], first, error);
  else if (expr.operands.size() == 1)
    result = eval::apply(expr.op, first, error);
  else
    result = eval::apply(expr.op, first, value_of(memory_[instruction.c], expr.operands[1].range), error);
  memory_[instruction.a] = word_of(result);
  if (error != eval::RunError::None)
    world_.fails({what_happened(types, expr, error, first), expr.where, owner_of(image_.sites[instruction.d])});
}

void Engine::effect(const Instruction& instruction) {
  using Kind = prog::Statement::Kind;
  const Site& site = image_.sites[instruction.d];
  Word* operands = memory_.data() + instruction.a;
  if (site.expr != nullptr) {
    if (!world_.read(*site.expr, operands))
      world_.fails({fmt::format("`{}` is needed, and unknown",
                                sys::name_of(image_.program.system, sys::ObservableId(site.expr->index))),
                    site.expr->where, part_});
    return;
  }
  const prog::Statement& statement = *site.statement;
  switch (statement.kind) {
  case Kind::Choose: *operands = world_.choose({statement.choice, statement.among, instruction.d}); break;
  case Kind::Fail: world_.fails({what_happened(statement.failure), statement.where, owner_of(site)}); break;
  case Kind::Print: world_.prints(statement, operands, owner_of(site)); break;
  case Kind::Settle: settle(statement.part); break;
  case Kind::Suspend: suspend(statement.part, 1); break;
  case Kind::Resume: suspend(statement.part, -1); break;
  default: restart(statement.part);
  }
}

} // namespace archec::engine
