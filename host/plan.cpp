#include "plan.hpp"

#include <algorithm>

namespace archec::host {

std::vector<Option> Command::options() const {
  std::vector<Option> open = pass->options;
  std::erase_if(open, [&](const Option& option) { return fixed.contains(option.name); });
  return open;
}

Options Command::complete(const Given& given) const {
  Options options;
  for (const Option& option : pass->options) {
    const Given& source = fixed.contains(option.name) ? fixed : given;
    // An empty list is given, and replaces the default. `false` for a choice is not.
    const bool is_given = source.contains(option.name) && (option.implied.empty() || !source.at(option.name).empty());
    options.declare(option.name);
    for (const Setting& setting : is_given ? source.at(option.name) : option.defaults)
      options.add(option.name, setting);
  }
  return options;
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

bool Plan::reports_to_standard_output() const {
  return std::ranges::any_of(reports, [](const PlannedReport& report) { return report.file.empty(); });
}

std::vector<std::filesystem::path> Plan::named_files() const {
  std::vector<std::filesystem::path> files{pipeline, model.path};
  for (const PlannedStep& step : steps)
    for (const Option& option : step.command.pass->options)
      if (option.names_files())
        for (const Setting& setting : step.options.all(option.name)) files.emplace_back(setting.text);
  return files;
}

} // namespace archec::host
