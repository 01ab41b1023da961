// Typed options. One declaration gives a flag, a key of a pipeline and a line of help.
#pragma once

#include "extension/options.hpp"
#include "yaml.hpp"

#include <filesystem>

namespace archec::host {

struct Option {
  enum class Type : std::uint8_t { Flag, Text, Integer, Duration, Choice, Path, List, Paths, Map };

  std::string name;
  Type type = Type::Text;
  std::string value; ///< What help calls its value: "FILE".
  std::string help;
  std::vector<std::string> choices; ///< If there are any, each value is one of them.
  std::string implied;              ///< Of a choice whose value may be left out: what its bare flag means.
  std::string letter;               ///< "o" for `-o`; may be empty.
  std::string names_kind;           ///< If its value is the name of a plugin: the kind of that.
  bool positional = false;
  bool required = false;
  std::vector<Setting> defaults;

  bool repeats() const { return type == Type::List || type == Type::Paths || type == Type::Map; }
  bool names_files() const { return type == Type::Path || type == Type::Paths; }
};

/// As manifests spell them, in the order of Option::Type.
const std::vector<std::string>& option_type_names();

/// The values that a user gave, by the option's name.
using Given = std::map<std::string, std::vector<Setting>>;

/// `given`, with the defaults of the options that it lacks.
Options completed(const std::vector<Option>& options, const Given& given);

/// The values of those `options` that name files.
std::vector<std::filesystem::path> files_in(const std::vector<Option>& options, const Options& values);

/// Whether the option takes this value; if not, reports why. `subject` is the option as the user wrote it.
bool check_setting(const Option& option, const Setting& setting, std::string_view subject, Diagnostics& problems);

/// The valid values of an option in YAML. Reports the others.
std::vector<Setting> read_settings(const Option& option, const Yaml& value, Diagnostics& problems);

/// The same for a key of `map`; none if the key is absent.
std::vector<Setting> read_key(const Yaml& map, const Option& option, Diagnostics& problems);

/// Empty if there are none.
std::string text_of(const std::vector<Setting>& settings);
std::vector<std::string> texts_of(const std::vector<Setting>& settings);

} // namespace archec::host
