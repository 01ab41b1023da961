#include "code/single_exit.hpp"

#include "codegen/tidying.hpp"
#include "program/statements.hpp"

#include <utility>

namespace archec::c {
namespace {

using prog::Block;
using prog::Expr;
using prog::Statement;
using Kind = Statement::Kind;

bool may_return(std::span<const Statement> block) {
  bool found = false;
  for_each_statement(block, [&](const Statement& statement) { found = found || statement.kind == Kind::Return; });
  return found;
}

bool must_return(const Block& block) {
  return std::ranges::any_of(block, [](const Statement& statement) {
    return statement.kind == Kind::Return ||
           (statement.kind == Kind::If && std::ranges::all_of(statement.blocks, must_return));
  });
}

class SingleExit {
public:
  SingleExit(const prog::Types& types, prog::Procedure& procedure) : types_(types), procedure_(procedure) {}

  void apply() {
    Block& body = procedure_.body;
    const bool gives_last = !body.empty() && body.back().kind == Kind::Return && !body.back().operands.empty();
    if (gives_last && !may_return(std::span(body).first(body.size() - 1))) return;
    if (procedure_.result != sys::types::nothing) result_ = add_local("result", procedure_.result);
    body = rewritten(std::move(body), false);
    if (done_) lower_flag(body);
    if (result_) body.push_back(prog::give(*result_));
  }

private:
  Expr add_local(std::string name, prog::TypeId type) {
    procedure_.locals.push_back({std::move(name), type});
    return local(types_, procedure_, procedure_.locals.size() - 1);
  }

  const Expr& done() { return done_ ? *done_ : done_.emplace(add_local("done", sys::types::boolean)); }

  bool has_flag(std::span<const Statement> block) const {
    bool found = false;
    for (const Statement& statement : block)
      codegen::for_each_expr(statement,
                             [&](const Expr& expr) { found = found || (done_ && codegen::same(expr, *done_)); });
    return found;
  }

  /// In the innermost block that has all its uses. An `if` that tests the flag follows another statement that sets it.
  void lower_flag(Block& block) {
    const auto uses_it = [&](const Statement& each) { return has_flag({&each, 1}); };
    const auto holds_it = [&](const Block& inner) { return has_flag(inner); };
    const auto first = std::ranges::find_if(block, uses_it);
    if (first->kind != Kind::Repeat && std::ranges::count_if(block, uses_it) == 1 &&
        std::ranges::count_if(first->blocks, holds_it) == 1)
      return lower_flag(*std::ranges::find_if(first->blocks, holds_it));
    block.insert(first, prog::assign(done(), prog::truth(false)));
  }

  /// If it `is_followed`, a Return must keep something outside this block from running.
  Block rewritten(Block block, bool is_followed) {
    const auto first = std::ranges::find_if(block, [](const Statement& each) { return may_return({&each, 1}); });
    if (first == block.end()) return block;
    Statement returning = std::move(*first);
    Block rest(std::make_move_iterator(first + 1), std::make_move_iterator(block.end()));
    block.erase(first, block.end());
    prog::append(block, returning.kind == Kind::Return ? in_place_of(returning, is_followed)
                                                       : around(std::move(returning), std::move(rest), is_followed));
    return block;
  }

  Block in_place_of(Statement& leaving, bool is_followed) {
    Block block;
    if (!leaving.operands.empty())
      block.push_back(prog::assign(*result_, std::move(leaving.operands[0]), leaving.where));
    if (is_followed) block.push_back(prog::assign(done(), prog::truth(true)));
    return block;
  }

  Block around(Statement statement, Block rest, bool is_followed) {
    if (statement.kind == Kind::If && std::ranges::any_of(statement.blocks, must_return))
      prog::append(statement.blocks[must_return(statement.blocks[0]) ? 1 : 0], std::exchange(rest, {}));
    const bool is_loop = statement.kind == Kind::Repeat;
    for (Block& inner : statement.blocks) inner = rewritten(std::move(inner), is_followed || is_loop || !rest.empty());
    if (is_loop) statement.operands.push_back(done());
    Block block{std::move(statement)};
    if (!rest.empty()) block.push_back(prog::when(prog::negation(done()), rewritten(std::move(rest), is_followed)));
    return block;
  }

  const prog::Types& types_;
  prog::Procedure& procedure_;
  std::optional<Expr> result_;
  std::optional<Expr> done_;
};

} // namespace

void give_single_exit(const prog::Types& types, prog::Procedure& procedure) { SingleExit(types, procedure).apply(); }

} // namespace archec::c
