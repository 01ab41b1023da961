#include "formats.hpp"

namespace archec::trace_matrix {
namespace {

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
