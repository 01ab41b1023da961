#include "code/conditions.hpp"

#include "codegen/expressions.hpp"

namespace archec::embassy {
namespace {

using enum Scalar;

Code connected(std::vector<Code> conditions, std::string_view sign, bool neutral) {
  if (std::ranges::count(conditions, truth_text(!neutral), &Code::text) > 0) return {truth_text(!neutral)};
  std::erase_if(conditions, [&](const Code& condition) { return condition.text == truth_text(neutral); });
  if (conditions.empty()) return {truth_text(neutral)};
  Code all = conditions[0];
  for (const Code& next : std::span(conditions).subspan(1)) all = binary(all, sign, next, Bool);
  return all;
}

Code is_inside(const Code& number, const Range& range) {
  const auto compared = [&](std::string_view sign, const Value& bound) {
    return binary(number, sign, literal(bound, number.type), Bool);
  };
  if (is_integer(number.type)) {
    const auto [is_possible, low, high] = codegen::bounds_within(range, limits_of(number.type));
    if (!is_possible || (!low && !high)) return {truth_text(is_possible)};
    if (range.low == range.high) return compared("==", range.low);
    if (!low || !high) return low ? compared(">=", range.low) : compared("<=", range.high);
  }
  return call("(" + range_text(range, number.type) + ").contains", {"&" + number.bound(Binding::Unary)}, Bool);
}

/// Of one with a literal integer on its right, so that no NaN can be in it.
std::optional<Code> opposite_comparison(Code test) {
  static const std::map<std::string, const char*> opposites{{"==", "!="}, {"!=", "=="}, {"<", ">="},
                                                            {">=", "<"},  {">", "<="},  {"<=", ">"}};
  const std::size_t end = test.text.find_last_not_of("-0123456789_");
  if (test.binding != Binding::Comparison || test.text[end] != ' ') return std::nullopt;
  const std::size_t start = test.text.rfind(' ', end - 1) + 1;
  const auto found = opposites.find(test.text.substr(start, end - start));
  if (found == opposites.end()) return std::nullopt;
  test.text.replace(start, end - start, found->second);
  return test;
}

} // namespace

Code all_of(const std::vector<Code>& conditions) { return connected(conditions, "&&", true); }
Code any_of(const std::vector<Code>& conditions) { return connected(conditions, "||", false); }

Code negated(const Code& condition) {
  if (condition.text == "true" || condition.text == "false") return {truth_text(condition.text == "false")};
  return opposite_comparison(condition).value_or(unary("!", condition));
}

Code is_among(const Code& number, std::span<const Range> ranges) {
  std::vector<Code> tests;
  for (const Range& range : ranges) tests.push_back(is_inside(number, range));
  return any_of(tests);
}

void write_if(Source& out, const Code& condition, const std::function<void()>& inside) {
  if (condition.text == "false") return;
  if (condition.text == "true") return inside();
  out.open("if {}", condition.text);
  inside();
  out.close();
}

void write_match(Source& out, const std::string& subject, std::vector<Arm> arms, bool all) {
  all = std::erase_if(arms, [](const Arm& arm) { return arm.statements.empty(); }) == 0 && all;
  if (arms.empty()) return;
  if (arms.size() == 1) {
    const bool binds = arms[0].pattern.ends_with(')') && !arms[0].pattern.ends_with("(_)");
    if (all && binds) out.line("let {} = {};", arms[0].pattern, subject);
    if (!all) out.open("if let {} = {}", arms[0].pattern, subject);
    for (const std::string& statement : arms[0].statements) out.add(statement);
    return all ? void() : out.close();
  }
  out.open("match {}", subject);
  for (const auto& [pattern, statements] : arms) {
    out.open("{} =>", pattern);
    for (const std::string& statement : statements) out.add(statement);
    out.close_arm();
  }
  if (!all) out.add("_ => {}");
  out.close();
}

} // namespace archec::embassy
