#include "code/flow.hpp"

#include "codegen/tidying.hpp"

namespace archec::embassy {
namespace {

using prog::Block;
using prog::Expr;
using prog::Statement;
using Kind = Statement::Kind;

bool is_local(const Expr& expr, std::uint32_t local) { return expr.kind == Expr::Kind::Local && expr.index == local; }

/// On one path. A store in a loop, or to a piece, counts as two.
std::size_t most_stores(Statements block, std::uint32_t local) {
  std::size_t all = 0;
  for (const Statement& statement : block) {
    std::size_t inside = 0;
    for (const Block& inner : statement.blocks) inside = std::max(inside, most_stores(inner, local));
    if (const Expr* target = codegen::target_of(statement);
        target != nullptr && is_local(codegen::whole_of(*target), local))
      inside += is_local(*target, local) ? 1 : 2;
    all += statement.kind == Kind::Repeat ? 2 * inside : inside;
  }
  return all;
}

} // namespace

bool always_returns(Statements block) {
  if (block.empty()) return false;
  const Statement& last = block.back();
  return last.kind == Kind::Return ||
         (last.kind == Kind::If && always_returns(last.blocks[0]) && always_returns(last.blocks[1]));
}

std::ptrdiff_t operands_with(const Statement& statement, std::uint32_t local) {
  return std::ranges::count_if(statement.operands, [&](const Expr& operand) {
    return contains(operand, [&](const Expr& each) { return is_local(each, local); });
  });
}

bool sets(const Statement& statement, std::uint32_t local) {
  const Expr* target = codegen::target_of(statement);
  return target != nullptr && is_local(*target, local) && statement.kind != Kind::Repeat &&
         operands_with(statement, local) == 1;
}

bool yields(const Statement& statement, std::uint32_t local) {
  if (statement.kind != Kind::If) return statement.kind != Kind::Choose && sets(statement, local);
  return operands_with(statement, local) == 0 && std::ranges::all_of(statement.blocks, [&](Statements inner) {
           return !inner.empty() && yields(inner.back(), local) &&
                  !locals_in(inner.first(inner.size() - 1)).contains(local);
         });
}

bool surely_sets(Statements block, std::uint32_t local) {
  const auto first = std::ranges::find_if(
      block, [&](const Statement& statement) { return locals_in({&statement, 1}).contains(local); });
  if (first == block.end()) return false;
  return sets(*first, local) || (first->kind == Kind::If && operands_with(*first, local) == 0 &&
                                 surely_sets(first->blocks[0], local) && surely_sets(first->blocks[1], local));
}

bool starts_afresh(Statements block, std::uint32_t local) {
  return surely_sets(block, local) || std::ranges::all_of(block, [&](const Statement& statement) {
           const bool counts = statement.kind == Kind::Repeat && is_local(statement.operands[0], local);
           return counts ||
                  (operands_with(statement, local) == 0 && std::ranges::all_of(statement.blocks, [&](Statements inner) {
                     return starts_afresh(inner, local);
                   }));
         });
}

bool changes(Statements block, std::uint32_t local) { return most_stores(block, local) > 1; }

} // namespace archec::embassy
