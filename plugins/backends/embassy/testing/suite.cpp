#include "testing/suite.hpp"

#include "testing/case_code.hpp"
#include "testing/rig_code.hpp"
#include "testing/values.hpp"

#include "codegen/long_names.hpp"
#include "testing/selection.hpp"

namespace archec::embassy {
namespace {

std::string file_stem_for(std::string_view name) { return codegen::shortened(codegen::snake_case(name)); }

constexpr const char* usage =
    "The model's cases. `cargo test` runs them on the components, on a virtual clock.\n\n"
    "With ARCHE_TRACE=1, each prints its trace. A case that cannot run, or cannot be judged, never passes.";

/// The file of a plan's tests, or of those that stand alone.
class Tests {
public:
  Tests(const Items& items, const std::filesystem::path& path, const std::string& about)
      : out(items, path, about), names(is_reserved, items.all()) {}

  GeneratedFile finish(const Bench& bench) {
    std::ranges::sort(modules); // rustfmt sorts these by their bytes.
    for (const std::string& module : modules) out.add_to_head("mod " + module + ";");
    return bench.finish_file(out);
  }

  Source out;
  codegen::Identifiers names;
  Texts modules;
  std::string folder; ///< Of those, under `cases`.
};

class Writer {
public:
  Writer(Library& library, const codegen::Lowered& desk)
      : library_(library), bench_(library, desk), root_(library.project.items, "model/src/cases.rs", usage) {}

  void add(const codegen::CasePlan& plan) {
    const sys::Case& test = plan.test;
    Tests& tests = test.plan.empty() ? root_ : tests_of(test.plan);
    // A test cannot be inconclusive, and to ignore it would hide its failures. So its name says what `ok` means.
    const std::string name =
        tests.names.add(file_stem_for(test.name.substr(test.plan.empty() ? 0 : test.plan.size() + 1)),
                        library_.project.system.incompleteness().empty() ? "" : "_does_not_fail");
    if (!plan.skipped.empty()) return write_refusal(plan, name, tests.out);
    tests.modules.push_back(name);
    library_.add(write_case(bench_, plan, {tests.folder, name, ++runs_}, tests.out));
  }

  void add(const codegen::Rehearsal& rehearsal) {
    const std::string name = root_.modules.emplace_back(root_.names.add("environment"));
    Source out = bench_.start_file(name + ".rs", "What may happen to the system when no case drives it.");
    RigCode rig(bench_, *rehearsal.environment);
    const auto cue_row = [&](const codegen::Rehearsal::Cue& cue) {
      if (!cue.procedure)
        return fmt::format("arche_testing::Cue::Attempt({})", bench_.attempt(cue.part, *cue.transition));
      return fmt::format("arche_testing::Cue::Act({}, {})", string_literal(cue.name), rig.function(cue.procedure));
    };
    out.line("static ENVIRONMENT: arche_testing::Environment = arche_testing::Environment {{ model: &{}, rig: &RIG, "
             "cues: {}, number: {} }};",
             bench_.model(), slice_of(rehearsal.cues, cue_row), ++runs_);
    out.blank();
    out.add("#[test]");
    out.begin({"free_runs"});
    out.add("ENVIRONMENT.run();");
    out.end();
    rig.write(out);
    library_.add(bench_.finish_file(out));
  }

  void finish() {
    for (auto& [plan, tests] : plans_) library_.add(tests.finish(bench_));
    if (runs_ > 0) {
      for (GeneratedFile& file : bench_.files()) library_.add(std::move(file));
      root_.modules.insert(root_.modules.end(), {bench_.module(), "monitors"});
    }
    for (const char* lint : {"arithmetic_side_effects", "indexing_slicing"})
      root_.out.add_to_head(fmt::format(R"(#![allow(clippy::{}, reason = "a test may panic")])", lint));
    for (const char* lint : {"nonminimal_bool", "overly_complex_bool_expr"})
      root_.out.add_to_head(fmt::format(R"(#![allow(clippy::{}, reason = "a condition is not rewritten")])", lint));
    if (!root_.modules.empty()) root_.out.add_to_head("");
    library_.add(root_.finish(bench_), "#[cfg(test)]\nmod cases;");
  }

private:
  Tests& tests_of(const std::string& plan) {
    if (const auto known = plans_.find(plan); known != plans_.end()) return known->second;
    const std::string name = root_.modules.emplace_back(root_.names.add(file_stem_for(plan)));
    Tests& tests = plans_
                       .try_emplace(plan, library_.project.items, "model/src/cases/" + name + ".rs",
                                    fmt::format("The test plan `{}`.", plan))
                       .first->second;
    tests.folder = name;
    return tests;
  }

  Library& library_;
  Bench bench_;
  Tests root_;
  std::map<std::string, Tests> plans_;
  std::size_t runs_ = 0;
};

} // namespace

Suite::Suite(const Generation& request, const codegen::Lowered& firmware, const codegen::Rehearsal* rehearsal)
    : rehearsal_(rehearsal), desk_(request.program, firmware) {
  for (const sys::Case* test :
       rehearsal != nullptr ? rehearsal->cases : test::chosen_cases(request.program.system, {})) {
    const codegen::CasePlan& plan = plans_.emplace_back(request.program, *test, request.step.plugins, desk_.readers);
    // Its test fails, which must not keep anyone from building the firmware.
    if (plan.mistake && request.run) request.step.findings.add(*plan.mistake);
  }
}

void Suite::add_to(Library& library) const {
  if (plans_.empty() && rehearsal_ == nullptr) return;
  Writer writer(library, desk_);
  for (const codegen::CasePlan& plan : plans_) writer.add(plan);
  if (rehearsal_ != nullptr) writer.add(*rehearsal_);
  writer.finish();
}

} // namespace archec::embassy
