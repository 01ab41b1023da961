#include "code/body.hpp"
#include "code/dead_flags.hpp"

#include "program/statements.hpp"

namespace archec::embassy {
namespace {

using prog::Block;
using prog::Statement;
using Kind = Statement::Kind;

Range held_by(const sys::Type& type) {
  return sys::limits_of({.kind = sys::Type::Kind::Integer,
                         .bits = std::bit_ceil(std::max<std::uint8_t>(type.bits, 8)),
                         .is_signed = type.is_signed});
}

void drop_last_returns(Block& block) {
  if (!block.empty() && block.back().kind == Kind::Return && block.back().operands.empty()) block.pop_back();
  if (!block.empty() && block.back().kind != Kind::Repeat)
    for (Block& inner : block.back().blocks) drop_last_returns(inner);
}

/// `result = given; return result` becomes `return given`.
void drop_last_copy(Block& block) {
  if (block.size() < 2 || block.back().kind != Kind::Return || block.back().operands.empty()) return;
  const Statement& copy = block[block.size() - 2];
  prog::Expr& result = block.back().operands[0];
  const auto is_local = [](const prog::Expr& expr) { return expr.kind == prog::Expr::Kind::Local; };
  if (copy.kind != Kind::Assign || !std::ranges::all_of(copy.operands, is_local) ||
      !codegen::same(copy.operands[0], result))
    return;
  result = copy.operands[1];
  block.erase(block.end() - 2);
}

/// A Switch keeps only the cases that do anything, and with one such becomes an If.
void shorten_switch(Statement& choice) {
  for (std::size_t i = choice.blocks.size(); i-- > 0;) {
    if (!choice.blocks[i].empty()) continue;
    choice.blocks.erase(choice.blocks.begin() + static_cast<std::ptrdiff_t>(i));
    choice.among.erase(choice.among.begin() + static_cast<std::ptrdiff_t>(i));
  }
  if (choice.blocks.size() != 1) return;
  choice.kind = Kind::If;
  choice.operands[0] = prog::equals(choice.operands[0], choice.among[0].low.as_integer());
  choice.blocks.emplace_back();
}

/// An If starts with the branch that does anything, and takes in an If that is all there is to it.
void shorten_if(Statement& branch) {
  if (branch.blocks[0].empty()) {
    std::swap(branch.blocks[0], branch.blocks[1]);
    branch.operands[0] = prog::negation(std::move(branch.operands[0]));
  }
  if (!branch.blocks[1].empty() || branch.blocks[0].size() != 1) return;
  if (const Statement& only = branch.blocks[0][0]; only.kind != Kind::If || !only.blocks[1].empty()) return;
  Statement inner = std::move(branch.blocks[0][0]);
  branch.operands[0] = prog::both(std::move(branch.operands[0]), std::move(inner.operands[0]));
  branch.blocks[0] = std::move(inner.blocks[0]);
  if (!inner.where.file().empty()) branch.where = inner.where;
}

void shorten(Block& block) {
  for (Statement& statement : block) {
    for (Block& inner : statement.blocks) shorten(inner);
    if (statement.kind == Kind::Switch) shorten_switch(statement);
    if (statement.kind == Kind::If) shorten_if(statement);
  }
  std::erase_if(block, [](const Statement& statement) {
    return (statement.kind == Kind::If || statement.kind == Kind::Switch) &&
           std::ranges::all_of(statement.blocks, &Block::empty) && !codegen::may_fail(statement.operands[0]);
  });
}

} // namespace

Block checks_of(const Types& types, const prog::Expr& place, Location where) {
  return codegen::checks_of(types.model(), place, where, held_by);
}

codegen::Tidied shaped(const Types& types, const prog::Procedure& procedure, const Scope& scope) {
  const codegen::FindCallee find = [&](const prog::Callee& callee) -> const auto& {
    return scope.procedure_of(callee);
  };
  codegen::Tidied code = codegen::tidied(types.model(), procedure, find);
  Block& body = code.procedure.body;
  body = codegen::with_checks(types.model(), std::move(body), find, held_by);
  drop_unread_flags(code.procedure);
  drop_last_returns(body);
  drop_last_copy(body);
  shorten(body);
  return code;
}

} // namespace archec::embassy
