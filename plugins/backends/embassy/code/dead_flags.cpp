#include "code/dead_flags.hpp"

#include "code/flow.hpp"

namespace archec::embassy {
namespace {

using prog::Statement;
using Kind = Statement::Kind;

/// `is_read` says whether the value that the flag has after the block may be read. Gives the same for before it.
bool drop_unread(prog::Block& block, std::uint32_t flag, bool is_read) {
  for (std::size_t i = block.size(); i-- > 0;) {
    Statement& statement = block[i];
    if (statement.kind == Kind::Assign && sets(statement, flag) && statement.operands[1].is_constant()) {
      if (!is_read) block.erase(block.begin() + static_cast<std::ptrdiff_t>(i));
      is_read = false;
      continue;
    }
    const bool after = is_read || (statement.kind == Kind::Repeat && locals_in({&statement, 1}).contains(flag));
    // An If runs one of its blocks, and a Return nothing that follows. Anything else may go straight on.
    is_read = after && statement.kind != Kind::If && statement.kind != Kind::Return;
    for (prog::Block& inner : statement.blocks) is_read = drop_unread(inner, flag, after) || is_read;
    is_read = is_read || operands_with(statement, flag) > 0;
  }
  return is_read;
}

} // namespace

void drop_unread_flags(prog::Procedure& procedure) {
  // No name in a model has a space.
  for (std::uint32_t i = 0; i < procedure.locals.size(); ++i)
    if (procedure.locals[i].name.starts_with("fired ")) drop_unread(procedure.body, i, false);
}

} // namespace archec::embassy
