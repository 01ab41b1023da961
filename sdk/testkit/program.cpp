#include "program.hpp"

#include "child.hpp"
#include "outcome.hpp"

#include "base/source.hpp"
#include "base/whole_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

namespace archec::testkit {

namespace fs = std::filesystem;

Run run_archec(Words arguments, const fs::path& folder) {
  arguments.insert(arguments.begin(), fs::read_symlink("/proc/self/exe").replace_filename("archec"));
  std::vector<char*> pointers(arguments.size() + 1);
  std::ranges::transform(arguments, pointers.begin(), [](std::string& word) { return word.data(); });
  const Scratch scratch;
  const fs::path output = scratch / "output";
  const Ending ending = in_child([&] {
    unsetenv("ARCHEC_PLUGIN_PATH"); // It may hold an older copy of the plugin.
    if (std::freopen(output.c_str(), "w", stdout) != nullptr && chdir(folder.c_str()) == 0)
      execv(pointers.front(), pointers.data());
    std::perror(pointers.front());
    _exit(127);
  });
  if (ending.signal != 0 || ending.status > 2)
    throw Failure(fmt::format("`archec {}` {}", arguments[1], ending.text()));
  return {ending.status, read_own_file(output)};
}

json_tree::Json Run::json() const {
  try {
    return json_tree::Json::parse(output);
  } catch (const json_tree::Malformed&) {
    throw Failure(fmt::format("archec ended with status {}, and its output is not JSON. A plugin must neither end the "
                              "program nor print to standard output; use standard error. The output was:\n{}",
                              status, output));
  }
}

std::string Finding::place() const {
  if (file.empty()) return "archec";
  return line == 0 ? file : fmt::format("{}:{}", file, line);
}

std::string Finding::text() const { return fmt::format("{}: {} {}: {}", place(), severity, code, message); }

std::vector<Finding> findings_of(const Run& run) {
  const json_tree::Json report = run.json();
  std::vector<Finding> findings;
  for (const json_tree::Json& found : report.at("diagnostics").list())
    findings.push_back({found.string_at("file"), found.at("line").count(), found.string_at("severity"),
                        found.string_at("code"), found.string_at("message")});
  return findings;
}

std::string warnings_of(const Run& run) {
  std::string lines;
  for (const Finding& found : findings_of(run))
    if (found.severity != "hint") lines += found.text() + "\n";
  return lines;
}

} // namespace archec::testkit
