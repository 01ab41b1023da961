#include "codegen/case_plan.hpp"

#include "codegen/texts.hpp"
#include "codegen/tidying.hpp"
#include "lower/refusal.hpp"
#include "system/verification.hpp"
#include "testing/case_run.hpp"
#include "testing/outcome.hpp"

#include <fmt/core.h>

namespace archec::codegen {

CasePlan::CasePlan(prog::Program& program, const sys::Case& of, Catalogue& plugins, Readers& monitors)
    : test(of), skipped(of.skipped), readers(program, true, monitors.language()), traffic(program.system),
      written(program.system, traffic) {
  if (!skipped.empty()) return;
  for (std::size_t i = 0; i < program.system.checks.size(); ++i)
    if (sys::verifies(program.system, test, program.system.checks[i])) verified.push_back(i);
  try {
    script = lower::script_of(program, test, plugins);
    for (const sys::CaseStep& step : test.steps)
      for (const sys::Expectation& expectation : step.expectations) add(program.system, expectation);
    have_observed(monitors);
  } catch (const lower::Refusal& refusal) {
    const Location where = refusal.diagnostic().where().file().empty() ? test.where : refusal.diagnostic().where();
    if (!script) mistake = refusal.diagnostic();
    skipped = fmt::format("{}: {}", site_of(where), refusal.what());
  }
}

int CasePlan::kinship(const Clause& event, sys::ObservableId value) const {
  return static_cast<int>(written.kinship(*event.written.piece, value));
}

Nanoseconds CasePlan::duration_of(const sys::Expectation& expectation) const {
  const bool is_eventually = expectation.mode == sys::Expectation::Mode::Eventually;
  return is_eventually ? test.timeout.value_or(test::usual_timeout) : expectation.duration;
}

std::map<prog::ProcedureId, const sys::Expr*> CasePlan::calls() const {
  std::map<prog::ProcedureId, const sys::Expr*> all;
  for (const auto& [expr, call] : script->calls) all[call] = expr;
  return all;
}

void CasePlan::add(const sys::System& system, const sys::Expectation& expectation) {
  const std::size_t first = clauses.size();
  clauses.push_back({written.add(expectation.condition)});
  for (std::size_t i = first; i < clauses.size(); ++i) {
    clauses[i].first_term = clauses.size();
    for (const test::Clause& term : clauses[i].written.terms) clauses.push_back({term});
    if (clauses[i].written.piece != nullptr) fill(system, clauses[i]);
  }
  expectations[&expectation] = {first, clauses.size() - first};
  for_each_observable(expectation.condition, [&](sys::ObservableId id) {
    const bool is_kept = system.observables[id].kind != sys::Observable::Kind::Time && readers.type_of(id);
    if (is_kept && std::ranges::count(values, id) == 0) values.push_back(id);
  });
}

void CasePlan::fill(const sys::System& system, Clause& clause) {
  const sys::Formula& piece = *clause.written.piece;
  for_each_observable(piece, [&](sys::ObservableId id) { clause.reads.insert(id); });
  clause.is_steady = is_steady(system, piece);
  clause.is_momentary = is_event(system, piece);
  if (is_timeless(piece))
    clause.reader = readers.add(piece, *script);
  else
    clause.output = clause.circuit.emplace(system, readers).add(piece);
  const auto asks_the_same = [&](const Clause& other) { return same(other.written, clause.written); };
  if (clause.written.is_event)
    clause.sameness = static_cast<std::size_t>(std::ranges::find_if(clauses, asks_the_same) - clauses.begin());
}

void CasePlan::have_observed(Readers& monitors) const {
  for (const sys::ObservableId id : values) monitors.observe(id);
  for (const prog::Procedure& procedure : script->rig.driver.procedures)
    for (const prog::Statement& statement : procedure.body)
      for_each_expr(statement, [&](const prog::Expr& expr) {
        if (expr.kind == prog::Expr::Kind::Observed) monitors.observe(sys::ObservableId(expr.index));
      });
}

std::vector<const prog::Transition*> transitions_named(const prog::Program& program, const sys::Stimulus& fire) {
  std::vector<const prog::Transition*> named;
  for (const prog::Transition& transition : program.component_of(fire.part).transitions)
    if (transition.attempt && test::names(fire, transition)) named.push_back(&transition);
  return named;
}

std::set<sys::MessageId> messages_that_pass(const prog::Program& program) {
  std::set<sys::MessageId> all;
  for (const sys::PartId part : program.system.parts.ids())
    for (const sys::Port& port : program.system.component_of(part).ports)
      for (const bool sending : {false, true})
        std::ranges::copy(prog::messages_at(program.system, port, sending), std::inserter(all, all.end()));
  return all;
}

} // namespace archec::codegen
