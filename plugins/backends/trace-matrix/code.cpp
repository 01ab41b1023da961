#include "code.hpp"

#include "base/whole_file.hpp"
#include "base/words.hpp"
#include "codegen/folder.hpp"
#include "extension/guarded.hpp"
#include "extension/places.hpp"
#include "lower/lower.hpp"
#include "lower/refusal.hpp"

#include <fmt/core.h>

namespace archec::trace_matrix {
namespace {

namespace fs = std::filesystem;

constexpr const char* target = "c";

std::string name_of(const GeneratedFile& file) { return (target / file.path).generic_string(); }

bool differs(const fs::path& folder, const GeneratedFile& file) {
  std::error_code ignored;
  return fs::is_regular_file(folder / file.path, ignored) &&
         !codegen::is_unedited(file, read_own_file(folder / file.path));
}

} // namespace

Code::Code(const Generation& request) {
  const std::vector<const Listing*> backends = request.step.plugins.list(Backend::kind);
  const auto backend = std::ranges::find(backends, target, &Listing::name);
  if (backend == backends.end()) {
    give_up(request, {Severity::Error, {}, {}, "this run lacks the plugin `backend/c`"});
    return;
  }
  // The C on disk may have been generated with other options. If no others give it, those that were asked for count.
  for (const unsigned turned : {0U, 1U, 2U, 3U, 0U}) {
    Generation trial = request;
    trial.defensive = request.defensive != ((turned & 1U) != 0);
    trial.monitors = request.monitors != ((turned & 2U) != 0);
    generate(trial, **backend);
    if (differing_.empty()) return;
  }
  warn_of_differences(request);
}

void Code::generate(const Generation& request, const Listing& backend) {
  differing_.clear();
  landmarks_.clear();
  // What that backend has to say is for whoever generates C.
  Findings scratch;
  const Step& own = request.step;
  Step step{own.options, own.workspace, own.plugins, own.sources, scratch, own.output, nullptr, own.jobs};
  // A backend adds to its Program, and what one trial has added would change the next one's names.
  program_ = lower::lower(request.program.system);
  const Generation c{.step = step,
                     .program = *program_,
                     .folder = request.folder.parent_path() / target,
                     .defensive = request.defensive,
                     .monitors = request.monitors};
  guarded(backend, [&] {
    try {
      files_ = step.plugins.load<Backend>(backend).generate(c);
    } catch (const lower::Refusal& refusal) {
      scratch.add(refusal.diagnostic());
    }
  });
  const auto error = std::ranges::find(scratch.diagnostics(), Severity::Error, &Diagnostic::severity);
  if (error != scratch.diagnostics().end())
    return give_up(request,
                   {Severity::Error, {}, error->where(), "the C backend refuses the model: " + error->message()});
  is_known_ = true;
  for (const GeneratedFile& file : files_) {
    if (!file.landmarks.empty() && differs(c.folder, file)) differing_.push_back(name_of(file));
    for (const Landmark& mark : file.landmarks) landmarks_.emplace(mark.declared_at.line(), std::pair(&file, &mark));
  }
}

void Code::give_up(const Generation& request, const Diagnostic& why) {
  files_.clear();
  const std::string place =
      why.where().file().empty() ? "" : fmt::format(" ({})", place_in_model(why.where(), request.step.workspace));
  notes_.push_back(fmt::format("The places in C are unknown, since {}{}.", why.message(), place));
  request.step.findings.add(
      {Severity::Warning, "code-not-traced", why.where(), "the matrix has no places in C, since " + why.message()});
}

void Code::warn_of_differences(const Generation& request) {
  const std::string what = fmt::format("on disk, {} {} from the C that the model gives now, whose lines the matrix has",
                                       listed(differing_), differing_.size() == 1 ? "differs" : "differ");
  notes_.push_back("Line numbers may mislead: " + what + ".");
  request.step.findings.add(
      Diagnostic(Severity::Warning, "outdated-code", {}, what).suggest("generate the target `c` again"));
}

std::vector<std::string> Code::places_of(const sys::Element& element) const {
  std::vector<std::string> places;
  for (auto [each, end] = landmarks_.equal_range(element.where.line()); each != end; ++each) {
    const auto [file, mark] = each->second;
    if (mark->kind != element.kind || mark->declared_at != element.where) continue;
    std::string place = fmt::format("{}:{}", name_of(*file), mark->line);
    if (!mark->function.empty()) place += " " + mark->function;
    if (std::ranges::count(differing_, name_of(*file)) > 0) place += " (differs on disk)";
    if (std::ranges::count(places, place) == 0) places.push_back(std::move(place));
  }
  return places;
}

} // namespace archec::trace_matrix
