#include "extension/workspace.hpp"

#include "base/digest.hpp"
#include "base/words.hpp"
#include "elaborate/elaborate.hpp"
#include "elaborate/index.hpp"
#include "lower/lower.hpp"
#include "model/load.hpp"
#include "syntax/read.hpp"

#include <fmt/core.h>
#include <set>
#include <tuple>
#include <utility>

namespace archec {
namespace {

/// Starts the name of the file in which a defined value is taken to stand.
constexpr std::string_view define_mark = "<define ";

/// A mistake in a defined value is the command's, not the model's.
void refuse_bad_defines(const Diagnostics& found) {
  for (const Diagnostic& mistake : found.all())
    if (mistake.severity() == Severity::Error && mistake.where().file().starts_with(define_mark))
      throw Unusable(mistake.code(), mistake.where(), mistake.message(), mistake.mend());
}

elaborate::Overrides read_defines(const ModelRequest& request, const model::Model& model, Sources& sources) {
  std::vector<std::string> constants;
  for (const model::Unit& unit : model.units)
    for (const model::Constant& constant : unit.file->constants) constants.push_back(unit.prefix + constant.name.text);
  elaborate::Overrides overrides;
  for (const auto& [name, text] : request.defines) {
    if (std::ranges::count(constants, name) == 0 && !model.may_have_lost(name))
      throw Unusable("unresolved", request.named_at, fmt::format("the model has no constant `{}` to define", name),
                     did_you_mean(name, constants));
    Diagnostics mistakes;
    const SourceFile& source = sources.add(fmt::format("{}{}>", define_mark, name), text);
    overrides[name] = syntax::read_expression(text, Location(source, 1, 1), mistakes);
    refuse_bad_defines(mistakes);
  }
  return overrides;
}

std::vector<std::string> systems_to_build(const ModelRequest& request, const model::Model& model) {
  std::vector<std::string> names = elaborate::system_names(model);
  if (request.system.empty()) return names.empty() ? std::vector<std::string>{""} : names;
  if (std::ranges::count(names, request.system) == 0 && model.may_have_lost(request.system)) return {};
  if (std::ranges::count(names, request.system) == 0)
    throw Unusable("unresolved", request.named_at, fmt::format("the model has no system `{}`", request.system),
                   did_you_mean(request.system, names));
  return {request.system};
}

/// Elaboration meets a mistake again in each system, variant and pass of a loop, perhaps with other numbers in it.
void add_each_once(const Diagnostics& found, Diagnostics& kept) {
  std::set<std::tuple<std::string, std::uint32_t, std::string, Severity>> seen;
  for (const Diagnostic& diagnostic : found.all())
    if (seen.emplace(diagnostic.where().text(), diagnostic.where().length(), diagnostic.code(), diagnostic.severity())
            .second)
      kept.add(diagnostic);
}

} // namespace

struct Workspace::Loaded {
  model::Model model;
  Diagnostics diagnostics;
  bool reported = false;
  elaborate::Overrides overrides;
  std::vector<std::unique_ptr<sys::System>> systems;
  std::vector<std::unique_ptr<sys::System>> broken; ///< After errors, for the request's index alone.
  std::unique_ptr<sys::System> unused;
  std::unique_ptr<prog::Program> program;
  std::set<std::tuple<std::string_view, std::uint32_t, std::string_view>> allowances;
};

Workspace::Workspace(ModelRequest request, Catalogue& plugins, Sources& sources)
    : request_(std::move(request)), plugins_(plugins), sources_(sources) {}

Workspace::Workspace(ModelRequest request, model::Model&& made, Catalogue& plugins, Sources& sources)
    : Workspace(std::move(request), plugins, sources) {
  elaborate(std::make_unique<Loaded>(Loaded{.model = std::move(made)}));
}

Workspace::~Workspace() = default;

bool Workspace::has_model() const { return !request_.path.empty(); }

Workspace::Loaded& Workspace::loaded() {
  if (loaded_) return *loaded_;
  if (!has_model()) throw Unusable("no-model", request_.named_at, "this step needs a model", "name one with `model:`");
  auto fresh = std::make_unique<Loaded>();
  fresh->model = model::load(request_.path, request_.named_at, plugins_, sources_, fresh->diagnostics);
  elaborate(std::move(fresh));
  return *loaded_;
}

void Workspace::elaborate(std::unique_ptr<Loaded> fresh) {
  for (const model::File& file : fresh->model.files)
    for (const model::Allowance& allowance : file.allowances)
      fresh->allowances.emplace(file.where.file(), allowance.line, allowance.code.text);
  fresh->overrides = read_defines(request_, fresh->model, sources_);
  Diagnostics found;
  elaborate::Index* index = request_.index;
  if (index != nullptr) index->declare_all(fresh->model);
  for (const std::string& name : systems_to_build(request_, fresh->model)) {
    fresh->systems.push_back(elaborate::elaborate(fresh->model, name, fresh->overrides, found, index));
    if (index != nullptr) index->add(*fresh->systems.back());
  }
  refuse_bad_defines(found);
  add_each_once(found, fresh->diagnostics);
  if (fresh->diagnostics.errors() > 0 && index != nullptr) fresh->broken.swap(fresh->systems);
  if (fresh->diagnostics.errors() > 0) fresh->systems.clear();
  loaded_ = std::move(fresh);
}

const model::Model& Workspace::model() { return loaded().model; }

const std::map<std::string, model::Expr>& Workspace::defined() { return loaded().overrides; }

std::string Workspace::digest() {
  std::string all;
  const auto add = [&](std::string_view text) { all.append(text).push_back('\0'); };
  for (const model::File& file : model().files)
    if (const auto source = std::ranges::find(sources_.all(), file.where.file(), &SourceFile::path);
        source != sources_.all().end())
      add(source->text());
  add(request_.system);
  for (const auto& [name, value] : request_.defines) add(fmt::format("{}={}", name, value));
  return digest_of(all);
}

std::vector<const sys::System*> Workspace::every_system() {
  std::vector<const sys::System*> systems = this->systems();
  if (systems.empty() || !systems.front()->leaves_out_links) return systems;
  if (!loaded().unused) loaded().unused = elaborate::elaborate_unused(model(), loaded().overrides);
  systems.push_back(loaded().unused.get());
  return systems;
}

std::vector<const sys::System*> Workspace::systems(Findings& findings) {
  for (Diagnostic& diagnostic : take_diagnostics()) findings.add(std::move(diagnostic));
  return systems();
}

std::vector<const sys::System*> Workspace::systems() {
  std::vector<const sys::System*> all(loaded().systems.size());
  std::ranges::transform(loaded().systems, all.begin(), [](const auto& system) { return system.get(); });
  return all;
}

const sys::System* Workspace::system(Findings& findings) {
  const std::vector<const sys::System*> systems = this->systems(findings);
  if (systems.size() > 1) {
    // No name has a backtick, so the VS Code extension can take them from the message.
    std::vector<std::string> names = elaborate::system_names(model());
    for (std::string& name : names) name = fmt::format("`{}`", name);
    throw Unusable("several-systems", model().files.front().where,
                   fmt::format("the model has several systems: {}", listed(names)), "choose one with `--system NAME`");
  }
  return systems.empty() ? nullptr : systems.front();
}

prog::Program* Workspace::program(Findings& findings) {
  const sys::System* chosen = system(findings);
  try {
    if (chosen != nullptr && !loaded().program) loaded().program = lower::lower(*chosen);
  } catch (const lower::Refusal& refusal) {
    findings.add(refusal.diagnostic());
  }
  return loaded().program.get();
}

std::vector<Diagnostic> Workspace::take_diagnostics() {
  if (std::exchange(loaded().reported, true)) return {};
  return diagnostics();
}

std::vector<Diagnostic> Workspace::diagnostics() {
  std::vector<Diagnostic> kept;
  for (const Diagnostic& diagnostic : loaded().diagnostics.all())
    if (diagnostic.severity() == Severity::Error || !allows(diagnostic.code(), diagnostic.where()))
      kept.push_back(diagnostic);
  put_in_order(kept);
  return kept;
}

bool Workspace::allows(std::string_view code, Location where) {
  return loaded().allowances.contains({where.file(), where.line(), code});
}

} // namespace archec
