#include "command_line.hpp"

#include "common_options.hpp"
#include "extension/file_types.hpp"
#include "plugin_options.hpp"
#include "shortage.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <thread>

namespace archec::host {
namespace {

using ModelUse = Manifest::ModelUse;

Option flag_of(const Manifest& reporter) {
  if (reporter.writes == Manifest::Writes::StandardOutput)
    return {.name = reporter.flag, .type = Option::Type::Flag, .help = reporter.summary};
  return {.name = reporter.flag, .type = Option::Type::Path, .value = "FILE", .help = reporter.summary};
}

/// Whether the first positional argument is MODEL, and not the first value of the pass's positional option.
bool starts_with_model(const Words& positional, ModelUse use, const Option* option, const Plugins& plugins) {
  if (positional.empty() || use == ModelUse::None) return false;
  if (option == nullptr) return true;
  std::error_code ignored;
  // A case's id may have a dot in it, so what is neither a file nor of a model's type is one if there is a default
  // model.
  if (use == ModelUse::Default && !option->required)
    return plugins.frontend_for(positional.front()) != nullptr ||
           std::filesystem::exists(positional.front(), ignored) ||
           !std::filesystem::exists(plugins.default_model(), ignored);
  if (plugins.frontend_for(positional.front()) == nullptr) return false;
  const auto is_its_log = [&](const Manifest* decoder) { return is_for_file(*decoder, positional.front()); };
  if (std::ranges::any_of(plugins.all("decoder"), is_its_log)) return false;
  // One format can be both a model and a log. With no default model to judge it by, the user has forgotten the log.
  return positional.size() > 1 ||
         (use == ModelUse::Default && !std::filesystem::exists(plugins.default_model(), ignored));
}

void take_model(const Command& command, const Option* option, Words& positional, const Plugins& plugins, Plan& plan,
                Diagnostics& problems) {
  if (starts_with_model(positional, command.pass->model, option, plugins)) {
    plan.model.path = positional.front();
    positional.erase(positional.begin());
  } else if (command.pass->model == ModelUse::Default) {
    plan.model.path = plugins.default_model();
  } else {
    return;
  }
  if (plan.model.path.empty())
    problems.error("usage", {}, fmt::format("`archec {}` needs a model", command.name))
        .suggest("name its file as the first argument");
}

void take_values(const Option& option, const Words& positional, Given& given, Diagnostics& problems) {
  for (const std::string& word : positional)
    if (const Setting setting{.text = word}; check_setting(option, setting, option.value, problems))
      given[option.name].push_back(setting);
}

} // namespace

std::vector<Option> shared_flags(const Plugins& plugins) {
  std::vector<Option> flags;
  for (const Manifest* reporter : plugins.all("reporter"))
    if (!reporter->flag.empty()) flags.push_back(flag_of(*reporter));
  std::ranges::copy(common_options(), std::back_inserter(flags));
  return flags;
}

std::vector<PlannedReport> reports_asked_for(const Words& words, const Plugins& plugins) {
  std::vector<PlannedReport> reports;
  for (const Manifest* reporter : plugins.all("reporter")) {
    const Words values = reporter->flag.empty() ? Words() : peek_at_flag(words, flag_of(*reporter));
    if (!values.empty())
      reports.push_back({reporter, reporter->writes == Manifest::Writes::File ? values.front() : ""});
  }
  return reports;
}

void plan_command(const Command& command, const Words& words, Plugins& plugins, Plan& plan, Diagnostics& problems) {
  const std::size_t errors = problems.errors();
  const std::string name = "archec " + command.name;
  const std::vector<Option> options = command.options();
  std::vector<Option> flags = shared_flags(plugins);
  const Option* positional = nullptr;
  for (const Option& option : options) {
    if (option.positional)
      positional = &option;
    else
      flags.push_back(option);
  }

  Arguments arguments = parse_arguments(words, flags, name, problems);
  // After an unknown flag, there is no telling which words were meant as its value.
  if (problems.errors() > errors) return;
  take_model(command, positional, arguments.positional, plugins, plan, problems);
  if (positional != nullptr) take_values(*positional, arguments.positional, arguments.flags, problems);
  if (positional == nullptr || !positional->repeats())
    refuse_further_arguments(arguments.positional, positional == nullptr ? 0 : 1, name, problems);
  for (const Option& option : options)
    if (option.required && !arguments.flags.contains(option.name))
      problems
          .error("missing-option", {},
                 fmt::format("`{}` needs {}", name, option.positional ? option.value : "`--" + option.name + "`"))
          .suggest(fmt::format("see `{} --help`", name));

  if (problems.errors() == errors)
    plan.add({.command = command, .options = command.complete(arguments.flags)}, plugins, problems);
  apply_shared_flags(arguments, plugins, plan, problems);
}

void apply_shared_flags(const Arguments& arguments, Plugins& plugins, Plan& plan, Diagnostics& problems) {
  take_plugin_options(arguments.of(plugin_option_option), plugins, problems);
  for (const Setting& system : arguments.of(system_option)) plan.model.system = system.text;
  for (const Setting& define : arguments.of(define_option)) plan.model.defines[define.key] = define.text;
  for (const Setting& verdict : arguments.of(fail_on_option))
    for (PlannedStep& step : plan.steps) step.fail_on.push_back(verdict.text);

  plan.jobs = std::max(1U, std::thread::hardware_concurrency());
  for (const Setting& jobs : arguments.of(jobs_option)) {
    constexpr long long most = 4096;
    if (const long long count = std::stoll(jobs.text); count >= 1 && count <= most)
      plan.jobs = static_cast<unsigned>(count);
    else
      problems.error("bad-value", {}, fmt::format("`--jobs` takes a number from 1 to {}, not `{}`", most, count));
  }
  plan.jobs = threads_that_fit(plan.jobs);
}

void refuse_further_arguments(const Words& positional, std::size_t count, const std::string& command,
                              Diagnostics& problems) {
  if (positional.size() > count)
    problems.error("usage", {}, fmt::format("`{}` is one argument too many for `{}`", positional[count], command))
        .suggest(fmt::format("see `{} --help`", command));
}

} // namespace archec::host
