// Requirements, chains, and what conditions and traces them.
#include "arche/write/writers.hpp"

#include <fmt/core.h>

namespace archec::arche {
namespace {

using namespace model;
using syntax::print;

bool has(const Expr& expr, std::initializer_list<Op> ops) {
  return std::ranges::count(ops, expr.op) > 0 ||
         std::ranges::any_of(expr.operands, [&](const Expr& operand) { return has(operand, ops); });
}

/// After `while`, a `for` at the end would cover all of the condition.
std::string spell_condition(const Expr& condition) {
  return condition.op != Op::For && has(condition, {Op::For}) ? "(" + print(condition) + ")" : print(condition);
}

/// `PLAN`, `CASE` or `PLAN/CASE`
std::string spell_test(const Name& test) {
  const std::size_t slash = test.text.find('/');
  if (slash == std::string::npos || slash == 0 || test.text.ends_with('/')) return spell_id(test);
  return spell_id({test.text.substr(0, slash)}) + "/" + spell_id({test.text.substr(slash + 1)});
}

void write_under(Page& page, std::span<const Expr> conditions, const std::function<void()>& demand) {
  if (conditions.empty()) return demand();
  add_braces(page, conditions[0].where, "while " + spell_condition(conditions[0]),
             [&] { write_under(page, conditions.subspan(1), demand); });
}

void write_requirement(Page& page, const Requirement& requirement, std::size_t outer_conditions);

void write_members(Page& page, const Requirement& requirement) {
  if (requirement.text) add_line(page, requirement.text->where, "text " + syntax::print_string(requirement.text->text));
  for (const Expr& property : requirement.properties) add_line(page, property.where, "property " + print(property));
  for (const Sentence& sentence : requirement.sentences)
    add_line(page, sentence.where, "property " + spell_sentence(sentence));
  for (const Expr& metric : requirement.metrics) add_line(page, metric.where, "metric " + print(metric));
  for (const Expr& element : requirement.satisfied_by) add_line(page, element.where, "satisfied-by " + print(element));
  for (const Name& test : requirement.verified_by) add_line(page, test.where, "verified-by " + spell_test(test));
  if (!requirement.derived_from.empty()) page.add("derived-from " + spell_ids(requirement.derived_from));
  for (const Requirement& child : requirement.children) write_requirement(page, child, requirement.conditions.size());
}

/// Its first `outer_conditions` are those of the requirement around it, and stand there.
void write_requirement(Page& page, const Requirement& requirement, std::size_t outer_conditions) {
  const std::span conditions(requirement.conditions);
  write_under(page, conditions.subspan(std::min(outer_conditions, conditions.size())), [&] {
    add_doc(page, requirement.doc);
    add_block(page, requirement.id.where, "requirement " + spell_heading(requirement.id, requirement.title),
              [&] { write_members(page, requirement); });
  });
}

} // namespace

std::string spell_sentence(const Sentence& sentence) {
  constexpr std::array responses{"be in ", "send ", "satisfy "};
  std::string text;
  for (const auto& [keyword, phrase] : {std::pair("where", &sentence.feature), std::pair("while", &sentence.condition),
                                        std::pair("when", &sentence.trigger)})
    if (*phrase) text += fmt::format("{} {}, ", keyword, print(**phrase));
  text += sentence.subject ? "the " + print(*sentence.subject) : "the system";
  text += sentence.negated ? " shall not " : " shall ";
  text += responses.at(static_cast<std::size_t>(sentence.response)) + print(sentence.object);
  if (!sentence.within) return text;
  const bool could_take_it = has(sentence.object, {Op::Once, Op::Eventually, Op::LeadsTo});
  return text + (could_take_it ? ", within " : " within ") + syntax::print_duration(*sentence.within);
}

void write(Page& page, const Requirement& requirement) { write_requirement(page, requirement, 0); }

void write(Page& page, const Chain& chain) {
  write_under(page, chain.conditions, [&] {
    add_doc(page, chain.doc);
    add_block(page, chain.id.where, "chain " + spell_heading(chain.id, chain.title), [&] {
      add_line(page, chain.from.where, "from " + print(chain.from));
      add_line(page, chain.to.where, "to " + print(chain.to));
      add_line(page, chain.budget.where, "budget " + print(chain.budget));
    });
  });
}

void write(Page& page, const Satisfaction& trace) {
  add_line(page, trace.element.where,
           fmt::format("trace satisfies {} -> {}", print(trace.element), spell_id(trace.requirement)));
}

void write(Page& page, const Verification& trace) {
  add_line(page, trace.test.where,
           fmt::format("trace verifies {} -> {}", spell_test(trace.test), spell_id(trace.requirement)));
}

void write(Page& page, const Define& define) {
  add_doc(page, define.doc);
  add_line(page, define.name.where, fmt::format("define {} = {}", spell_name(define.name), print(define.value)));
}

void write(Page& page, const MonitorCondition& monitor) {
  add_line(page, monitor.condition.where,
           fmt::format("monitor {} while {}", spell_ids(monitor.checks), spell_condition(monitor.condition)));
}

void write(Page& page, const Bound& bound) {
  add_line(page, bound.field.where,
           fmt::format("bound {} in {{ {} }}", print(bound.field), spell_values(bound.values)));
}

} // namespace archec::arche
