#include "tools/clippy.hpp"

#include "base/words.hpp"
#include "codegen/tools/toolchain.hpp"

namespace archec::embassy::tools {
namespace {

constexpr const char* id = "lint clippy";

/// A lint that is denied would end its crate's compilation, and the crates that need that one would go unread.
constexpr const char* only_warnings = "--cap-lints=warn";

void add(codegen::Analysis& analysis, const CargoRun& run) {
  analysis.findings.merge(run.all_findings());
  if (run.has_succeeded()) return;
  const std::string ending = run.ending.status == 0 ? "read nothing" : codegen::ending_of(run.ending);
  analysis.breakdowns.push_back({"`cargo clippy` " + ending, run.ending.output});
}

void lack(Findings& findings) {
  findings.add(
      Diagnostic(Severity::Warning, "missing-tool", {}, "`clippy` is not installed, so its checks were not run")
          .suggest("run `rustup component add clippy`"));
  findings.add(Result("gen", id, Verdict::NotCheckable, "was not run, because `clippy` is not installed"));
}

} // namespace

void lint(const Cargo& cargo, const CortexM& cortex_m, Findings& findings, codegen::Report& report) {
  if (!cargo.has("clippy")) return lack(findings);
  codegen::Analysis analysis;
  add(analysis, cargo.run({"clippy", "--workspace", "--all-targets", "--keep-going", "--", only_warnings}));
  if (!cortex_m.obstacle())
    for (const Crate& binary : cortex_m.binaries())
      add(analysis, cortex_m.run_on(binary, "clippy", {"--", only_warnings}));
  report.add(analysis.findings);

  const std::size_t crates = cargo.crates().size();
  Result result("gen", id, analysis.verdict(), analysis.summary(counted(crates, "crate")));
  if (!analysis.breakdowns.empty()) result.set_details(codegen::last_lines(analysis.breakdowns.front().output));
  findings.add(result.set_count("crates", crates).set_count("findings", analysis.findings.size()));
}

void skip_lint(Findings& findings) {
  findings.add(Result("gen", id, Verdict::Skip, "was not run, because the build failed"));
}

} // namespace archec::embassy::tools
