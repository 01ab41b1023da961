// Functions and actions.
#include "arche/read/readers.hpp"

#include <algorithm>

namespace archec::arche {
namespace {

using Kind = Action::Kind;

const Words action_words = {"let", "if", "for", "while", "await", "assert", "return"};
/// A lone action after a transition's `do` may be followed by these.
const Words followers = {"preempts", "satisfies"};

Block read_body(Cursor& in) {
  Block body;
  in.governed_block([&] { read_action(in, body); });
  return body;
}

void read_if(Cursor& in, Action& action) {
  action.operands.push_back(parse_expression(in, {"else"}));
  action.body = read_body(in);
  if (!in.accept_joint("else")) return;
  const Cursor::Nested nested(in);
  if (in.at("if"))
    read_action(in, action.otherwise);
  else
    action.otherwise = read_body(in);
}

void read_let(Cursor& in, Action& action) {
  action.name = in.new_name("a name");
  if (in.accept(":")) action.type = read_type(in);
  in.expect_joint("=");
  action.operands.push_back(parse_expression(in));
}

Expr read_wait(Cursor& in) {
  const Location where = in.here();
  if (!in.at("wait") || !in.next().is("(")) in.expected("`wait(`", "write `await wait(500ms)`");
  if (!in.accept("wait")) return {.where = where};
  const Token opening = in.open();
  Expr duration = parse_expression(in, {")"});
  in.close(opening);
  return duration;
}

void read_keyword_action(Cursor& in, const Keyword& keyword, Action& action) {
  if (keyword == "let") {
    action.kind = Kind::Let;
    read_let(in, action);
  } else if (keyword == "if") {
    action.kind = Kind::If;
    read_if(in, action);
  } else if (keyword == "for") {
    Loop loop = read_loop(in);
    action.kind = Kind::For;
    action.name = std::move(loop.variable);
    action.operands.push_back(std::move(loop.range));
    action.body = read_body(in);
  } else if (keyword == "while") {
    action.kind = Kind::While;
    action.operands.push_back(parse_expression(in));
    action.body = read_body(in);
  } else if (keyword == "await") {
    action.kind = Kind::Await;
    action.operands.push_back(read_wait(in));
  } else {
    action.kind = keyword == "assert" ? Kind::Assert : Kind::Return;
    if (keyword == "assert" || !in.at_statement_end()) action.operands.push_back(parse_expression(in, followers));
  }
}

/// An assignment or a call. False if it is neither.
bool read_plain_action(Cursor& in, Action& action) {
  if (!in.peek().is_name()) in.expected("an action", "write an assignment, a call, `let`, `if`, `for` or `return`");
  action.operands.push_back(parse_target(in));
  if (in.at({"=", "+=", "-="})) {
    action.kind = in.at("=") ? Kind::Assign : in.at("+=") ? Kind::AddTo : Kind::SubtractFrom;
    in.take();
    in.go_on();
    action.operands.push_back(parse_expression(in, followers));
    return true;
  }
  if (action.operands[0].op == Op::Call) return true;
  const bool steps = in.at({"+", "-"}) && in.next().is(in.peek().text);
  in.expected("`=`, `+=`, `-=` or `(`", in.at("==") ? "write `=` to assign"
                                        : steps     ? "write `+= 1` or `-= 1`"
                                                    : "assign to it, or call it with its arguments in `( )`");
  return false;
}

bool at_keyword_action(const Cursor& in) {
  if (in.peek().kind != Token::Kind::Word) return false;
  const Token next = in.next();
  if (in.matches(next, {"=", "+=", "-=", "."}) || (next.is("[") && next.glued())) return false;
  if (in.at({"send", "raise", "goto", "print"})) return false;
  // Two words in a row can only be a keyword, perhaps misspelt, and what it takes.
  return in.at(action_words) || next.is_name() || next.kind == Token::Kind::Number;
}

bool gives_value(const Block& block) {
  return std::ranges::any_of(block, [](const Action& action) {
    return (action.kind == Kind::Return && !action.operands.empty()) || gives_value(action.body) ||
           gives_value(action.otherwise);
  });
}

void read_parameters(Cursor& in, Function& function) {
  const Token opening = in.open();
  if (!in.at(")"))
    in.list([&] {
      Variable parameter{.name = in.new_name("a parameter's name")};
      in.expect(":");
      parameter.type = read_type(in);
      keep(function.parameters, std::move(parameter));
    });
  in.close(opening);
}

} // namespace

void read_action(Cursor& in, Block& block) {
  const Position start = in.peek().start;
  Action action;
  if (in.at({"var", "const"}) && in.next().is_name()) {
    in.error(in.here(), "expected an action, found `" + std::string(in.peek().text) + "`",
             "declare a local with `let`");
    read_keyword_action(in, {"let", in.place(in.take())}, action);
  } else if (at_keyword_action(in)) {
    const Keyword keyword = in.keyword(action_words, "an action");
    if (!keyword) return;
    read_keyword_action(in, keyword, action);
  } else if (!read_plain_action(in, action)) {
    return;
  }
  action.where = in.since(start);
  if ((action.kind != Kind::Let && action.kind != Kind::For) || !action.name.text.empty())
    block.push_back(std::move(action));
}

Block read_block(Cursor& in) {
  Block block;
  in.block([&] { read_action(in, block); });
  return block;
}

Block read_effect(Cursor& in) {
  if (in.at("{") || in.failed()) return read_block(in);
  Block block;
  read_action(in, block);
  return block;
}

Loop read_loop(Cursor& in) {
  Loop loop{.variable = in.new_name("the loop's variable")};
  in.expect_joint("in");
  loop.range = parse_range(in);
  return loop;
}

Function read_function(Cursor& in, const Keyword& keyword) {
  if (keyword == "extern") in.expect("fn");
  Function function{.name = in.new_name("the function's name"), .doc = in.doc(), .external = keyword == "extern"};
  if (in.at("("))
    read_parameters(in, function);
  else if (!in.at({"->", "{", "every", "satisfies"}) && !in.at_statement_end())
    in.expect("(");
  if (in.at(":")) in.error(in.here(), "expected `->` before the result's type, found `:`", "write `->`");
  if (in.accept_joint("->") || in.accept(":")) function.result = read_type(in);
  while (const Keyword detail = in.optional_keyword({"every", "satisfies"})) {
    if (detail == "every")
      in.set_once(detail, function.every, parse_expression(in, {"satisfies"}));
    else
      read_requirement_ids(in, function.satisfies, {"every"});
  }
  const Location body = in.here();
  const bool result_lost = in.failed() && !function.result;
  const std::size_t errors = in.diagnostics().errors();
  const bool header_broke = in.failed();
  function.body = read_block(in);
  function.damaged = header_broke || in.diagnostics().errors() > errors;
  if (result_lost && gives_value(function.body)) function.result = TypeRef{.name = {{}, body}};
  if (function.external && !function.body.empty())
    in.error(body, "expected no body for an `extern fn`, found one", "remove `extern`, or the body");
  return function;
}

} // namespace archec::arche
