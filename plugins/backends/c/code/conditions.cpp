#include "code/conditions.hpp"

#include "codegen/expressions.hpp"

namespace archec::c {
namespace {

using enum Scalar;

Code connected(std::vector<Code> conditions, std::string_view sign, const std::string& neutral,
               const std::string& deciding) {
  if (std::ranges::count(conditions, deciding, &Code::text) > 0) return {deciding};
  std::erase_if(conditions, [&](const Code& condition) { return condition.text == neutral; });
  if (conditions.size() < 2) return conditions.empty() ? Code{neutral} : conditions[0];
  Texts operands;
  for (const Code& condition : conditions) operands.push_back(condition.operand());
  return {joined(operands, sign), Bool, Code::Form::Composite};
}

Code is_inside(const Code& number, const Range& range) {
  const auto compared = [&](std::string_view sign, const Value& bound) {
    return binary(number, sign, literal(bound, number.type), Bool);
  };
  if (!is_integer(number.type)) return all_of({compared(">=", range.low), compared("<=", range.high)});
  const codegen::Bounds bounds = codegen::bounds_within(range, limits_of(number.type));
  if (!bounds.is_possible) return {"false"};
  if (range.low == range.high) return compared("==", range.low);
  return all_of({bounds.low ? compared(">=", *bounds.low) : Code{"true"},
                 bounds.high ? compared("<=", *bounds.high) : Code{"true"}});
}

} // namespace

Code all_of(const std::vector<Code>& conditions) { return connected(conditions, " && ", "true", "false"); }
Code any_of(const std::vector<Code>& conditions) { return connected(conditions, " || ", "false", "true"); }

Code is_among(const Code& number, std::span<const Range> ranges) {
  std::vector<Code> tests;
  for (const Range& range : ranges) tests.push_back(is_inside(number, range));
  return any_of(tests);
}

void write_if(Source& out, const Code& condition, const std::function<void()>& inside) {
  if (condition.text == "true") return inside();
  out.open("if ({})", condition.text);
  inside();
  out.close();
}

} // namespace archec::c
