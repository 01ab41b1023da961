#include "plugins.hpp"

#include "base/words.hpp"
#include "plan.hpp"

#include <algorithm>
#include <boost/dll/runtime_symbol_info.hpp>
#include <cstdlib>
#include <fmt/core.h>
#include <sstream>

namespace archec::host {
namespace {

namespace fs = std::filesystem;

template <class Names>
bool has(const Names& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

/// What both claim though only one may, such as "the flag `--json`"; empty if they can be used together.
std::string clash(const Manifest& a, const Manifest& b) {
  if (a.kind != b.kind) return {};
  if (a.name == b.name) return fmt::format("the {} `{}`", a.kind, a.name);
  for (const auto& [alias, fixed] : a.aliases)
    if (alias == b.name || b.aliases.contains(alias)) return fmt::format("the command `{}`", alias);
  if (b.aliases.contains(a.name)) return fmt::format("the command `{}`", a.name);
  if (a.kind == "reporter" && a.flag == b.flag)
    return a.flag.empty() ? "the terminal report" : fmt::format("the flag `--{}`", a.flag);
  if (a.kind == "frontend")
    for (const std::string& type : a.file_types)
      if (has(b.file_types, type)) return fmt::format("the frontend for `{}` files", type);
  return {};
}

} // namespace

void Plugins::search_usual_places(const std::vector<std::string>& folders, Diagnostics& problems) {
  search(boost::dll::program_location().parent_path().parent_path() / "lib/archec/plugins", {}, problems);
  for (const std::string& folder : folders) search(folder, {}, problems);
  const char* variable = std::getenv("ARCHEC_PLUGIN_PATH");
  std::istringstream entries(variable != nullptr ? variable : "");
  for (std::string folder; std::getline(entries, folder, ':');)
    if (!folder.empty()) search(folder, {}, problems);
}

void Plugins::search(const fs::path& folder, Location named_at, Diagnostics& problems) {
  std::error_code error;
  const fs::path real_folder = fs::canonical(folder, error);
  std::vector<fs::directory_entry> files;
  if (!error)
    for (const fs::directory_entry& file : fs::directory_iterator(folder, error))
      if (file.path().extension() == ".so") files.push_back(file);
  if (error)
    problems
        .error("bad-plugin-path", named_at,
               fmt::format("cannot look for plugins in {}: {}", folder.string(), error.message()))
        .suggest("`--plugin-path`, ARCHEC_PLUGIN_PATH and `plugins.paths` each name folders that exist");
  std::ranges::sort(files, {}, &fs::directory_entry::path);
  for (const fs::directory_entry& file : files) {
    const fs::path real = file.is_symlink() ? fs::weakly_canonical(file, error) : real_folder / file.path().filename();
    if (seen_.insert(real).second) examine(file.path(), problems);
  }
}

void Plugins::examine(const fs::path& path, Diagnostics& problems) {
  Diagnostics faults;
  std::vector<Manifest> declared;
  try {
    files_.push_back(read_plugin_file(path));
  } catch (const Unusable& error) {
    problems.add(error.diagnostic());
    return;
  }
  PluginFile& file = files_.back();
  try {
    for (const Yaml& document : parse_yaml(sources_.add(path, file.declaration)))
      declared.push_back(read_manifest(document, faults));
    if (declared.empty()) faults.error("bad-plugin", {}, "it declares nothing");
  } catch (const Unusable& error) {
    faults.add(error.diagnostic());
  }
  for (const Diagnostic& fault : faults.all())
    problems
        .error("bad-plugin", fault.where(), fmt::format("in the manifest of {}, {}", path.string(), fault.message()))
        .suggest(fault.mend().empty() ? "mend its plugin.yaml, and build it again" : fault.mend());
  if (faults.errors() > 0) return;
  for (Manifest& manifest : declared) {
    manifest.plugin = &file;
    if (manifest.steps.empty()) manifest.index = file.declared++;
    add(std::move(manifest), problems);
  }
}

void Plugins::add(Manifest manifest, Diagnostics& problems) {
  for (const auto& [name, other] : manifests_) {
    const std::string claim = clash(manifest, other);
    if (claim.empty()) continue;
    problems
        .error("duplicate-plugin", {},
               fmt::format("{} and {} both provide {}", other.plugin->path.string(), manifest.plugin->path.string(),
                           claim))
        .suggest("remove one of them, or change its plugin.yaml");
    return;
  }
  const std::string name = manifest.full_name();
  manifests_.emplace(name, std::move(manifest));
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
  problems
      .error("plugin-not-allowed", where == Location() ? allowed_at_ : where,
             fmt::format("{} needs the plugin `{}`, which `plugins.only` leaves out", user, manifest.full_name()))
      .suggest(fmt::format("add `{}` to `plugins.only`", manifest.name));
  return false;
}

std::optional<Diagnostic> Plugins::take_withheld() {
  std::vector<std::string> names;
  for (const std::string& name : std::exchange(withheld_, {})) names.push_back(fmt::format("`{}`", name));
  if (names.empty()) return std::nullopt;
  return Diagnostic(Severity::Hint, "plugin-not-allowed", allowed_at_, "`plugins.only` left out " + listed(names))
      .suggest("if the step needs one of them, add it to `plugins.only`");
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

const Manifest* Plugins::frontend_for(const fs::path& file) const {
  for (const Manifest* frontend : all("frontend"))
    if (frontend->takes(file)) return frontend;
  return nullptr;
}

std::string Plugins::default_model() const {
  for (const Manifest* frontend : all("frontend"))
    if (!frontend->default_model.empty()) return frontend->default_model;
  return {};
}

std::vector<const Listing*> Plugins::list(std::string_view kind) const {
  std::vector<const Listing*> found;
  for (const Manifest* manifest : all(kind)) {
    if (allows(*manifest))
      found.push_back(manifest);
    else
      withheld_.insert(manifest->full_name());
  }
  return found;
}

std::vector<const Listing*> Plugins::installed(std::string_view kind) const {
  const std::vector<const Manifest*> found = all(kind);
  return {found.begin(), found.end()};
}

Options Plugins::defaults_of(const Listing& pass) const {
  return Command{pass.name, &manifests_.at(pass.kind + "/" + pass.name), {}}.complete({});
}

const Extension& Plugins::load_extension(const Listing& listing) {
  const Manifest& manifest = manifests_.at(listing.kind + "/" + listing.name);
  if (!loaded_.contains(manifest.plugin)) loaded_.emplace(manifest.plugin, load_plugin(*manifest.plugin));
  return *loaded_.at(manifest.plugin).at(manifest.index);
}

} // namespace archec::host
