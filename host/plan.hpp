// What a run will do. A pipeline file and a single command both become a plan.
#pragma once

#include "extension/workspace.hpp"
#include "plugins.hpp"

namespace archec::host {

/// A pass under its own name or an alias.
struct Command {
  std::string name;
  const Manifest* pass = nullptr;
  Given fixed;

  /// The pass's options, less those that the alias fixes.
  std::vector<Option> options() const;
  /// Those, and what any step of a pipeline may have.
  std::vector<Option> step_options() const;
  /// `given`, completed with what the alias fixes and the defaults.
  Options complete(const Given& given) const;
};

/// In order of name, whether `plugins.only` allows them or not.
std::vector<Command> commands_of(const Plugins& plugins);
std::optional<Command> command_named(const std::string& name, const Plugins& plugins);

struct PlannedStep {
  Command command;
  Options options;
  Location where;
  bool continue_on_error = false;
  std::vector<std::string> fail_on; ///< Verdicts besides `fail` and `error`.
};

struct PlannedReport {
  const Manifest* reporter = nullptr;
  std::filesystem::path file; ///< Empty for standard output.
  Location where;
};

struct Plan {
  std::filesystem::path pipeline; ///< Empty for a single command.
  Setting lock;                   ///< Its text is empty if there is none.
  ModelRequest model;
  std::filesystem::path output = ".";
  std::vector<PlannedStep> steps;
  std::vector<PlannedReport> reports;
  std::filesystem::path manifest; ///< Where the run is recorded; empty if it is not.
  unsigned jobs = 1;

  /// Adds the step, or else those that its pass stands for. Reports any of those that cannot be had.
  void add(PlannedStep step, const Plugins& plugins, Diagnostics& problems);

  bool reports_to_standard_output() const;
  /// The files that the user named, other than reports.
  std::vector<std::filesystem::path> named_files() const;
};

} // namespace archec::host
