#include "code.hpp"
#include "formats.hpp"
#include "results_files.hpp"

#include <fmt/core.h>

namespace archec::trace_matrix {
namespace {

void add_file(const Setting& named, Step& step, Results& results, std::vector<std::string>& notes) {
  ResultsFile file = read_results(named, step.sources);
  const auto doubt = [&](Severity severity, const char* code, const char* what, const char* mend) {
    // Its folder would make the matrix depend on where it is made.
    notes.push_back(fmt::format("{} {}.", std::filesystem::path(named.text).filename().string(), what));
    step.findings.add(Diagnostic(severity, code, file.where, fmt::format("this file {}", what)).suggest(mend));
  };
  if (!file.has_cases && std::ranges::none_of(file.results, [](const Result& it) { return judge_of(it).has_value(); }))
    return doubt(Severity::Warning, "unused-results", "has no result of a case, a proof or a replay",
                 "give what `test`, `gen --target c-tests --run`, `verify` or `replay` prints");
  Provenance provenance = Provenance::ThisModel;
  if (file.model.empty()) {
    provenance = Provenance::Unknown;
    doubt(Severity::Hint, "unconfirmed-results", "does not say which model it is of, so its passes are marked",
          "run its command as an earlier step of the same pipeline");
  } else if (file.model != step.workspace.digest()) {
    provenance = Provenance::OtherModel;
    doubt(Severity::Warning, "outdated-results", "is of another version of the model, so its results are out of date",
          "make it again, with the same model files, `--define` and `--system`");
  }
  for (auto& [id, record] : file.cases) {
    record.provenance = provenance;
    results.add_case(file.cases_ran_in, id, std::move(record));
  }
  for (const Result& result : file.results) results.add(result, provenance);
}

/// The files' results come first, and then the earlier steps'. Throws Unusable.
Matrix matrix_of(const Generation& request) {
  Step& step = request.step;
  Results results;
  std::vector<std::string> doubts;
  for (const Setting& file : results_files(request)) add_file(file, step, results, doubts);
  results.add(step.findings, request.program.system, step.workspace.digest());
  const Code code(request);
  const CodeFinder finder = [&](const sys::Element& element) { return code.places_of(element); };
  Matrix matrix =
      tracing::matrix_of(request.program.system, step.workspace, results, code.is_known() ? finder : CodeFinder());
  matrix.notes.assign(code.notes().begin(), code.notes().end());
  std::ranges::move(doubts, std::back_inserter(matrix.notes));
  return matrix;
}

class TraceMatrix final : public Backend {
public:
  /// The first two move the lines of the C.
  std::vector<std::string_view> options() const override { return {"defensive", "monitors", "results"}; }

  std::vector<GeneratedFile> generate(const Generation& request) const override {
    const Matrix matrix = matrix_of(request);
    const std::vector<Gap> gaps = gaps_in(matrix);
    Findings& findings = request.step.findings;
    if (matrix.requirements.empty())
      findings.add({Severity::Warning, "nothing-to-write", {}, "the model has no requirement, so the matrix is empty"});
    findings.add_to_stat("gaps", gaps.size());
    return {{.path = "matrix.md", .text = markdown_of(matrix, gaps)}, {.path = "matrix.csv", .text = csv_of(matrix)}};
  }
};

} // namespace
} // namespace archec::trace_matrix

ARCHEC_PLUGIN(archec::trace_matrix::TraceMatrix)
