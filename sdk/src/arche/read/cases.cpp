// Test plans, cases and faults.
#include "arche/read/readers.hpp"
#include "syntax/print.hpp"

namespace archec::arche {
namespace {

using Mode = Expectation::Mode;

const Words step_words = {"at", "fault", "do", "every", "ramp", "stub", "fire", "wait", "expect", "within"};
const Words case_words = {"at",   "fault",  "do",     "every", "ramp",    "stub",    "fire",
                          "wait", "expect", "within", "step",  "timeout", "verifies"};

Expr read_fault_argument(Cursor& in) {
  const Position start = in.peek().start;
  Expr argument = parse_value(in);
  if ((argument.op != Op::Name && argument.op != Op::Member) || !in.accept_joint("=")) return argument;
  Expr named{.op = Op::Named, .text = argument.op == Op::Name ? argument.text : syntax::print(argument)};
  named.operands.push_back(parse_value(in));
  named.where = in.since(start);
  return named;
}

void read_fault(Cursor& in, std::vector<Fault>& faults) {
  Fault fault{.verb = in.id("a fault, such as `drop part.port`")};
  if (in.peek().is_name() && !in.next().is("=")) fault.target = parse_path(in, "a part or a port");
  for (in.accept_joint(","); !in.at_statement_end(); in.accept_joint(","))
    fault.arguments.push_back(read_fault_argument(in));
  if (!in.failed()) faults.push_back(std::move(fault));
}

/// One fault as it stands, or any number in a string.
void read_faults(Cursor& in, std::vector<Fault>& faults) {
  if (!in.at_string()) {
    read_fault(in, faults);
    return;
  }
  const Name text = in.string("a fault");
  if (in.failed()) return;
  Cursor inside(text.text, text.where, in.diagnostics());
  if (text.text.find_first_not_of(" \t;") == std::string::npos)
    inside.expected("a fault", "write one, such as `drop part.port`");
  inside.statements([&] { read_fault(inside, faults); });
}

void read_expectation(Cursor& in, const Keyword& keyword, Position start, CaseStep& step) {
  Expectation expectation;
  const auto set_mode = [&](const Keyword& mode) {
    if (expectation.mode != Mode::Now)
      in.fail(mode.where, "expected one of `within`, `at`, `eventually`, `never` and `always`, found a second",
              "keep one of them");
    expectation.mode = mode == "within"   ? Mode::Within
                       : mode == "at"     ? Mode::At
                       : mode == "never"  ? Mode::Never
                       : mode == "always" ? Mode::Always
                                          : Mode::Eventually;
  };
  if (keyword == "within") {
    set_mode(keyword);
    expectation.duration = parse_value(in);
    in.accept_joint(":");
    in.expect("expect");
  }
  const Words modes = {"within", "at", "eventually", "never", "always"};
  if (in.at(modes) && !in.next().is(".")) {
    set_mode(in.keyword(modes));
    if (expectation.mode == Mode::Within || expectation.mode == Mode::At) expectation.duration = parse_duration(in);
  }
  in.accept_joint(":");
  expectation.condition = parse_formula(in, {"within"});
  if (in.at("within")) {
    set_mode(in.keyword(modes));
    expectation.duration = parse_duration(in);
  }
  expectation.where = in.since(start);
  step.expectations.push_back(std::move(expectation));
}

void read_ramp(Cursor& in, std::vector<Expr>& operands) {
  operands.push_back(parse_path(in, "a variable"));
  in.expect("to");
  operands.push_back(parse_expression(in, {"over"}));
  in.expect("over");
  operands.push_back(parse_value(in));
  if (in.optional_keyword({"every"})) operands.push_back(parse_value(in));
}

void read_stimulus(Cursor& in, const Keyword& keyword, Position start, CaseStep& step) {
  using Kind = Stimulus::Kind;
  Stimulus stimulus;
  std::vector<Expr>& operands = stimulus.operands;
  if (keyword == "do") {
    stimulus.actions = read_effect(in);
  } else if (keyword == "every") {
    stimulus.kind = Kind::Every;
    operands.push_back(parse_value(in));
    if (!in.at("{")) in.expect("do");
    stimulus.actions = read_effect(in);
  } else if (keyword == "ramp") {
    stimulus.kind = Kind::Ramp;
    read_ramp(in, operands);
  } else if (keyword == "stub") {
    stimulus.kind = Kind::Stub;
    operands.push_back(parse_path(in, "an `extern fn`"));
    in.expect_joint("=");
    operands.push_back(parse_expression(in));
  } else {
    stimulus.kind = Kind::Fire;
    operands.push_back(parse_path(in, "a part"));
    in.expect_joint(":");
    operands.push_back(parse_path(in, "a state"));
    if (in.accept_joint("->")) operands.push_back(parse_path(in, "a state"));
  }
  stimulus.where = in.since(start);
  if (!in.failed()) step.stimuli.push_back(std::move(stimulus));
}

void read_step_block(Cursor& in, CaseStep& step);
void read_step_part(Cursor& in, const Keyword& keyword, Position start, CaseStep& step);

/// `at T`, and whatever else its line holds.
void read_time(Cursor& in, const Keyword& keyword, CaseStep& step) {
  const Cursor::Nested nested(in);
  in.set_once(keyword, step.at, parse_value(in));
  in.accept_joint(":");
  if (in.at_statement_end()) return;
  const Position start = in.peek().start;
  if (in.at("{"))
    read_step_block(in, step);
  else if (const Keyword part = in.keyword(step_words))
    read_step_part(in, part, start, step);
}

void read_step_part(Cursor& in, const Keyword& keyword, Position start, CaseStep& step) {
  if (keyword == "at")
    read_time(in, keyword, step);
  else if (keyword == "fault")
    read_faults(in, step.faults);
  else if (keyword == "wait")
    in.set_once(keyword, step.wait, parse_expression(in));
  else if (keyword == "expect" || keyword == "within")
    read_expectation(in, keyword, start, step);
  else
    read_stimulus(in, keyword, start, step);
}

void read_step_block(Cursor& in, CaseStep& step) {
  in.block([&] {
    const Position start = in.peek().start;
    if (const Keyword keyword = in.keyword(step_words, "a part of the step")) read_step_part(in, keyword, start, step);
  });
}

void read_case_line(Cursor& in, Case& test) {
  const Position start = in.peek().start;
  if (in.at("send")) in.expected("a line of the case", "put `do` before an action");
  const Keyword keyword = in.keyword(case_words, "a line of the case");
  if (!keyword) return;
  if (keyword == "timeout") {
    in.set_once(keyword, test.timeout, parse_expression(in));
    return;
  }
  if (keyword == "verifies") {
    read_requirement_ids(in, test.verifies);
    return;
  }
  CaseStep step;
  if (keyword == "step")
    read_step_block(in, step);
  else
    read_step_part(in, keyword, start, step);
  step.where = in.since(start);
  test.steps.push_back(std::move(step));
}

} // namespace

FailureMode read_failure_mode(Cursor& in) {
  FailureMode mode{.id = in.id("the failure mode's id"), .doc = in.doc(), .title = read_title(in)};
  std::optional<std::string> effect;
  read_settings(in, {"of", "effect", "inject"}, [&](const Keyword& keyword) {
    if (keyword == "of")
      in.set_once(keyword, mode.of, parse_path(in, "a part or a component"));
    else if (keyword == "effect")
      in.set_once(keyword, effect, in.string("the effect").text);
    else
      read_faults(in, mode.inject);
  });
  mode.effect = effect.value_or("");
  return mode;
}

Case read_case(Cursor& in) {
  Case test{.id = in.id("the case's id"), .doc = in.doc(), .title = read_title(in)};
  if (in.optional_keyword({"verifies"})) read_requirement_ids(in, test.verifies);
  in.block([&] { read_case_line(in, test); });
  return test;
}

TestPlan read_plan(Cursor& in) {
  TestPlan plan{.id = in.id("the plan's id"), .doc = in.doc(), .title = read_title(in)};
  if (in.optional_keyword({"verifies"})) read_requirement_ids(in, plan.verifies);
  in.block([&] {
    const Keyword keyword = in.keyword({"case", "verifies"});
    if (keyword == "case") keep(plan.cases, read_case(in));
    if (keyword == "verifies") read_requirement_ids(in, plan.verifies);
  });
  return plan;
}

} // namespace archec::arche
