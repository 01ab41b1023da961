// States and transitions.
#include "arche/read/readers.hpp"
#include "base/words.hpp"

#include <fmt/core.h>
#include <tuple>
#include <utility>

namespace archec::arche {
namespace {

const Words clauses = {"on", "after", "sometime", "maybe", "if", "in", "else", "do", "preempts", "satisfies"};
const Words after_guard = {"for", "on", "after", "sometime", "maybe", "if", "else", "do", "preempts", "satisfies"};
const Words marks = {"pseudo", "progress", "history", "satisfies"};
const Words members = {"state", "region", "entry", "exit", "for", "pseudo", "progress", "history", "satisfies"};

void set_trigger(Cursor& in, const Keyword& keyword, Transition& transition) {
  if (transition.trigger.kind != Trigger::Kind::None)
    in.fail(keyword.where, "expected one trigger, found a second", "write a transition for each trigger");
  if (keyword == "on")
    transition.trigger = read_trigger(in);
  else if (keyword == "after")
    transition.trigger = {.kind = Trigger::Kind::After, .delay = parse_value(in)};
  else
    transition.trigger.kind = keyword == "sometime" ? Trigger::Kind::Sometime : Trigger::Kind::Maybe;
}

/// `if C [for D]`, `else`, `in State`, or words in quotes.
void read_guard(Cursor& in, Transition& transition, const Keyword& keyword) {
  if (transition.guard || transition.is_else)
    in.fail(keyword.where, "expected one guard, found a second", "join conditions with `and`; `else` stands alone");
  transition.is_else = keyword == "else";
  if (transition.is_else) return;
  transition.guard = parse_expression(in, after_guard);
  if (in.accept_joint("for")) transition.debounce = parse_value(in);
}

void read_clauses(Cursor& in, Transition& transition) {
  for (bool has_effect = false;;) {
    const bool bare_guard = in.at("in") || in.at_string();
    const Keyword keyword = bare_guard ? Keyword{"if", in.here()} : in.optional_keyword(clauses);
    if (!keyword) return;
    if (keyword == "if" || keyword == "in" || keyword == "else") {
      read_guard(in, transition, keyword);
    } else if (keyword == "do") {
      if (std::exchange(has_effect, true)) in.repeated(keyword);
      transition.effect = read_effect(in);
    } else if (keyword == "preempts") {
      transition.preempts = true;
    } else if (keyword == "satisfies") {
      read_requirement_ids(in, transition.satisfies);
    } else {
      set_trigger(in, keyword, transition);
    }
  }
}

void read_transition(Cursor& in, std::vector<Repeated<Transition>>& transitions) {
  const Position start = in.peek().start;
  const std::size_t errors = in.diagnostics().errors();
  Transition transition{.doc = in.doc()};
  if (!in.accept("*")) transition.source = parse_path(in, "a state or a transition");
  if (in.accept_joint("->"))
    transition.target = parse_path(in, "the target state");
  else if (in.peek().kind != Token::Kind::Word)
    in.expected("`->` or a trigger", "write a transition as `A -> B on MESSAGE`, and a state as `state A`");
  read_clauses(in, transition);
  if (in.at("{")) in.expected("`do`", "put `do` before the transition's actions");
  if (in.failed()) read_block(in); // Its actions may have mistakes of their own.
  transition.where = in.since(start);
  // Nothing refers to a transition, and half of one would only mislead.
  if (in.diagnostics().errors() == errors) transitions.push_back({.item = std::move(transition)});
}

void read_repeated(Cursor& in, std::vector<Repeated<Transition>>& transitions) {
  Repeated<Transition> repeated{.loop = read_loop(in)};
  in.governed_block([&] {
    if (in.at({"state", "region"}) && in.next().is_name() && !in.matches(in.next(), clauses))
      in.expected("a transition", "`for` repeats transitions only; `region Name[N]` repeats states");
    if (in.at("for") && in.next().is_name() && in.accept("for"))
      read_repeated(in, repeated.body);
    else
      read_transition(in, repeated.body);
  });
  if (!repeated.loop.variable.text.empty()) transitions.push_back(std::move(repeated));
}

void read_mark(Cursor& in, const Keyword& keyword, State& state) {
  if (keyword == "satisfies") {
    read_requirement_ids(in, state.satisfies, marks);
    return;
  }
  if (keyword == "history") {
    if (state.history != History::None) in.repeated(keyword);
    const bool deep = !in.at(marks) && in.optional_keyword({"deep", "shallow"}) == "deep";
    state.history = deep ? History::Deep : History::Shallow;
    return;
  }
  const Keyword mark = keyword == "pseudo" ? in.keyword({"initial", "final", "end"}) : keyword;
  state.initial = state.initial || mark == "initial";
  state.final = state.final || mark == "final";
  state.end = state.end || mark == "end";
  state.progress = state.progress || mark == "progress";
}

bool at_bare_mark(const Cursor& in) {
  return in.at({"initial", "final", "end"}) && (Cursor::ends_statement(in.next()) || in.next().is("{"));
}

void refuse_bare_mark(Cursor& in) {
  if (at_bare_mark(in)) in.expected("`pseudo`", fmt::format("write `pseudo {}`", in.peek().text));
}

void read_marks(Cursor& in, State& state) {
  refuse_bare_mark(in);
  while (const Keyword keyword = in.optional_keyword(marks)) read_mark(in, keyword, state);
}

/// States may be called `entry` or `state`, so what follows the first word decides.
bool at_transition(const Cursor& in) {
  if (in.peek().kind != Token::Kind::Word) return true;
  const Token next = in.next();
  if (next.kind == Token::Kind::Symbol && !in.matches(next, {"{", "}", ";"})) return true;
  if (in.at({"state", "region", "for", "satisfies"})) return false;
  if (in.at({"entry", "exit"}) && next.is("do")) return false;
  if (in.at(marks) && next.is("satisfies")) return false;
  if (in.matches(next, clauses)) return true;
  if (in.at(members)) return false;
  return !likely_meant(in.peek().text, std::vector<std::string>(members.begin(), members.end()));
}

/// `state A, B { ... }` copies its body, which doubles at each level if such lines are nested.
constexpr std::size_t max_copies = 10'000;

std::size_t count_states(const State& state) {
  std::size_t count = 1;
  for (const State& child : state.children) count += count_states(child);
  return count;
}

void read_members(Cursor& in, State& state);

void read_states(Cursor& in, const Keyword& keyword, State& parent) {
  const std::size_t errors = in.diagnostics().errors();
  State shared{.doc = in.doc(), .is_region = keyword == "region"};
  std::vector<std::pair<Name, std::optional<Expr>>> declared;
  in.list([&] {
    Name name = in.new_name(shared.is_region ? "the region's name" : "the state's name");
    if (in.at("[") && !shared.is_region) in.expected("the end of the state's name", "only a `region` may be repeated");
    declared.emplace_back(std::move(name), read_count(in));
  });
  read_marks(in, shared);
  read_members(in, shared);
  read_marks(in, shared);
  if (declared.size() > 1 && !shared.children.empty() && declared.size() * count_states(shared) > max_copies) {
    in.error(keyword.where, fmt::format("this declares more than {} states", max_copies), "share a body among fewer");
    shared.children.clear();
  }
  shared.damaged = in.diagnostics().errors() > errors;
  std::vector<State> states(declared.size() - 1, shared);
  states.push_back(std::move(shared));
  for (std::size_t i = 0; i < states.size(); ++i) {
    std::tie(states[i].name, states[i].count) = std::move(declared[i]);
    keep(parent.children, std::move(states[i]));
  }
}

/// A state's `entry` and `exit`, each of which it may give once.
struct Actions {
  std::optional<Block> entry;
  std::optional<Block> exit;
};

void read_member(Cursor& in, const Keyword& keyword, State& state, Actions& actions) {
  if (keyword == "state" || keyword == "region") {
    read_states(in, keyword, state);
  } else if (keyword == "for") {
    read_repeated(in, state.transitions);
  } else if (keyword == "entry" || keyword == "exit") {
    in.set_once(keyword, keyword == "entry" ? actions.entry : actions.exit,
                in.accept("do") ? read_effect(in) : read_block(in));
  } else {
    read_mark(in, keyword, state);
    read_marks(in, state);
  }
}

void read_members(Cursor& in, State& state) {
  Actions actions;
  in.block([&] {
    refuse_bare_mark(in);
    if (!at_transition(in)) {
      read_member(in, in.keyword(members, "a state or a transition"), state, actions);
    } else if (in.peek().is_name() && in.next().is("{")) {
      in.error(in.here(), fmt::format("expected `state` or `region` before `{}`", in.peek().text), "add `state`");
      read_states(in, {"state", in.here()}, state);
    } else {
      read_transition(in, state.transitions);
    }
  });
  state.entry = std::move(actions.entry).value_or(Block());
  state.exit = std::move(actions.exit).value_or(Block());
}

} // namespace

Trigger read_trigger(Cursor& in) {
  // A message may be called `stale` or `after`.
  const Token next = in.next();
  const bool takes_more = !Cursor::ends_statement(next) && !in.matches(next, clauses) && !in.matches(next, {"{", "."});
  if (takes_more && in.accept("after")) return {.kind = Trigger::Kind::After, .delay = parse_value(in)};
  const bool stale = takes_more && in.accept("stale");
  Trigger trigger{.kind = stale ? Trigger::Kind::Stale : Trigger::Kind::On,
                  .name = in.dotted_name(stale ? "a port" : "a message, a port or an event")};
  if (in.at({",", "or"})) in.expected("one trigger", "write it once for each trigger");
  return trigger;
}

State read_machine(Cursor& in, Location where) {
  State machine{.name = {{}, where}, .doc = in.doc()};
  read_members(in, machine);
  return machine;
}

} // namespace archec::arche
