// The archec program: finds plugins, turns the command line or a pipeline into a plan, runs it, and has it reported.
#include "base/words.hpp"
#include "command_line.hpp"
#include "common_options.hpp"
#include "endings.hpp"
#include "help.hpp"
#include "needs.hpp"
#include "paths.hpp"
#include "pinning/lock.hpp"
#include "pipeline.hpp"
#include "plugin_options.hpp"
#include "reports.hpp"
#include "schema.hpp"
#include "shortage.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <iostream>

namespace archec::host {
namespace {

class Program {
public:
  explicit Program(Words words) : words_(std::move(words)) {}

  Status run() {
    try {
      if (const std::optional<std::string> answer = understand(); answer && problems_.errors() == 0) {
        if (take_shortage()) throw std::bad_alloc();
        std::cout << *answer;
        flush_standard_output();
        return Status::Passed;
      }
    } catch (const Unusable& error) {
      problems_.add(error.diagnostic());
    }
    validate_reports(plan_, plugins_, problems_);
    Endings::watch_reports(plan_);
    validate_plugin_options(plugins_, problems_);
    validate_steps(plan_, plugins_, problems_);
    if (take_shortage()) throw std::bad_alloc();
    const Status status = problems_.errors() > 0 ? refuse() : run_steps(plan_, plugins_, sources_, findings_);
    return write_reports(plan_, plugins_, findings_, status);
  }

private:
  /// Fills in the plan, or gives the text to print in place of a run.
  std::optional<std::string> understand() {
    if (words_ == Words{"--version"}) return fmt::format("archec {} ({})\n", ARCHEC_VERSION, ARCHEC_ABI);
    plugins_.search_usual_places(peek_at_flag(words_, plugin_path_option), problems_);
    plan_.reports = reports_asked_for(words_, plugins_);
    const bool wants_help = !peek_at_flag(words_, help_option).empty();
    const std::string name = take_command(words_, shared_flags(plugins_));

    if (name.empty() && wants_help) return general_help(plugins_);
    for (const OwnCommand& own : own_commands())
      if (own.name == name && wants_help) return own_help(own, plugins_);
    if (name == "plugins") return describe_plugins();
    if (name == "lock") return lock();
    if (name == "run") {
      plan_run();
    } else {
      const Command command = find_command(name);
      if (wants_help) return command_help(command, plugins_);
      plan_command(command, words_, plugins_, plan_, problems_);
    }
    return std::nullopt;
  }

  Command find_command(const std::string& name) const {
    const std::string see_help = "`archec --help` lists the commands";
    if (name.empty()) throw Unusable("usage", {}, "no command was given", see_help);
    if (std::optional<Command> command = command_named(name, plugins_)) return std::move(*command);
    Words known = names_in(own_commands());
    for (const Command& command : commands_of(plugins_)) known.push_back(command.name);
    const auto meant = likely_meant(name, known);
    throw Unusable("unknown-command", {}, fmt::format("there is no command `{}`", name),
                   meant ? fmt::format("did you mean `{}`?", *meant) : see_help);
  }

  /// Nothing if the command line is wrong.
  std::optional<Arguments> arguments_with_pipeline(const std::string& command, const std::vector<Option>& flags) {
    const std::size_t errors = problems_.errors();
    Arguments arguments = parse_arguments(words_, flags, command, problems_);
    if (problems_.errors() > errors) return std::nullopt;
    if (arguments.positional.empty() || arguments.positional.front().empty())
      throw Unusable("usage", {}, fmt::format("`{}` needs a pipeline", command),
                     fmt::format("name its file: `{} pipeline.yaml`", command));
    refuse_further_arguments(arguments.positional, 1, command, problems_);
    return arguments;
  }

  void plan_run() {
    const std::optional<Arguments> arguments = arguments_with_pipeline("archec run", shared_flags(plugins_));
    if (!arguments) return;
    plan_pipeline(arguments->positional.front(), sources_, plugins_, plan_, problems_);
    apply_shared_flags(*arguments, plugins_, plan_, problems_);
    if (!plan_.lock.text.empty()) enforce_lock(plan_.lock, plugins_, sources_, problems_);
  }

