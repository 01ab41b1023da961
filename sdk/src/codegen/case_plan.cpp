#include "codegen/case_plan.hpp"

#include "codegen/tidying.hpp"
#include "lower/refusal.hpp"

#include <fmt/core.h>

namespace archec::codegen {

CasePlan::CasePlan(prog::Program& program, const sys::Case& of, Catalogue& plugins, Readers& monitors)
    : test(of), skipped(of.skipped), readers(program, true, monitors.language()), traffic(program.system),
      written(program.system, traffic) {
  if (!skipped.empty()) return;
  try {
    script = lower::script_of(program, test, plugins);
    for (const sys::CaseStep& step : test.steps)
      for (const sys::Expectation& expectation : step.expectations) add(program.system, expectation);
    have_observed(monitors);
  } catch (const lower::Refusal& refusal) {
    const Location where = refusal.diagnostic().where().file().empty() ? test.where : refusal.diagnostic().where();
    if (!script) mistake = refusal.diagnostic();
    // With no folder, so that the code is the same wherever it is generated from.
    skipped =
        fmt::format("{}:{}: {}", std::filesystem::path(where.file()).filename().string(), where.line(), refusal.what());
  }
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

} // namespace archec::codegen
