#include "plan.hpp"

#include "common_options.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace archec::host {
namespace {

/// One of the commands that `whole` stands for; nothing, after reporting why, if it cannot run there.
std::optional<Command> part_of(const PlannedStep& whole, const std::string& name, const Plugins& plugins,
                               Diagnostics& problems) {
  const std::string user = fmt::format("`{}`", whole.command.name);
  std::optional<Command> command = command_named(name, plugins);
  if (!command) {
    problems.error("missing-plugin", whole.where, fmt::format("{} runs `{}`, which no plugin provides", user, name))
        .suggest("install that pass, or name its folder with `--plugin-path`");
    return std::nullopt;
  }
  if (!command->pass->steps.empty() || std::ranges::any_of(command->options(), &Option::required)) {
    problems
        .error("bad-plugin", whole.where,
               fmt::format("{} cannot run `{}`, which has steps of its own or needs an option", user, name))
        .suggest(fmt::format("mend `steps` in the manifest of {}", whole.command.pass->plugin->path.string()));
    return std::nullopt;
  }
  return plugins.require(*command->pass, user, whole.where, problems) ? command : std::nullopt;
}

} // namespace

std::vector<Option> Command::options() const {
  std::vector<Option> open = pass->options;
  std::erase_if(open, [&](const Option& option) { return fixed.contains(option.name); });
  return open;
}

std::vector<Option> Command::step_options() const {
  std::vector<Option> all = options();
  all.insert(all.end(), {continue_option, fail_on_option});
  return all;
}

Options Command::complete(const Given& given) const {
  Given both = fixed;
  both.insert(given.begin(), given.end());
  return completed(pass->options, both);
}

std::vector<Command> commands_of(const Plugins& plugins) {
  std::vector<Command> commands;
  for (const Manifest* pass : plugins.all("pass")) {
    commands.push_back({pass->name, pass, {}});
    for (const auto& [name, fixed] : pass->aliases) commands.push_back({name, pass, fixed});
  }
  std::ranges::sort(commands, {}, &Command::name);
  return commands;
}

std::optional<Command> command_named(const std::string& name, const Plugins& plugins) {
  for (Command& command : commands_of(plugins))
    if (command.name == name) return std::move(command);
  return std::nullopt;
}

void Plan::add(PlannedStep step, const Plugins& plugins, Diagnostics& problems) {
  if (step.command.pass->steps.empty()) {
    steps.push_back(std::move(step));
    return;
  }
  plugins.rely_on(*step.command.pass);
  for (const std::string& name : step.command.pass->steps)
    if (const std::optional<Command> command = part_of(step, name, plugins, problems))
      steps.push_back({*command, command->complete({}), step.where, step.continue_on_error, step.fail_on});
}

bool Plan::reports_to_standard_output() const {
  return std::ranges::any_of(reports, [](const PlannedReport& report) { return report.file.empty(); });
}

std::vector<std::filesystem::path> Plan::named_files() const {
  std::vector<std::filesystem::path> files{pipeline, model.path, lock.text};
  for (const PlannedStep& step : steps)
    std::ranges::move(files_in(step.command.pass->options, step.options), std::back_inserter(files));
  return files;
}

} // namespace archec::host
