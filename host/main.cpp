// The archec program: finds plugins, turns the command line or a pipeline into a plan, runs it, and has it reported.
#include "base/words.hpp"
#include "command_line.hpp"
#include "common_options.hpp"
#include "help.hpp"
#include "pipeline.hpp"
#include "reports.hpp"

#include <algorithm>
#include <csignal>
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
        std::cout << *answer;
        flush_standard_output();
        return Status::Passed;
      }
    } catch (const Unusable& error) {
      problems_.add(error.diagnostic());
    }
    validate_steps(plan_, plugins_, problems_);
    validate_reports(plan_, plugins_, problems_);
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
    if (name == "plugins") return wants_help ? plugins_help() : describe_plugins();
    if (name == "run") {
      if (wants_help) return run_help(plugins_);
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
    Words known{"run", "plugins"};
    for (const Command& command : commands_of(plugins_)) {
      if (command.name == name) return command;
      known.push_back(command.name);
    }
    const auto meant = likely_meant(name, known);
    throw Unusable("unknown-command", {}, fmt::format("there is no command `{}`", name),
                   meant ? fmt::format("did you mean `{}`?", *meant) : see_help);
  }

  void plan_run() {
    const std::size_t errors = problems_.errors();
    const Arguments arguments = parse_arguments(words_, shared_flags(plugins_), "archec run", problems_);
    if (problems_.errors() > errors) return;
    if (arguments.positional.empty() || arguments.positional.front().empty())
      throw Unusable("usage", {}, "`archec run` needs a pipeline", "name its file: `archec run pipeline.yaml`");
    refuse_further_arguments(arguments.positional, 1, "archec run", problems_);
    plan_pipeline(arguments.positional.front(), sources_, plugins_, plan_, problems_);
    apply_shared_flags(arguments, plan_, problems_);
  }

  std::string describe_plugins() {
    const Arguments arguments = parse_arguments(words_, plugins_flags(), "archec plugins", problems_);
    const Words& names = arguments.positional;
    refuse_further_arguments(names, 1, "archec plugins", problems_);
    const auto manifests = names.empty() ? plugins_.all() : plugins_.named({.text = names.front()}, problems_);
    if (!arguments.of(json_listing_option).empty()) return plugins_as_json(manifests);
    return names.empty() ? list_plugins(manifests) : explain_plugins(manifests);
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
  // A closed pipe is then a failed write, which is reported. Unlike SIG_IGN, a handler is not passed on to other tools.
  std::signal(SIGPIPE, [](int) {});
  try {
    return static_cast<int>(Program({argv + 1, argv + argc}).run());
  } catch (const std::exception& error) {
    std::cerr << "archec: error: " << error.what() << '\n';
    return static_cast<int>(Status::Unusable);
  }
}
