// What a plugin's plugin.yaml declares.
#pragma once

#include "extension/catalogue.hpp"
#include "option.hpp"

namespace archec::host {

struct PluginFile;

/// One extension.
struct Manifest : Listing {
  enum class ModelUse : std::uint8_t { Default, Optional, None };
  /// Where a reporter writes when its flag is given. The `Terminal` one has no flag: it writes unless another does.
  enum class Writes : std::uint8_t { File, StandardOutput, Terminal };

  PluginFile* plugin = nullptr;
  std::size_t index = 0; ///< Among its plugin's extensions that have code.

  /// A pass's are each step's own. Any other kind gets them once, when it is loaded.
  std::vector<Option> options;

  // A frontend's
  std::string default_model;

  // A pass's
  ModelUse model = ModelUse::Default;
  bool prints_data = false;
  std::map<std::string, Given> aliases; ///< Further commands, with the options that each fixes.
  std::vector<std::string> steps;       ///< If there are any, it has no code, and stands for these commands in turn.

  // A reporter's
  Writes writes = Writes::File;
  std::string flag;
  bool shows_figures = false;

  bool answers_to(std::string_view bare_or_full) const { return bare_or_full == name || bare_or_full == full_name(); }
};

/// Reads one document of a plugin.yaml, and reports all that is wrong with it.
Manifest read_manifest(const Yaml& document, Diagnostics& problems);

} // namespace archec::host
