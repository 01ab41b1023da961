// Test plans, cases and faults.
#include "arche/write/writers.hpp"

#include <fmt/core.h>

namespace archec::arche {
namespace {

using namespace model;
using syntax::print;
using syntax::print_value;

std::string spell_fault(const Fault& fault) {
  std::string text = spell_id(fault.verb);
  if (fault.target) text += " " + print(*fault.target);
  // Without a comma, a bracket or a minus would go on from the target.
  const bool starts_bare = fault.target && !fault.arguments.empty() &&
                           (fault.arguments[0].op == Op::Named || fault.arguments[0].operands.empty());
  for (const Expr& argument : fault.arguments) {
    text += &argument == fault.arguments.data() && starts_bare ? " " : ", ";
    text += argument.op == Op::Named ? spell_reference({argument.text}) + " = " + print_value(argument.operands[0])
                                     : print_value(argument);
  }
  return text;
}

std::string spell_expectation(const Expectation& expectation) {
  constexpr std::array modes{"", "within ", "at ", "eventually ", "never ", "always "};
  const std::string condition = print(expectation.condition);
  const std::string mode = modes.at(static_cast<std::size_t>(expectation.mode));
  if (expectation.duration)
    return fmt::format("expect {}{}: {}", mode, syntax::print_duration(*expectation.duration), condition);
  const auto starts_with = [&](std::string_view word) { return !word.empty() && condition.starts_with(word); };
  return mode.empty() && std::ranges::any_of(modes, starts_with) ? "expect: " + condition
                                                                 : "expect " + mode + condition;
}

void write_stimulus(Page& page, const std::string& lead, const Stimulus& stimulus) {
  const std::vector<Expr>& operands = stimulus.operands;
  const auto optional = [&](std::size_t i, const char* joint) {
    return i < operands.size() ? joint + print_value(operands[i]) : "";
  };
  std::string text;
  switch (stimulus.kind) {
  case Stimulus::Kind::Do: return write_actions(page, stimulus.where, lead + "do", stimulus.actions);
  case Stimulus::Kind::Every:
    return write_actions(page, stimulus.where, lead + optional(0, "every ") + " do", stimulus.actions);
  case Stimulus::Kind::Ramp:
    text = optional(0, "ramp ") + " to " + print(operands[1]) + optional(2, " over ") + optional(3, " every ");
    break;
  case Stimulus::Kind::Stub: text = optional(0, "stub ") + " = " + print(operands[1]); break;
  case Stimulus::Kind::Fire: text = optional(0, "fire ") + optional(1, ": ") + optional(2, " -> "); break;
  }
  add_line(page, stimulus.where, lead + text);
}

/// Each of the step's lines but its `at`, after `lead`.
void write_parts(Page& page, const std::string& lead, const CaseStep& step) {
  for (const Fault& fault : step.faults) add_line(page, fault.verb.where, lead + "fault " + spell_fault(fault));
  for (const Stimulus& stimulus : step.stimuli) write_stimulus(page, lead, stimulus);
  if (step.wait) add_line(page, step.wait->where, lead + "wait " + print(*step.wait));
  for (const Expectation& each : step.expectations) add_line(page, each.where, lead + spell_expectation(each));
}

} // namespace

void write(Page& page, const FailureMode& mode) {
  add_doc(page, mode.doc);
  add_block(page, mode.id.where, "failure-mode " + spell_heading(mode.id, mode.title), [&] {
    if (mode.of) add_line(page, mode.of->where, "of " + print(*mode.of));
    if (!mode.effect.empty()) page.add("effect " + syntax::print_string(mode.effect));
    for (const Fault& fault : mode.inject) add_line(page, fault.verb.where, "inject " + spell_fault(fault));
  });
}

void write(Page& page, const CaseStep& step) {
  const std::string at = step.at ? "at " + print_value(*step.at) : "";
  if (step.faults.size() + step.stimuli.size() + step.expectations.size() + (step.wait ? 1 : 0) == 1)
    return write_parts(page, step.at ? at + " " : "", step);
  add_braces(page, step.where, "step", [&] {
    if (step.at) page.add(at);
    write_parts(page, "", step);
  });
}

void write(Page& page, const Case& test) {
  add_doc(page, test.doc);
  add_block(page, test.id.where, "case " + spell_heading(test.id, test.title), [&] {
    if (!test.verifies.empty()) page.add("verifies " + spell_ids(test.verifies));
    if (test.timeout) page.add("timeout " + print(*test.timeout));
    write_all(page, test.steps);
  });
}

void write(Page& page, const TestPlan& plan) {
  add_doc(page, plan.doc);
  add_block(page, plan.id.where, "test-plan " + spell_heading(plan.id, plan.title), [&] {
    if (!plan.verifies.empty()) page.add("verifies " + spell_ids(plan.verifies));
    write_all(page, plan.cases);
  });
}

} // namespace archec::arche
