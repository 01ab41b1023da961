#include "help.hpp"

#include "base/words.hpp"
#include "command_line.hpp"
#include "common_options.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace archec::host {
namespace {

using Rows = std::vector<std::pair<std::string, std::string>>;
using Type = Option::Type;

std::string table(std::string_view heading, const Rows& rows) {
  std::size_t width = 0;
  for (const auto& [term, meaning] : rows) width = std::max(width, term.size());
  std::string text = rows.empty() ? "" : fmt::format("\n{}:\n", heading);
  for (const auto& [term, meaning] : rows) text += fmt::format("  {:{}}  {}\n", term, width, meaning);
  return text;
}

/// "--only ID", "--faults[=WHICH]", or "LOG..." for a positional option.
std::string spelling(const Option& option) {
  if (option.positional) return option.value + (option.repeats() ? "..." : "");
  const std::string letter = option.letter.empty() ? "" : fmt::format("-{}, ", option.letter);
  if (!option.implied.empty()) return fmt::format("{}--{}[={}]", letter, option.name, option.value);
  return fmt::format("{}--{}{}", letter, option.name, option.type == Type::Flag ? "" : " " + option.value);
}

std::string meaning(const Option& option) {
  std::string remarks;
  const auto remark = [&](const std::string& text) { remarks += (remarks.empty() ? "" : "; ") + text; };
  if (option.positional) remark(fmt::format("`{}` in a pipeline", option.name));
  if (!option.choices.empty()) remark(listed(option.choices, "or"));
  if (!option.implied.empty()) remark(option.implied + " if no value is given");
  if (!option.defaults.empty()) remark("by default " + listed(texts_of(option.defaults)));
  if (option.repeats() && !option.positional) remark("repeatable");
  return remarks.empty() ? option.help : fmt::format("{} ({})", option.help, remarks);
}

std::string option_table(std::string_view heading, const std::vector<Option>& options) {
  Rows rows;
  for (const Option& option : options) rows.emplace_back(spelling(option), meaning(option));
  return table(heading, rows);
}

std::string usage(const Command& command) {
  std::string text = "Usage: archec " + command.name;
  if (command.pass->model != Manifest::ModelUse::None) text += " [MODEL]";
  for (const Option& option : command.options()) {
    if (option.positional)
      text += option.required ? " " + spelling(option) : fmt::format(" [{}]", spelling(option));
    else if (option.required)
      text += fmt::format(" --{} {}", option.name, option.value);
  }
  return text + " [FLAGS]\n";
}

std::string summary(const Command& command) {
  if (command.name == command.pass->name) return command.pass->summary;
  std::string words = command.pass->name;
  for (const auto& [name, settings] : command.fixed) {
    const char gap = std::ranges::find(command.pass->options, name, &Option::name)->implied.empty() ? ' ' : '=';
    for (const Setting& setting : settings)
      words += setting.text == "true" ? " --" + name : fmt::format(" --{}{}{}", name, gap, setting.text);
  }
  return fmt::format("Short for `{}`", words);
}

/// An alias may stand for a plugin that this build lacks.
bool can_run(const Command& command, const Plugins& plugins) {
  for (const Option& option : command.pass->options)
    if (!option.names_kind.empty() && command.fixed.contains(option.name))
      for (const Setting& plugin : command.fixed.at(option.name))
        if (plugins.find(option.names_kind + "/" + plugin.text) == nullptr) return false;
  return true;
}

std::string shared_table(const Plugins& plugins) {
  return option_table("Flags of every command", shared_flags(plugins));
}

std::string plugin_option_table(const Manifest& manifest) {
  Rows rows;
  for (const Option& option : manifest.options)
    rows.emplace_back(
        fmt::format("{}.{}={}", manifest.name, option.name, option.type == Type::Flag ? "true" : option.value),
        meaning(option));
  return table("Options, for `--plugin-option` or a pipeline's `plugins.options`", rows);
}

std::string explain(const Manifest& manifest) {
  const PluginFile& plugin = *manifest.plugin;
  std::string text = fmt::format("{}: {}\nVersion {}, in {}\n", manifest.full_name(), manifest.summary, plugin.version,
                                 plugin.is_built_in ? "the program itself" : plugin.path.string());
  if (!manifest.file_types.empty()) text += fmt::format("File types: {}\n", listed(manifest.file_types));
  if (!manifest.steps.empty()) text += fmt::format("Steps: {}\n", listed(manifest.steps));
  if (!manifest.flag.empty()) text += fmt::format("Flag: --{}\n", manifest.flag);
  if (manifest.kind == "pass")
    text += "\n" + usage({manifest.name, &manifest, {}}) + option_table("Options", manifest.options);
  else
    text += plugin_option_table(manifest);
  return text + "\n" + plugin.help;
}

} // namespace

std::string general_help(const Plugins& plugins) {
  Rows commands;
  for (const Command& command : commands_of(plugins))
    if (can_run(command, plugins)) commands.emplace_back(command.name, summary(command));
  for (const OwnCommand& own : own_commands())
    commands.emplace(own.name == "run" ? commands.begin() : commands.end(), own.name, own.summary);
  const Rows statuses{{"0", "nothing failed"},
                      {"1", "an error was found, or a check failed"},
                      {"2", "the command, the pipeline, a plugin or a file could not be used"}};
  return "Usage: archec COMMAND [ARGUMENTS] [FLAGS]\n       archec COMMAND --help\n       archec --version\n" +
         table("Commands", commands) + shared_table(plugins) + table("Exit status", statuses);
}

std::string command_help(const Command& command, const Plugins& plugins) {
  std::string text = fmt::format("{}\n{}\n", usage(command), summary(command));
  if (command.pass->model == Manifest::ModelUse::Default && !plugins.default_model().empty())
    text += fmt::format("With no MODEL, {} is used\n", plugins.default_model());
  return text + option_table("Options", command.options()) + shared_table(plugins) +
         fmt::format("\n`archec plugins {}` tells more.\n", command.pass->full_name());
}

std::string own_help(const OwnCommand& command, const Plugins& plugins) {
  const std::string flags = command.name == "run"
                                ? shared_table(plugins)
                                : option_table("Flags", command.name == "lock" ? lock_flags() : plugins_flags());
  return fmt::format("Usage: archec {} {} [FLAGS]\n\n{}\n{}", command.name, command.arguments, command.summary, flags);
}

std::string list_plugins(const std::vector<const Manifest*>& manifests) {
  std::map<std::string, Rows> by_kind;
  for (const Manifest* manifest : manifests) by_kind[manifest->kind].emplace_back(manifest->name, manifest->summary);
  std::string text = "`archec plugins NAME` explains one of these.\n";
  for (const auto& [kind, rows] : by_kind) text += table(kind, rows);
  return text;
}

std::string name_plugins(const std::vector<const Manifest*>& manifests) {
  std::string text;
  for (const Manifest* manifest : manifests) text += manifest->full_name() + "\n";
  return text;
}

std::string explain_plugins(const std::vector<const Manifest*>& manifests) {
  std::string text;
  for (const Manifest* manifest : manifests) text += (text.empty() ? "" : "\n") + explain(*manifest);
  return text;
}

} // namespace archec::host
