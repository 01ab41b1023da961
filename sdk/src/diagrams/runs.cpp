#include "diagrams/runs.hpp"

#include "lower/lower.hpp"
#include "lower/refusal.hpp"
#include "testing/pictures.hpp"

namespace archec::diagrams {

std::vector<CaseChart> case_charts(const Design& design, Catalogue& plugins) {
  constexpr test::Limits limits{.most_steps = 1'000'000};
  std::map<const sys::System*, std::unique_ptr<prog::Program>> programs;
  std::vector<CaseChart> charts;
  for (const auto& [system, test] : design.cases) {
    CaseChart& made = charts.emplace_back(CaseChart{.trouble = test.skipped});
    if (!test.skipped.empty()) continue;
    try {
      std::unique_ptr<prog::Program>& program = programs[&system];
      if (!program) program = lower::lower(system);
      const std::unique_ptr<lower::Script> script = lower::script_of(*program, test, plugins);
      made.chart = test::chart_of(*program, *script, limits, test::run_case(*program, test, *script, limits, {}));
    } catch (const lower::Refusal& refusal) {
      made.trouble = refusal.diagnostic().message();
    }
  }
  return charts;
}

} // namespace archec::diagrams
