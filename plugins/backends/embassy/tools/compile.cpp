#include "tools/compile.hpp"

#include "codegen/tools/toolchain.hpp"

#include <fmt/core.h>

namespace archec::embassy::tools {

using codegen::Finding;

bool Compilation::build_for_host(const Cargo& cargo) {
  if (!cargo.is_installed()) {
    findings_.add(Result("gen", "build workspace", Verdict::Error, "was not built, because " + cargo.lack()));
    return false;
  }
  CargoRun run = cargo.run({"build", "--workspace", "--keep-going"});
  const auto has_errors = [&](const Crate& crate) { return errors_in(run.findings[crate.name]) > 0; };
  const auto is_built = [&](const Crate& crate) { return run.built.contains(crate.name) && !has_errors(crate); };
  const bool is_whole = run.has_succeeded() && !cargo.crates().empty();
  if (!is_whole && std::ranges::none_of(cargo.crates(), has_errors)) {
    // No crate is to blame: a manifest cannot be read, or a dependency cannot be had or compiled.
    run.built.clear();
    return conclude("workspace", run);
  }
  report_.add(run.all_findings());
  for (const Crate& crate : cargo.crates()) {
    if (is_built(crate) || has_errors(crate))
      add_result(crate.name, is_built(crate), run.findings[crate.name], run);
    else
      findings_.add(Result("gen", "build " + crate.name, Verdict::Skip,
                           is_whole ? "has nothing to build with its default features"
                                    : "was not built, because a crate that it needs was not"));
  }
  return is_whole;
}

bool Compilation::check_for(const CortexM& cortex_m) {
  if (const std::optional<codegen::Breakdown>& obstacle = cortex_m.obstacle()) {
    findings_.add(Diagnostic(Severity::Warning, "missing-tool", {},
                             fmt::format("nothing was checked for {}, because {}", cortex_m_target, obstacle->what))
                      .suggest(fmt::format("run `rustup target add {}`, or set RUST_SRC_PATH to the folder `library` "
                                           "of the sources of your version of Rust",
                                           cortex_m_target)));
    findings_.add(Result("gen", fmt::format("build {}", cortex_m_target), Verdict::NotCheckable,
                         "was not checked, because " + obstacle->what)
                      .set_details(codegen::last_lines(obstacle->output)));
    return true;
  }
  if (!conclude(cortex_m_target, cortex_m.check_model())) return false;
  bool is_built = true;
  for (const Crate& binary : cortex_m.binaries())
    is_built = conclude(binary.name + " for " + cortex_m_target, cortex_m.run_on(binary, "check")) && is_built;
  return is_built;
}

bool Compilation::conclude(const std::string& name, const CargoRun& run) {
  const std::set<Finding> found = run.all_findings();
  if (!run.has_succeeded() && errors_in(found) == 0) findings_.add(codegen::build_failure(name, "cargo", run.ending));
  report_.add(found);
  add_result(name, run.has_succeeded(), found, run);
  return run.has_succeeded();
}

void Compilation::add_result(const std::string& name, bool is_built, const std::set<Finding>& found,
                             const CargoRun& run) {
  Result result = codegen::build_result(name, is_built, found);
  const auto says_where = [](const Finding& each) { return each.severity == Severity::Error && !each.file.empty(); };
  if (!is_built && std::ranges::none_of(found, says_where)) result.set_details(codegen::last_lines(run.ending.output));
  findings_.add(std::move(result));
}

} // namespace archec::embassy::tools
