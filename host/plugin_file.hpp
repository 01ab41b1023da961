// A plugin's shared object: what can be read from it without running it, and loading it.
#pragma once

#include <archec/plugin.hpp>

#include <filesystem>
#include <vector>

namespace archec::host {

struct PluginFile {
  std::filesystem::path path;
  std::string version;
  std::string entry;        ///< The name of its entry point.
  std::string declaration;  ///< plugin.yaml
  std::string help;         ///< help.md
  std::size_t declared = 0; ///< How many extensions with code `declaration` has.
};

/// Runs none of the file's code. Throws Unusable unless it is a whole plugin that this program can load.
PluginFile read_plugin_file(const std::filesystem::path& path);

/// Its extensions, in the order declared. The plugin stays loaded until the program ends. Throws Unusable.
std::vector<std::unique_ptr<Extension>> load_plugin(const PluginFile& plugin);

} // namespace archec::host
