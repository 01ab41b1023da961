// Requirements, chains, and what conditions and traces them.
#include "arche/read/readers.hpp"
#include "syntax/ears.hpp"

#include <fmt/core.h>

namespace archec::arche {
namespace {

const Words demands = {"requirement", "property", "metric", "chain", "while"};
const Words members = {"text",   "property",     "metric",      "satisfied-by", "verified-by",
                       "verify", "derived-from", "requirement", "chain",        "while"};

/// Where requirements go, and the conditions of the `while` blocks around them.
struct Surroundings {
  std::vector<Requirement>& requirements;
  std::vector<Chain>& chains;
  const std::vector<Expr>& conditions;
};

void read_demand(Cursor& in, const Keyword& keyword, const Surroundings& around);

/// In `while a and b for 2s`, all of the condition must have held, as in a transition's guard.
Expr read_condition(Cursor& in) {
  const Token first = in.peek();
  Expr condition = parse_formula(in, {"for"});
  if (!in.accept_joint("for")) return condition;
  Expr duration = parse_duration(in);
  if (in.failed()) return duration;
  if (!in.at("{") && !in.at_statement_end()) { // The `for` is in the midst of it, so it belongs to one term.
    in.rewind(first);
    return parse_formula(in);
  }
  Expr held{.op = Op::For, .where = in.since(first.start)};
  held.operands.push_back(std::move(condition));
  held.operands.push_back(std::move(duration));
  return held;
}

/// `PLAN`, `CASE` or `PLAN/CASE`
Name read_test_id(Cursor& in) {
  const Position start = in.peek().start;
  Name test = in.id("the id of a test plan or a case");
  if (in.accept("/")) test.text += "/" + in.id("a case's id").text;
  return {in.failed() ? std::string() : std::move(test.text), in.since(start)};
}

void read_tests(Cursor& in, Requirement& requirement) {
  in.list([&] { keep(requirement.verified_by, read_test_id(in)); });
}

void read_claim(Cursor& in, const Keyword& keyword, Requirement& requirement) {
  const Location where = in.here();
  if (keyword == "metric")
    requirement.metrics.push_back(parse_formula(in));
  else if (!in.statement_has("shall"))
    requirement.properties.push_back(parse_formula(in));
  else if (std::optional<Sentence> sentence = parse_sentence(in))
    requirement.sentences.push_back(std::move(*sentence));
  else
    requirement.properties.push_back({.where = where});
}

/// `property R1: ...`, as against a requirement's own `property ...`.
bool at_named_claim(const Cursor& in) {
  if (!in.peek().is_name() && in.peek().kind != Token::Kind::Number) return false;
  const Token next = in.after_id();
  return next.is(":") || (next.kind == Token::Kind::String && in.after(next).is(":"));
}

void read_member(Cursor& in, Requirement& requirement, const Surroundings& around) {
  const Keyword keyword = in.keyword(members, "a part of the requirement");
  if (keyword == "text") {
    in.accept(":");
    in.go_on();
    if (Name text = in.string("the requirement's text"); !in.failed())
      in.set_once(keyword, requirement.text, std::move(text));
  } else if ((keyword == "property" || keyword == "metric") && !at_named_claim(in)) {
    in.accept(":");
    in.go_on();
    read_claim(in, keyword, requirement);
  } else if (keyword == "satisfied-by") {
    in.list([&] { requirement.satisfied_by.push_back(parse_path(in, "a component, or something in one")); });
  } else if (keyword == "verified-by") {
    read_tests(in, requirement);
  } else if (keyword == "verify") {
    read_settings(in, {"tests"}, [&](const Keyword&) { read_tests(in, requirement); });
  } else if (keyword == "derived-from") {
    read_requirement_ids(in, requirement.derived_from);
  } else if (keyword) {
    read_demand(in, keyword, {requirement.children, around.chains, around.conditions});
  }
}

Requirement read_requirement(Cursor& in, const Keyword& keyword, const Surroundings& around) {
  Requirement requirement{
      .id = in.id("the requirement's id"), .doc = in.doc(), .title = read_title(in), .conditions = around.conditions};
  if (keyword == "requirement") {
    if (in.at(":")) in.expected("a title or `{`", "for a requirement in one line, write `property ID: FORMULA`");
    in.block([&] { read_member(in, requirement, around); });
    return requirement;
  }
  if (!in.accept_joint(":")) in.expected("`:`", fmt::format("give it an id, as in `{} R1: ...`", keyword.word));
  read_claim(in, keyword, requirement);
  return requirement;
}

Chain read_chain(Cursor& in, const std::vector<Expr>& conditions) {
  const std::size_t errors = in.diagnostics().errors();
  Chain chain{.id = in.id("the chain's id"), .doc = in.doc(), .title = read_title(in), .conditions = conditions};
  std::optional<Expr> from;
  std::optional<Expr> to;
  std::optional<Expr> budget;
  const Words settings = {"from", "to", "budget"};
  read_settings(in, settings, [&](const Keyword& keyword) {
    in.set_once(keyword, keyword == "from" ? from : keyword == "to" ? to : budget, parse_formula(in, settings));
  });
  if (const char* missing = !from     ? "from"
                            : !to     ? "to"
                            : !budget ? "budget"
                                      : nullptr;
      missing != nullptr && in.at_statement_end() && in.diagnostics().errors() == errors)
    in.error(chain.id.where, fmt::format("expected `{}` in this chain, found none", missing),
             "write `{ from EVENT; to EVENT; budget 30ms }`");
  const Expr invalid{.where = chain.id.where};
  chain.from = std::move(from).value_or(invalid);
  chain.to = std::move(to).value_or(invalid);
  chain.budget = std::move(budget).value_or(invalid);
  return chain;
}

void read_while(Cursor& in, const Surroundings& around) {
  std::vector<Expr> conditions = around.conditions;
  conditions.push_back(read_condition(in));
  in.governed_block([&] {
    if (const Keyword inner = in.keyword(demands))
      read_demand(in, inner, {around.requirements, around.chains, conditions});
  });
}

void read_demand(Cursor& in, const Keyword& keyword, const Surroundings& around) {
  if (keyword == "while")
    read_while(in, around);
  else if (keyword == "chain")
    keep(around.chains, read_chain(in, around.conditions));
  else
    keep(around.requirements, read_requirement(in, keyword, around));
}

} // namespace

void read_demand(Cursor& in, const Keyword& keyword, File& file) {
  read_demand(in, keyword, Surroundings{file.requirements, file.chains, {}});
}

void read_trace(Cursor& in, File& file) {
  const Keyword relation = in.keyword({"satisfies", "verifies"});
  std::vector<Expr> elements;
  std::vector<Name> tests;
  in.list([&] {
    if (relation == "satisfies")
      elements.push_back(parse_path(in, "a component, or something in one"));
    else
      tests.push_back(read_test_id(in));
  });
  in.expect_joint("->");
  std::vector<Name> requirements;
  read_requirement_ids(in, requirements);
  for (const Name& requirement : requirements) {
    for (const Expr& element : elements) file.satisfactions.push_back({element, requirement});
    for (const Name& test : tests) file.verifications.push_back({test, requirement});
  }
}

Define read_define(Cursor& in) {
  Define define{.name = in.new_name("a name"), .doc = in.doc()};
  in.expect_joint("=");
  define.value = parse_formula(in);
  return define;
}

void read_monitor(Cursor& in, File& file) {
  MonitorCondition monitor;
  in.list(
      [&] {
        if (in.at("while")) in.expected("a kind of check", "name the checks, as in `monitor period, counter while C`");
        keep(monitor.checks, in.id("a kind of check, such as `period`"));
      },
      {"while"});
  in.expect("while");
  monitor.condition = read_condition(in);
  if (!in.failed()) file.monitor_conditions.push_back(std::move(monitor));
}

void read_bound(Cursor& in, File& file) {
  Bound bound{.field = parse_path(in, "a message's field")};
  in.expect_joint("in");
  read_values(in, bound.values);
  if (!in.failed()) file.bounds.push_back(std::move(bound));
}

} // namespace archec::arche
