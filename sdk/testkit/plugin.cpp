#include "plugin.hpp"

#include "base/source.hpp"
#include "base/whole_file.hpp"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

namespace archec::testkit {

namespace fs = std::filesystem;

namespace {

Declaration declared_in(const YAML::Node& document) {
  const auto text = [&](const char* key, const std::string& otherwise) {
    return document[key].as<std::string>(otherwise);
  };
  const std::string writes = text("writes", "file");
  const std::string name = text("name", "");
  return {text("kind", ""), name, writes == "terminal" ? "" : text("flag", name), writes == "file"};
}

} // namespace

Plugin::Plugin(const fs::path& folder, Words plugin_paths)
    : tests_(folder / "tests"), plugin_paths_(std::move(plugin_paths)) {
  for (const YAML::Node& document : YAML::LoadAll(read_own_file(folder / "plugin.yaml")))
    if (document.IsMap() && !document["steps"]) find_built(declarations_.emplace_back(declared_in(document)));
}

/// Through archec, which refuses a file that the kit must not load either.
void Plugin::find_built(Declaration& declaration) {
  const std::string name = declaration.kind + "/" + declaration.name;
  const Run listing = run({"plugins", name, "--json"}, {}, ".");
  if (listing.status != 0)
    throw std::runtime_error(fmt::format("archec cannot use the plugin {}:\n{}Build it, and name the folder of its .so "
                                         "with `--plugin-path`, such as build/plugins.",
                                         name, warnings_of(listing)));
  const json_tree::Json listed = listing.json().at("plugins").items.at(0);
  file_ = fs::absolute(listed.string_at("file"));
  for (const json_tree::Json& option : listed.list_at("options")) {
    Words& values = declaration.defaults[option.string_at("name")];
    for (const json_tree::Json& value : option.list_at("default")) values.push_back(value.string());
  }
}

const Declaration* Plugin::first(std::string_view kind) const {
  const auto found = std::ranges::find(declarations_, kind, &Declaration::kind);
  return found != declarations_.end() ? &*found : nullptr;
}

bool Plugin::is_named(std::string_view name) const {
  return std::ranges::find(declarations_, name, &Declaration::name) != declarations_.end();
}

Run Plugin::run(Words arguments, const Words& options, const fs::path& folder) const {
  for (const std::string& path : plugin_paths_) arguments.push_back("--plugin-path=" + fs::absolute(path).string());
  for (const std::string& option : options) arguments.push_back("--plugin-option=" + option);
  return run_archec(std::move(arguments), folder.empty() ? tests_ : folder);
}

} // namespace archec::testkit