  std::string lock() {
    const std::optional<Arguments> arguments = arguments_with_pipeline("archec lock", lock_flags());
    if (arguments) plan_plugins(arguments->positional.front(), sources_, plugins_, plan_, problems_);
    if (!arguments || problems_.errors() > 0) return {};
    const bool is_named = !plan_.lock.text.empty();
    const Setting file = is_named ? plan_.lock : Setting{.text = resolve(plan_.pipeline.parent_path(), "archec.lock")};
    const Pins pins = write_lock(file, plugins_);
    if (!is_named)
      std::cerr << "archec: warning: runs are not held to it until the pipeline has `plugins: { lock: archec.lock }`\n";
    if (!arguments->of(json_option).empty()) return lock_as_json(file.text, pins);
    const std::size_t plugins = pins.size() - pins.count(host_pin) - pins.count(sdk_pin);
    return fmt::format("{} pins archec {} and {}\n", file.text, ARCHEC_VERSION, counted(plugins, "plugin"));
  }

  std::string describe_plugins() {
    const Arguments arguments = parse_arguments(words_, plugins_flags(), "archec plugins", problems_);
    const Words& names = arguments.positional;
    const std::string pipeline = text_of(arguments.of(needed_option));
    const bool wants_schema = !arguments.of(schema_option).empty();
    const bool wants_json = !arguments.of(json_option).empty();
    refuse_further_arguments(names, wants_schema || !pipeline.empty() ? 0 : 1, "archec plugins", problems_);
    if (wants_schema && !pipeline.empty())
      throw Unusable("usage", {}, "`--schema` does not go with `--needed`", "leave one out");
    if (wants_schema) return pipeline_schema(plugins_);
    if (!pipeline.empty()) return (wants_json ? plugins_as_json : name_plugins)(plugins_needed_by(pipeline));
    const auto manifests = names.empty() ? plugins_.all() : plugins_.named({.text = names.front()}, problems_);
    if (wants_json) return plugins_as_json(manifests);
    return names.empty() ? list_plugins(manifests) : explain_plugins(manifests);
  }

  /// The plan is not this command's own, so that a failure writes none of the pipeline's reports.
  std::vector<const Manifest*> plugins_needed_by(const std::string& pipeline) {
    Plan plan;
    plan_pipeline(pipeline, sources_, plugins_, plan, problems_);
    if (!plan.lock.text.empty()) enforce_lock(plan.lock, plugins_, sources_, problems_);
    validate_reports(plan, plugins_, problems_);
    validate_steps(plan, plugins_, problems_);
    if (problems_.errors() > 0) return {};
    return needed_by(plan, plugins_, sources_, problems_);
  }

  /// Hands the problems to the reports, in the order of their lines.
  Status refuse() {
    std::multimap<std::uint32_t, const Diagnostic*> by_line;
    for (const Diagnostic& problem : problems_.all()) by_line.emplace(problem.where().line(), &problem);
    for (const auto& [line, problem] : by_line) findings_.add(*problem);
    return Status::Unusable;
  }

  Words words_;
  Sources sources_;
  Plugins plugins_{sources_};
  Plan plan_;
  Diagnostics problems_; ///< Found before any step runs.
  Findings findings_;
};

} // namespace
} // namespace archec::host

int main(int argc, char** argv) {
  using namespace archec::host;
  const Endings endings;
  try {
    watch_memory();
    return static_cast<int>(Program({argv + 1, argv + argc}).run());
  } catch (const std::bad_alloc&) {
    Endings::tell_of_shortage();
    return static_cast<int>(Status::Unusable);
  } catch (const std::exception& error) {
    std::cerr << "archec: error: " << error.what() << '\n';
    return static_cast<int>(Status::Unusable);
  }
}
