#include "plugins.hpp"

#include "base/journal.hpp"
#include "base/words.hpp"
#include "extension/file_types.hpp"
#include "extension/guarded.hpp"

#include <archec/options.hpp>

#include <algorithm>
#include <fmt/core.h>

namespace archec::host {

/// A destructor is a plugin's code too.
Plugins::~Plugins() {
  for (const auto& [name, manifest] : manifests_)
    if (const auto loaded = loaded_.find(manifest.plugin); loaded != loaded_.end() && manifest.steps.empty()) {
      const InPlugin running(manifest);
      loaded->second[manifest.index].reset();
    }
}

void Plugins::allow_only(const std::vector<Setting>& names, Location where, Diagnostics& problems) {
  const std::size_t errors = problems.errors();
  std::set<const Manifest*> allowed;
  for (const Setting& name : names)
    for (const Manifest* manifest : named(name, problems)) allowed.insert(manifest);
  if (problems.errors() > errors) return;
  allowed_ = std::move(allowed);
  allowed_at_ = where;
}

bool Plugins::require(const Manifest& manifest, std::string_view user, Location where, Diagnostics& problems) const {
  if (allows(manifest)) return true;
  problems.add(not_allowed(manifest, user, where == Location() ? allowed_at_ : where).diagnostic());
  return false;
}

std::vector<std::filesystem::path> Plugins::files() const {
  std::vector<std::filesystem::path> files;
  for (const PluginFile& plugin : files_)
    if (!plugin.is_built_in) files.push_back(plugin.path);
  for (const auto& [plugin, given] : given_)
    std::ranges::move(files_in(plugin->options, completed(plugin->options, given)), std::back_inserter(files));
  return files;
}

std::vector<const Manifest*> Plugins::all(std::string_view kind) const {
  std::vector<const Manifest*> found;
  for (const auto& [name, manifest] : manifests_)
    if (kind.empty() || manifest.kind == kind) found.push_back(&manifest);
  return found;
}

std::vector<const Manifest*> Plugins::named(const Setting& name, Diagnostics& problems) const {
  std::vector<const Manifest*> found;
  std::vector<std::string> known;
  for (const auto& [full_name, manifest] : manifests_) {
    if (manifest.answers_to(name.text)) found.push_back(&manifest);
    known.push_back(name.text.find('/') == std::string::npos ? manifest.name : full_name);
  }
  if (found.empty()) {
    const std::string mend = did_you_mean(name.text, known);
    problems.error("unknown-plugin", name.where, fmt::format("there is no plugin `{}`", name.text))
        .suggest(mend.empty() ? "`archec plugins` lists them" : mend);
  }
  return found;
}

const Manifest* Plugins::find(const std::string& full_name) const {
  const auto found = manifests_.find(full_name);
  return found != manifests_.end() ? &found->second : nullptr;
}

const Manifest* Plugins::terminal_reporter() const {
  const std::vector<const Manifest*> reporters = all("reporter");
  const auto found = std::ranges::find(reporters, Manifest::Writes::Terminal, &Manifest::writes);
  return found != reporters.end() ? *found : nullptr;
}

const Manifest* Plugins::frontend_for(const std::filesystem::path& file) const {
  for (const Manifest* frontend : all("frontend"))
    if (is_for_file(*frontend, file)) return frontend;
  return nullptr;
}

std::string Plugins::default_model() const {
  for (const Manifest* frontend : all("frontend"))
    if (!frontend->default_model.empty()) return frontend->default_model;
  return {};
}

std::vector<const Listing*> Plugins::list(std::string_view kind) const {
  std::vector<const Listing*> found;
  for (const Manifest* manifest : all(kind))
    if (allows(*manifest)) found.push_back(manifest);
  return found;
}

std::vector<const Listing*> Plugins::installed(std::string_view kind) const {
  const std::vector<const Manifest*> found = all(kind);
  return {found.begin(), found.end()};
}

Options Plugins::defaults_of(const Listing& pass) const {
  return completed(manifests_.at(pass.full_name()).options, {});
}

void Plugins::rely_on(const Listing& listing) const {
  const std::scoped_lock turn(needing_);
  needed_.insert(&listing);
}

bool Plugins::is_needed(const Manifest& manifest) const {
  const std::scoped_lock turn(needing_);
  return needed_.contains(&manifest);
}

const Extension& Plugins::load_extension(const Listing& listing) {
  const Manifest& manifest = manifests_.at(listing.full_name());
  if (!allows(manifest)) throw not_allowed(manifest, "this run", allowed_at_);
  if (!trusts(manifest))
    throw Unusable("lock-mismatch", {}, fmt::format("the lock does not pin `{}` as it is", manifest.full_name()));
  if (!loaded_.contains(manifest.plugin))
    loaded_.emplace(manifest.plugin, guarded(manifest, [&] { return load_plugin(*manifest.plugin); }));
  Extension& extension = *loaded_.at(manifest.plugin).at(manifest.index);
  if (!is_started(manifest)) start(manifest, extension);
  return extension;
}

void Plugins::start(const Manifest& manifest, Extension& extension) {
  if (manifest.kind != "pass") {
    const Options options = completed(manifest.options, options_for(manifest));
    for (const Option& option : manifest.options)
      if (option.required && options.all(option.name).empty())
        throw Unusable("missing-option", {},
                       fmt::format("the {} `{}` needs `{}`", manifest.kind, manifest.name, option.name),
                       fmt::format("set it in `plugins.options`, or add `--plugin-option {}.{}={}`", manifest.name,
                                   option.name, option.value));
    // A plugin opens these by itself, where the journal does not see it.
    for (const std::filesystem::path& file : files_in(manifest.options, options)) journal::note_input(file);
    guarded(manifest, [&] { extension.configure(PluginOptions(options)); });
  }
  started_.insert(&manifest);
}

} // namespace archec::host
