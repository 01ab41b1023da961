// Actions and functions.
#include "arche/write/writers.hpp"

#include <fmt/ranges.h>

namespace archec::arche {
namespace {

using namespace model;
using Kind = Action::Kind;
using syntax::print;

void write_if(Page& page, const Action& action) {
  write_actions(page, action.where, "if " + print(action.operands[0]), action.body);
  for (const Block* rest = &action.otherwise; !rest->empty(); rest = &rest->front().otherwise) {
    const Action& first = rest->front();
    const bool chains = rest->size() == 1 && first.kind == Kind::If;
    const std::size_t line = page.size();
    write_actions(page, first.where, chains ? "else if " + print(first.operands[0]) : "else",
                  chains ? first.body : *rest);
    join_blocks(page, line);
    if (!chains) return;
  }
}

std::string spell_simple(const Action& action) {
  const std::string last = action.operands.empty() ? "" : print(action.operands.back());
  switch (action.kind) {
  case Kind::Assign: return spell_leading(action.operands[0]) + " = " + last;
  case Kind::AddTo: return spell_leading(action.operands[0]) + " += " + last;
  case Kind::SubtractFrom: return spell_leading(action.operands[0]) + " -= " + last;
  case Kind::Let: return fmt::format("let {} = {}", spell_variable({.name = action.name, .type = action.type}), last);
  case Kind::Await: return "await wait(" + last + ")";
  case Kind::Assert: return "assert " + last;
  case Kind::Return: return last.empty() ? "return" : "return " + last;
  default: return spell_leading(action.operands[0]);
  }
}

} // namespace

void write(Page& page, const Action& action) {
  if (action.kind == Kind::If)
    write_if(page, action);
  else if (action.kind == Kind::For)
    write_actions(page, action.where, spell_loop({action.name, action.operands[0]}), action.body);
  else if (action.kind == Kind::While)
    write_actions(page, action.where, "while " + print(action.operands[0]), action.body);
  else
    add_line(page, action.where, spell_simple(action));
}

void write_actions(Page& page, Location where, const std::string& head, const Block& actions) {
  add_braces(page, where, head, [&] { write_all(page, actions); });
}

void write(Page& page, const Function& function) {
  std::vector<std::string> parameters(function.parameters.size());
  std::ranges::transform(function.parameters, parameters.begin(), spell_variable);
  std::string head = fmt::format("{}fn {}({})", function.external ? "extern " : "", spell_name(function.name),
                                 fmt::join(parameters, ", "));
  if (function.result) head += " -> " + spell_type(*function.result);
  if (function.every) head += " every " + print(*function.every);
  if (!function.satisfies.empty()) head += " satisfies " + spell_ids(function.satisfies);
  add_doc(page, function.doc);
  add_block(page, function.name.where, head, [&] { write_all(page, function.body); });
}

} // namespace archec::arche
