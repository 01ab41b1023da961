#include "help.hpp"

#include <nlohmann/json.hpp>

namespace archec::host {
namespace {

using Json = nlohmann::ordered_json;

Json describe(const Option& option) {
  return {{"name", option.name},
          {"type", option_type_names().at(static_cast<std::size_t>(option.type))},
          {"help", option.help},
          {"choices", option.choices},
          {"implied", option.implied},
          {"default", texts_of(option.defaults)},
          {"positional", option.positional},
          {"required", option.required}};
}

Json describe(const Manifest& manifest) {
  Json options = Json::array();
  for (const Option& option : manifest.options) options.push_back(describe(option));
  return {{"kind", manifest.kind},
          {"name", manifest.name},
          {"summary", manifest.summary},
          {"version", manifest.plugin->version},
          {"file", manifest.plugin->path.string()},
          {"file_types", manifest.file_types},
          {"options", options},
          {"steps", manifest.steps},
          {"help", manifest.plugin->help}};
}

} // namespace

std::string plugins_as_json(const std::vector<const Manifest*>& manifests) {
  Json plugins = Json::array();
  for (const Manifest* manifest : manifests) plugins.push_back(describe(*manifest));
  // With the fields of every other command's object, which is also what this one prints when it fails.
  const Json listing{{"format", 1},
                     {"diagnostics", Json::array()},
                     {"results", Json::array()},
                     {"stats", Json::object()},
                     {"plugins", plugins}};
  return listing.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace archec::host
