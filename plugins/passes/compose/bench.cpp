#include "bench.hpp"

#include "arche/read/readers.hpp"
#include "extension/guarded.hpp"
#include "extension/passes.hpp"

#include <fmt/core.h>

namespace archec::compose {
namespace {

/// They stay, since components refer to them.
void blank_all_but(std::vector<model::Requirement>& requirements, const std::string& prefix,
                   std::span<const Demand* const> claims) {
  for (model::Requirement& requirement : requirements) {
    blank_all_but(requirement.children, prefix, claims);
    requirement.satisfied_by.clear();
    requirement.verified_by.clear();
    if (std::ranges::count(claims, prefix + requirement.id.text, &Demand::id) == 0)
      requirement = {.id = requirement.id, .derived_from = requirement.derived_from, .children = requirement.children};
  }
}

/// Takes out all that may name a part.
void strip(model::File& file, const std::string& prefix, std::span<const Demand* const> claims) {
  blank_all_but(file.requirements, prefix, claims);
  std::erase_if(file.defines, [&](const model::Define& define) {
    return std::ranges::none_of(claims,
                                [&](const Demand* c) { return c->definitions.contains(prefix + define.name.text); });
  });
  const auto clear = [](auto&... lists) { (lists.clear(), ...); };
  clear(file.systems, file.binaries, file.nodes, file.satisfactions, file.verifications, file.chains,
        file.monitor_conditions, file.failure_modes, file.plans, file.cases);
}

} // namespace

std::string Loaded::first_error() const {
  return std::ranges::find(findings.diagnostics(), Severity::Error, &Diagnostic::severity)->message();
}

const Listing& checker_in(const Catalogue& plugins) {
  if (const Listing* pass = find_pass(plugins, "verify")) return *pass;
  for (const Listing* pass : plugins.left_out(Pass::kind))
    if (pass->name == "verify") throw not_allowed(*pass, "`compose`", {});
  throw Unusable("missing-plugin", {}, "`compose` needs the pass `verify`, which this archec lacks",
                 "install it, or add it to ARCHEC_PLUGINS");
}

Bench::Bench(Step& step)
    : step_(step), checker_(checker_in(step.plugins)),
      deadline_(verify::Clock::now() + std::chrono::nanoseconds(verify::timeout_in(step.options.last("timeout")))) {}

template <class Edit>
Loaded Bench::load_edited(const Draft* draft, const Edit& edit) const {
  Loaded loaded;
  model::Model model;
  for (const model::Unit& unit : step_.workspace.model().units) {
    edit(model.files.emplace_back(*unit.file), unit.prefix);
    model.units.push_back({&model.files.back(), unit.prefix, unit.buses});
  }
  if (draft != nullptr) {
    Diagnostics mistakes;
    model.files.push_back(arche::read_model_file(loaded.sources->add(file_name, draft->text()), mistakes));
    model.units.push_back({&model.files.back()});
    if (mistakes.errors() > 0) throw std::logic_error("a draft cannot be read: " + mistakes.all().front().message());
  }
  ModelRequest request = step_.workspace.request();
  request.system = draft != nullptr ? draft->name() : "";
  loaded.workspace = std::make_unique<Workspace>(request, std::move(model), step_.plugins, *loaded.sources);
  loaded.system = loaded.workspace->system(loaded.findings);
  return loaded;
}

Loaded Bench::library() const {
  return load_edited(nullptr, [](model::File& file, const std::string& prefix) { strip(file, prefix, {}); });
}

Loaded Bench::load(const Draft& draft, std::span<const Demand* const> claims) const {
  return load_edited(&draft, [&](model::File& file, const std::string& prefix) { strip(file, prefix, claims); });
}

Loaded Bench::load_whole(const Draft& draft) const {
  return load_edited(&draft, [](model::File&, const std::string&) {});
}

void Bench::check_time() const {
  if (verify::Clock::now() >= deadline_) throw OutOfTime();
}

std::vector<Result> Bench::prove(const Draft& draft, std::span<const Demand* const> claims) const {
  check_time();
  Loaded loaded = load(draft, claims);
  Options options = step_.plugins.defaults_of(checker_);
  for (const Demand* claim : claims) options.add("ids", {.text = claim->id});
  // One proof that never ends must leave time for the other candidates.
  const auto share = std::chrono::duration_cast<std::chrono::milliseconds>((deadline_ - verify::Clock::now()) / 4);
  options.add("timeout", {.text = fmt::format("{}ms", std::max<std::int64_t>(share.count(), 1))});
  Step checking{options,         *loaded.workspace, step_.plugins, *loaded.sources,
                loaded.findings, step_.output,      nullptr,       step_.jobs};
  guarded(checker_, [&] { step_.plugins.load<Pass>(checker_).run(checking); });

  std::vector<Result> results;
  for (const Demand* claim : claims) {
    const auto found = std::ranges::find(loaded.findings.results(), claim->id, &Result::id);
    if (found == loaded.findings.results().end())
      results.emplace_back(pass_name, claim->id, Verdict::Error, loaded.first_error());
    else
      results.emplace_back(pass_name, claim->id, found->verdict(), found->message());
  }
  return results;
}

} // namespace archec::compose
