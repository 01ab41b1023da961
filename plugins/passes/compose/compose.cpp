// `archec compose`. Start here.
#include "pictures.hpp"
#include "report.hpp"

#include "base/words.hpp"
#include "codegen/folder.hpp"
#include "elaborate/elaborate.hpp"
#include "elaborate/unknown_names.hpp"
#include "interfaces/inspection.hpp"
#include "syntax/print.hpp"

#include <fmt/core.h>

namespace archec::compose {
namespace {

namespace fs = std::filesystem;

bool is_error(const Diagnostic& diagnostic) { return diagnostic.severity() == Severity::Error; }

/// Whether the message has the name itself, or a path that starts with it.
bool mentions(const std::string& message, const std::string& name) {
  return std::ranges::any_of(std::array{'`', '.', '['},
                             [&](char end) { return message.find("`" + name + end) != std::string::npos; });
}

bool is_about_parts(const Diagnostic& error, const std::set<std::string>& roles) {
  const auto is_named = [&](const std::string& role) { return mentions(error.message(), role); };
  return elaborate::is_about_unknown("part", error) || elaborate::is_about_unknown("state", error) ||
         (error.code() == "unresolved" && std::ranges::any_of(roles, is_named));
}

class Composing {
public:
  explicit Composing(Step& step) : step_(step), bench_(step), name_(step.options.text("name")) {}

  void run() {
    refuse_taken_name();
    const Loaded library = bench_.library();
    const std::vector<Demand> demands =
        library.system == nullptr ? std::vector<Demand>() : demands_of(step_.workspace.model(), *library.system);
    std::set<std::string> roles;
    for (const Demand& demand : demands) roles.insert(demand.roles.begin(), demand.roles.end());
    if (!report_reading(roles) || library.system == nullptr)
      return conclude(Verdict::Skip, "was not composed, because the model has errors");

    Outcome outcome{{Draft(*library.system, name_, roles)}};
    const bool has_work = !in_order(demands, *library.system).empty();
    if (has_work)
      outcome = search(bench_, *library.system, demands, outcome.attempt.draft, step_.options.flag("adapt"));
    Pictures pictures = pictures_of(outcome, bench_, step_.findings);
    std::vector<std::string> unproved;
    for (Result& result : results_of(outcome, demands)) {
      if (result.verdict() != Verdict::Pass && result.verdict() != Verdict::Skip) unproved.push_back(result.id());
      step_.findings.add(result.set_figures(pictures.figures[result.id()]));
    }
    step_.findings.add_to_stat("drafts", outcome.assemblies);
    if (outcome.is_found) return deliver(outcome.attempt.draft, unproved, std::move(pictures.files));
    if (fs::exists(folder()) || !pictures.files.empty()) write(pictures.files);
    if (!has_work)
      return conclude(Verdict::NotCheckable, "the model has no requirement that a component could be chosen for");
    if (outcome.is_out_of_time)
      return conclude(Verdict::Inconclusive, "time ran out before a system was found; raise `--timeout`");
    conclude(outcome.is_settled ? Verdict::Fail : Verdict::Inconclusive,
             "no assembly of the library was shown to meet the requirements");
  }

private:
  void conclude(Verdict verdict, std::string message) {
    step_.findings.add(Result(pass_name, "system " + name_, verdict, std::move(message)));
  }

  void refuse_taken_name() const {
    if (std::ranges::count(elaborate::system_names(step_.workspace.model()), name_) > 0)
      throw Unusable("bad-option", step_.options.last("name")->where,
                     fmt::format("the model has a system `{}` already", name_),
                     "give the new one another with `--name`");
  }

  /// Gives whether to go on. An error about a part that is still to come is reported only if there is a system, and it
  /// stays.
  bool report_reading(const std::set<std::string>& roles) {
    std::vector<Diagnostic> found = step_.workspace.diagnostics();
    const auto must_wait = [&](const Diagnostic& each) { return is_about_parts(each, roles); };
    if (std::ranges::none_of(found, must_wait)) return !step_.workspace.systems(step_.findings).empty();
    std::erase_if(found, must_wait);
    for (const Diagnostic& each : found) step_.findings.add(each);
    return std::ranges::none_of(found, is_error);
  }

  fs::path folder() const {
    const Setting* output = step_.options.last("output");
    return output != nullptr ? fs::path(output->text) : (step_.output / "generated").lexically_normal();
  }

  /// Gives whether the folder now holds them.
  bool write(std::span<const GeneratedFile> files) {
    const Setting* output = step_.options.last("output");
    const std::vector<Diagnostic> found =
        codegen::update_folder(folder(), files, output != nullptr ? output->where : Location());
    for (const Diagnostic& each : found) step_.findings.add(each);
    return std::ranges::none_of(found, is_error);
  }

  void deliver(const Draft& draft, const std::vector<std::string>& unproved, std::vector<GeneratedFile> files) {
    const Loaded whole = bench_.load_whole(draft);
    if (whole.system == nullptr) {
      for (const Diagnostic& each : whole.findings.diagnostics())
        if (is_error(each)) step_.findings.add(each);
      return conclude(Verdict::Error, "was not written, because the rest of the model does not load with it");
    }
    step_.findings.add(interfaces::Inspection(*whole.system, pass_name).compatible({}));
    std::string defines;
    for (const auto& [name, value] : step_.workspace.request().defines)
      defines += fmt::format(" --define {}={}", name, value);
    std::ranges::replace_if(defines, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    const fs::path model = fs::proximate(step_.workspace.request().path, fs::absolute(folder()));
    const std::string text = fmt::format("// Assembled by `archec compose{}`.\n\nimport {}\n\n{}", defines,
                                         syntax::print_string(model.generic_string()), draft.text());
    files.push_back({.path = file_name, .text = text, .kind = GeneratedFile::Kind::Source});
    if (!write(files)) return conclude(Verdict::Error, "was not written");
    std::string message = fmt::format("is in {}, with {}", (folder() / file_name).string(),
                                      counted(draft.parts().size() + draft.adapters().size(), "part"));
    if (!defines.empty()) message += ", and needs" + defines;
    if (!unproved.empty()) message += ", but is not shown to meet " + some_of(unproved);
    if (!elaborate::system_names(step_.workspace.model()).empty())
      message += fmt::format("; choose it there with `--system {}`", name_);
    conclude(unproved.empty() ? Verdict::Pass : Verdict::Inconclusive, std::move(message));
  }

  Step& step_;
  Bench bench_;
  std::string name_;
};

class Compose final : public Pass {
public:
  void validate(const Options& options, Catalogue& plugins) const override {
    checker_in(plugins);
    verify::timeout_in(options.last("timeout"));
    if (!syntax::is_plain(options.text("name")))
      throw Unusable("bad-option", options.last("name")->where, "a system's name is one word",
                     "use letters, digits and `_`");
  }

  void load_needs(Step& step) const override {
    const Listing& checker = checker_in(step.plugins);
    const Options options = step.plugins.defaults_of(checker);
    Step checking{options, step.workspace, step.plugins, step.sources, step.findings, step.output};
    step.plugins.load<Pass>(checker).load_needs(checking);
  }

  void run(Step& step) const override {
    step.findings.set_of_another_system();
    Composing(step).run();
  }
};

} // namespace
} // namespace archec::compose

ARCHEC_PLUGIN(archec::compose::Compose)
