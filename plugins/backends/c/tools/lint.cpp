#include "lint.hpp"

#include "clang_tidy.hpp"
#include "misra.hpp"

#include "base/parallel.hpp"
#include "base/words.hpp"
#include "codegen/tools/toolchain.hpp"

#include <fmt/core.h>

namespace archec::c::tools {
namespace {

namespace fs = std::filesystem;

constexpr const char* cppcheck_id = "lint cppcheck";
constexpr const char* misra_id = "lint misra";
constexpr const char* tidy_id = "lint clang-tidy";

class Linting {
public:
  Linting(const Generation& request, std::span<const Binary> binaries, Report& report)
      : step_(request.step), binaries_(binaries), report_(report),
        port_(fs::weakly_canonical(request.folder / "platform")),
        tidy_configuration_(own_tidy_configuration(fs::absolute(request.folder))) {
    for (const Binary& binary : binaries)
      for (const Source& source : binary.sources)
        if (std::ranges::count(jobs_, source.file, [](const Job& job) { return job.source.file; }) == 0)
          jobs_.push_back({.source = source});
    if (!addon_.empty() && !python_.empty()) misra_.emplace(python_, addon_, port_);
  }

  void run() {
    for_each_in_parallel(2 * jobs_.size(), step_.jobs, [&](std::size_t turn) {
      Job& job = jobs_[turn / 2];
      turn % 2 == 0 ? tidy(job) : cppcheck(job, scratch_.path() / std::to_string(turn));
    });
    conclude_cppcheck();
    conclude_misra();
    conclude_tidy();
  }

private:
  struct Job {
    Source source;
    Analysis cppcheck;
    Misra::Checked misra;
    Analysis tidy;
  };

  void tidy(Job& job) const {
    if (!tidy_.empty()) job.tidy = run_clang_tidy(tidy_, job.source, job.source.flags, tidy_configuration_);
  }

  void cppcheck(Job& job, const fs::path& scratch) const {
    if (cppcheck_.empty()) return;
    std::vector<std::string> flags = job.source.flags;
    flags.insert(flags.end(), thorough_.begin(), thorough_.end());
    if (job.source.file.parent_path() == port_) flags.emplace_back("--library=posix");
    const Cppchecked checked = run_cppcheck(cppcheck_, job.source, flags, scratch);
    job.cppcheck = checked.analysis;
    job.misra.analysis.breakdowns = checked.analysis.breakdowns;
    if (misra_ && checked.dump) job.misra = misra_->check(*checked.dump);
  }

  Analysis gathered(Analysis Job::* tool) const {
    Analysis all;
    for (const Job& job : jobs_) all.add(job.*tool);
    return all;
  }

  void conclude_cppcheck() {
    if (cppcheck_.empty()) return lack(cppcheck_id, "cppcheck", "its checks");
    conclude(cppcheck_id, gathered(&Job::cppcheck), jobs_.size(), "");
  }

  void conclude_misra() {
    const char* missing = cppcheck_.empty() ? "cppcheck" : addon_.empty() ? "misra.py" : "python3";
    if (!misra_) return lack(misra_id, missing, "the MISRA checks");
    std::map<fs::path, Misra::Checked> sources;
    for (Job& job : jobs_) sources[job.source.file] = std::move(job.misra);
    const std::size_t checked =
        std::ranges::count_if(jobs_, [&](const Job& job) { return misra_->applies_to(job.source.file); });
    conclude(misra_id, misra_->check_whole(binaries_, sources, scratch_.path(), step_.jobs), checked,
             checked < jobs_.size() ? "; not applied to platform/, which is hosted code" : "");
  }

  void conclude_tidy() {
    if (tidy_.empty()) return lack(tidy_id, "clang-tidy", "its checks");
    const std::string configuration = tidy_configuration_.lexically_proximate(fs::current_path());
    Analysis analysis = gathered(&Job::tidy);
    if (analysis.verdict() == Verdict::Pass && !finds_a_planted_fault(tidy_, scratch_.path()))
      analysis.breakdowns.push_back({"clang-tidy does not find a fault that was planted for it"});
    conclude(tidy_id, std::move(analysis), jobs_.size(),
             tidy_configuration_.empty() ? "" : "; with the checks of " + configuration);
  }

  void conclude(const std::string& id, Analysis analysis, std::size_t files, const std::string& remark) {
    for (const Binary& binary : binaries_)
      if (binary.unlisted) analysis.breakdowns.push_back(*binary.unlisted);
    report_.add(analysis.findings);
    const std::size_t deviations = analysis.deviations.size();
    const std::string message = analysis.summary(counted(files, "source")) +
                                (deviations == 0 ? "" : ", with " + counted(deviations, "deviation")) + remark;
    Result result("gen", id, analysis.verdict(), message);
    result.set_count("sources", files).set_count("findings", analysis.findings.size());
    if (id != tidy_id) result.set_count("deviations", deviations);
    step_.findings.add(result.set_details(details_of(analysis)));
  }

  /// Breakdowns tend to have one cause, so only the first one's output is shown.
  std::vector<std::string> details_of(const Analysis& analysis) const {
    std::vector<std::string> lines;
    for (const Breakdown& breakdown : analysis.breakdowns) {
      lines.push_back(breakdown.what);
      if (lines.size() > 1) continue;
      for (const std::string& line : codegen::last_lines(breakdown.output)) lines.push_back("  " + line);
    }
    for (const Finding& deviation : analysis.deviations)
      lines.push_back(
          fmt::format("deviation: {} at {}:{}", deviation.code, report_.name_of_file(deviation.file), deviation.line));
    return lines;
  }

  void lack(const std::string& id, const std::string& tool, const std::string& checks) {
    Diagnostic warning(Severity::Warning, "missing-tool", {},
                       fmt::format("`{}` is not installed, so {} were not run", tool, checks));
    if (tool == "misra.py")
      warning.suggest("if cppcheck's addons are not beside it, set ARCHEC_MISRA_ADDON to that file");
    step_.findings.add(std::move(warning));
    step_.findings.add(
        Result("gen", id, Verdict::NotCheckable, fmt::format("was not run, because `{}` is not installed", tool)));
  }

  Step& step_;
  std::span<const Binary> binaries_;
  Report& report_;
  fs::path port_;
  fs::path tidy_configuration_;
  fs::path cppcheck_ = codegen::installed_program("cppcheck");
  fs::path addon_ = cppcheck_.empty() ? fs::path() : misra_addon_of(cppcheck_);
  fs::path python_ = codegen::installed_program("python3");
  fs::path tidy_ = codegen::installed_program("clang-tidy");
  std::optional<Misra> misra_;
  std::vector<std::string> thorough_ = cppcheck_.empty() ? std::vector<std::string>() : thorough_flags_of(cppcheck_);
  codegen::ScratchFolder scratch_;
  std::vector<Job> jobs_;
};

} // namespace

void lint(const Generation& request, std::span<const Binary> binaries, Report& report) {
  Linting(request, binaries, report).run();
}

void skip_lint(Findings& findings) {
  for (const char* id : {cppcheck_id, misra_id, tidy_id})
    findings.add(Result("gen", id, Verdict::Skip, "was not run, because the build failed"));
}

} // namespace archec::c::tools
