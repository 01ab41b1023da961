#include "base/words.hpp"
#include "codegen/folder.hpp"
#include "extension/backend.hpp"
#include "extension/guarded.hpp"
#include "lower/lower.hpp"
#include "verify/timeout.hpp"

#include <archec/reporter.hpp>

#include <fmt/core.h>

namespace archec::gen {
namespace {

/// Those that are for the backend.
constexpr std::array handed_on{"defensive", "monitors", "build",   "lint",    "run",
                               "coverage",  "timed",    "results", "timeout", "html"};

void refuse_idle_options(const Options& options, const Listing& backend, Catalogue& plugins) {
  for (const char* name : handed_on) {
    const Setting* given = options.last(name);
    if (given == nullptr || given->text == "false") continue;
    const auto takes_it = [&](const Listing* other) {
      return std::ranges::count(plugins.load<Backend>(*other).options(), name) > 0;
    };
    if (takes_it(&backend)) continue;
    std::vector<std::string> takers;
    for (const Listing* other : plugins.list(Backend::kind))
      if (takes_it(other)) takers.push_back("`" + other->name + "`");
    throw Unusable("bad-option", given->where, fmt::format("`{}` does nothing for the target `{}`", name, backend.name),
                   takers.empty() ? "leave it out" : "it is for " + listed(takers));
  }
}

std::filesystem::path folder_of(const Step& step, const Listing& backend) {
  const Setting* output = step.options.last("output");
  return (output != nullptr ? std::filesystem::path(output->text) : step.output / "generated") / backend.name;
}

Generation request_of(Step& step, prog::Program& program, const Listing& backend) {
  const Options& options = step.options;
  return {.step = step,
          .program = program,
          .folder = folder_of(step, backend),
          .defensive = options.flag("defensive"),
          .monitors = options.flag("monitors"),
          .build = options.flag("build"),
          .lint = options.flag("lint"),
          .run = options.flag("run"),
          .coverage = options.flag("coverage"),
          .timed = options.flag("timed"),
          .results = options.all("results"),
          .timeout = options.last("timeout")};
}

void skip(Step& step, const Listing& backend, const char* why = "was not generated, because the model has errors") {
  step.findings.add(Result("gen", backend.name, Verdict::Skip, why));
}

/// Gives whether the folder now holds all of them.
bool write(Step& step, const Listing& backend, std::span<const GeneratedFile> files) {
  const Setting* output = step.options.last("output");
  bool is_whole = true;
  for (Diagnostic& found :
       codegen::update_folder(folder_of(step, backend), files, output != nullptr ? output->where : Location())) {
    is_whole = is_whole && found.severity() != Severity::Error;
    step.findings.add(std::move(found));
  }
  for (const GeneratedFile& file : files)
    if (file.is_shown && step.terminal != nullptr) *step.terminal << printable(file.text) << '\n';
  step.findings.add_to_stat("files", files.size());
  if (!is_whole) skip(step, backend, "is only partly up to date, so it was not built, linted or run");
  return is_whole;
}

/// Nothing if the backend refuses the model.
template <class Make>
std::optional<std::vector<GeneratedFile>> files_of(Step& step, const Listing& backend, const Make& make) {
  return guarded(backend, [&]() -> std::optional<std::vector<GeneratedFile>> {
    try {
      return make();
    } catch (const lower::Refusal& refusal) {
      step.findings.add(refusal.diagnostic());
      skip(step, backend);
      return std::nullopt;
    }
  });
}

void translate(Step& step, const Listing& listing, const ModelBackend& backend) {
  if (step.workspace.systems(step.findings).empty()) return skip(step, listing);
  if (const auto files = files_of(step, listing, [&] { return backend.translate(step); })) write(step, listing, *files);
}

/// Null if the model has errors or cannot be run. It is not the workspace's: steps add what they need to a Program, and
/// that must not show in another step's files or coverage.
std::unique_ptr<prog::Program> own_program(Step& step) {
  const sys::System* system = step.workspace.system(step.findings);
  try {
    return system != nullptr ? lower::lower(*system) : nullptr;
  } catch (const lower::Refusal& refusal) {
    step.findings.add(refusal.diagnostic());
    return nullptr;
  }
}

void generate(Step& step, const Listing& listing, const Backend& backend) {
  const std::unique_ptr<prog::Program> program = own_program(step);
  if (!program) return skip(step, listing);
  const Generation request = request_of(step, *program, listing);
  const auto files = files_of(step, listing, [&] { return backend.generate(request); });
  if (files && write(step, listing, *files)) guarded(listing, [&] { backend.try_out(request, *files); });
}

class Gen final : public Pass {
public:
  void validate(const Options& options, Catalogue& plugins) const override {
    refuse_idle_options(options, backend_named(*options.last("target"), plugins), plugins);
    verify::timeout_in(options.last("timeout"));
  }

  /// Only making the files tells which faults and other backends they take.
  void load_needs(Step& step) const override {
    const Listing& listing = backend_named(*step.options.last("target"), step.plugins);
    const auto& backend = step.plugins.load<Backend>(listing);
    if (const auto* translator = dynamic_cast<const ModelBackend*>(&backend)) {
      if (!step.workspace.every_system().empty()) guarded(listing, [&] { translator->load_needs(step); });
      return;
    }
    const std::unique_ptr<prog::Program> program = own_program(step);
    if (!program) return;
    Generation request = request_of(step, *program, listing);
    request.results.clear(); // An earlier step may be what writes them.
    files_of(step, listing, [&] { return backend.generate(request); });
  }

  void run(Step& step) const override {
    const Listing& listing = backend_named(*step.options.last("target"), step.plugins);
    const auto& backend = step.plugins.load<Backend>(listing);
    if (const auto* translator = dynamic_cast<const ModelBackend*>(&backend))
      translate(step, listing, *translator);
    else
      generate(step, listing, backend);
  }
};

} // namespace
} // namespace archec::gen

ARCHEC_PLUGIN(archec::gen::Gen)
