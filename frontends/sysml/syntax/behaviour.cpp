// Transitions, successions and actions.
#include "syntax/parser.hpp"

namespace archec::sysml {

bool Parser::read_behaviour(Element& element) {
  if (in_.at({"entry", "do", "exit"})) {
    element.role = in_.take().span.text;
    read_state_action(element);
    read_body(element);
    return true;
  }
  // Whether `accept` and `if` start an action or a transition shows only at their end.
  std::size_t ahead = 0;
  while (in_.at({"accept", "if"}) && !in_.at({";", "{", "}", "then", "do", ""}, ahead)) ++ahead;
  const bool leads_on = ahead > 0 && in_.at({"then", "do"}, ahead);
  if (leads_on || in_.at({"transition", "first", "else"}) || (in_.at("succession") && !in_.at("flow", 1))) {
    read_transition(element);
    return true;
  }
  if (read_control(element)) return true;
  if (!read_action_node(element)) return false;
  read_body(element);
  return true;
}

void Parser::read_transition(Element& transition) {
  transition.kind = in_.at({"first", "succession"}) ? "succession" : "transition";
  if (in_.accept({"transition", "succession"})) {
    // `transition a then b` names its source, and `transition t first a then b` itself.
    if (!in_.at({"then", "accept", "if", "do", ".", "::"}, 1)) read_declaration(transition);
  }
  if (in_.accept("first") || in_.at_name()) {
    if (in_.at("[")) read_multiplicity(in_);
    transition.source = read_path(in_, "the source");
    if (in_.at("[")) read_multiplicity(in_);
  }
  if (transition.kind == "succession" && in_.at({";", "{"})) return read_body(transition);
  if (in_.accept("accept")) read_accept(transition);
  if (in_.accept("if")) transition.guard = read_expression(in_);
  if (in_.accept("do")) {
    const std::size_t start = in_.position();
    Element& effect = add(transition, {}, "effect");
    read_state_action(effect);
    if (in_.at("{")) read_body(effect);
    finish(effect, start);
    if (in_.at(";") && in_.at("then", 1)) in_.take();
  }
  if (in_.at("else"))
    transition.marks.push_back(in_.take().span.text);
  else if (!in_.accept("then"))
    in_.expected("`then`", "write `first SOURCE accept TRIGGER if GUARD do ACTION then TARGET;`, in that order");
  if (in_.at("[")) read_multiplicity(in_);
  transition.target = read_path(in_, "the target");
  if (in_.at("[")) read_multiplicity(in_);
  read_body(transition);
}

/// After `entry`, `do` or `exit`, and up to its body.
void Parser::read_state_action(Element& action) {
  action.kind = "action";
  if (in_.at_name() || in_.at("action")) {
    read_with_role(action, "action");
    read_value(action);
  }
  read_action_node(action);
}

/// `send`, `accept`, `assign` or `terminate`, up to its body.
bool Parser::read_action_node(Element& action) {
  if (!in_.at({"send", "accept", "assign", "terminate"})) return false;
  action.kind = in_.take().span.text;
  if (action.kind == "accept") {
    read_accept(action);
  } else if (action.kind == "assign") {
    action.target = read_primary(in_);
    if (!in_.accept(":=")) in_.expected("`:=`", "write `assign NAME := VALUE`");
    action.value = read_expression(in_);
  } else {
    if (!in_.at({";", "{", "via", "to", "then"})) action.value = read_expression(in_);
    if (in_.accept("via")) action.via = read_expression(in_);
    if (in_.accept("to")) action.target = read_expression(in_);
  }
  return true;
}

/// `if`, `while`, `loop` or `for`, to its end.
bool Parser::read_control(Element& action) {
  if (!in_.at({"if", "while", "loop", "for"})) return false;
  const Tokens::Nested nested(in_);
  action.kind = in_.take().span.text;
  if (action.kind == "for") {
    const std::size_t start = in_.position();
    Element& variable = add(action, "loop variable");
    read_declaration(variable);
    finish(variable, start);
    in_.expect("in");
  }
  if (action.kind != "loop") action.guard = read_expression(in_);
  read_branch(action, "body");
  if (action.kind == "if" && in_.at("else") && in_.at({"{", "if", "action"}, 1) && in_.accept("else"))
    read_branch(action, "else");
  if (action.kind != "if" && in_.accept("until")) {
    action.value = read_expression(in_);
    in_.expect(";");
  }
  return true;
}

void Parser::read_branch(Element& owner, std::string_view role) {
  const std::size_t start = in_.position();
  Element& branch = add(owner, "action", role);
  if (role != "else" || !in_.at("if") || !read_control(branch)) {
    if (in_.accept("action")) read_declaration(branch);
    if (!in_.at("{")) in_.expect("{");
    read_body(branch);
  }
  finish(branch, start);
}

void Parser::read_accept(Element& owner) {
  if (!in_.at({"at", "after", "when"})) read_payload(owner);
  if (in_.at({"at", "after", "when"})) {
    owner.marks.push_back(in_.take().span.text);
    owner.value = read_expression(in_);
  }
  if (in_.accept("via")) owner.via = read_expression(in_);
}

} // namespace archec::sysml
