#include "schema.hpp"

#include "common_options.hpp"
#include "pipeline_keys.hpp"

#include <nlohmann/json.hpp>

namespace archec::host {
namespace {

using Json = nlohmann::ordered_json;
using Type = Option::Type;

/// A key with nothing after it is an empty map.
Json map_of(Json properties) {
  return {{"type", Json::array({"object", "null"})},
          {"properties", std::move(properties)},
          {"additionalProperties", false}};
}

Json either(Json one, Json other) { return {{"anyOf", Json::array({std::move(one), std::move(other)})}}; }

/// archec reads every value as text, where an editor sees numbers, and perhaps truth values in `on` and `off`.
Json one_value(const Option& option) {
  Json truth = {{"enum", Json::array({true, false, "yes", "no", "on", "off"})}};
  if (option.type == Type::Flag) return truth;
  if (option.type == Type::Integer) return {{"type", "integer"}};
  if (option.type == Type::Duration) return {{"type", "string"}, {"pattern", "^[-+0-9.eE_]+(ns|us|ms|s|min|h)$"}};
  if (option.choices.empty()) return {{"type", Json::array({"string", "number", "boolean"})}};
  Json choice = {{"enum", option.choices}};
  return option.implied.empty() ? choice : either(choice, truth);
}

Json value_of(const Option& option) {
  Json value = one_value(option);
  if (option.type == Type::Map)
    value = {{"type", Json::array({"object", "null"})}, {"additionalProperties", value}};
  else if (option.repeats())
    value = either(value, {{"type", "array"}, {"items", value}});
  if (!option.help.empty()) value["description"] = option.help;
  return value;
}

Json keys_of(const std::vector<Option>& options) {
  Json properties = Json::object();
  for (const Option& option : options) properties[option.name] = value_of(option);
  return map_of(properties);
}

Json step_schema(const Plugins& plugins) {
  Json bare = Json::array();
  Json with_options = Json::object();
  for (const Command& command : commands_of(plugins)) {
    const std::vector<Option> options = command.step_options();
    Json body = keys_of(options);
    body["description"] = command.pass->summary;
    for (const Option& option : options)
      if (option.required) body["required"].push_back(option.name);
    if (body.contains("required"))
      body["type"] = "object";
    else
      bare.push_back(command.name);
    with_options[command.name] = std::move(body);
  }
  Json step = map_of(with_options);
  step.update({{"type", "object"}, {"minProperties", 1}, {"maxProperties", 1}});
  return bare.empty() ? step : either({{"enum", bare}}, step);
}

/// `paths` may bring plugins that are not known here, so any name is taken.
Json plugins_schema(const Plugins& plugins) {
  Json section = keys_of({paths_key, only_key, lock_key});
  Json known = Json::object();
  for (const Manifest* plugin : plugins.all())
    if (plugin->kind != "pass" && !plugin->options.empty())
      known[plugin->name] = known[plugin->full_name()] = keys_of(plugin->options);
  Json& options = section["properties"]["options"] = map_of(known);
  options["additionalProperties"] = {{"type", Json::array({"object", "null"})}};
  options["description"] = "The options of rules, decoders and reporters";
  return section;
}

Json reports_schema(const Plugins& plugins) {
  std::vector<Option> files;
  for (const Manifest* reporter : plugins.all("reporter"))
    files.push_back({.name = reporter->name, .type = Type::Path, .help = reporter->summary});
  return keys_of(files);
}

} // namespace

std::string pipeline_schema(const Plugins& plugins) {
  Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "An archec pipeline"}};
  schema.update(keys_of({model_key, system_option, define_option, output_key}));
  schema["type"] = "object";
  schema["required"] = Json::array({"steps"});
  schema["properties"]["plugins"] = plugins_schema(plugins);
  schema["properties"]["steps"] = {{"type", "array"}, {"minItems", 1}, {"items", step_schema(plugins)}};
  schema["properties"]["reports"] = reports_schema(plugins);
  return schema.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

} // namespace archec::host
