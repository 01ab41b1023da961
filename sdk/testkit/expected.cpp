#include "checks.hpp"
#include "child.hpp"

#include "base/output_file.hpp"
#include "base/source.hpp"
#include "base/whole_file.hpp"
#include "base/words.hpp"

#include <fmt/core.h>

namespace archec::testkit {
namespace {

namespace fs = std::filesystem;

void require_usable(const Run& run) {
  if (run.status == 2) throw Failure("archec ended with status 2\n" + run.output);
}

/// The lines of `archec decode`, and then its warnings, so that no lost record goes unseen.
std::string decoded(const Plugin& plugin, const TestFile& log) {
  const Scratch scratch;
  const Run run = plugin.run({"decode", log.argument(), "--json", "--output", scratch / "events"}, log.options());
  require_usable({run.status, warnings_of(run)});
  return read_own_file(scratch / "events") + warnings_of(run);
}

/// The report of `archec ci` on a model, or of a pipeline. It runs in a copy of the tests, since a run may write files.
std::string reported(const Plugin& plugin, const Declaration& reporter, const TestFile& input) {
  const Scratch scratch;
  fs::copy(plugin.tests(), scratch / "tests", fs::copy_options::recursive);
  const bool is_pipeline = input.path().extension() == ".yaml" || input.path().extension() == ".yml";
  Words arguments{is_pipeline ? "run" : "ci", input.argument()};
  if (!reporter.flag.empty()) arguments.push_back("--" + reporter.flag);
  if (reporter.writes_file) arguments.push_back(scratch / "report");
  const Run run = plugin.run(arguments, input.options(), scratch / "tests");
  require_usable(run);
  return reporter.writes_file ? read_own_file(scratch / "report") : run.output;
}

std::string output_for(const Plugin& plugin, const TestFile& input) {
  if (!fs::exists(input.path())) throw Failure(fmt::format("its input, {}, is missing", input.name()));
  if (plugin.first("decoder") != nullptr) return decoded(plugin, input);
  if (const Declaration* reporter = plugin.first("reporter")) return reported(plugin, *reporter, input);
  throw Failure("only a decoder or a reporter has expected files. Mark a rule's findings in its model");
}

} // namespace

std::string check_expected(const Plugin& plugin, const TestFile& input, bool update) {
  const std::string output = output_for(plugin, input);
  const std::string name = input.expected().filename();
  const Words actual = lines_of(output);
  if (update) {
    write_file(input.expected(), output);
    return fmt::format("wrote {} to {}; read them before you trust them", counted(actual.size(), "line"), name);
  }
  const Words expected = lines_of(read_own_file(input.expected()));
  if (expected == actual) return counted(actual.size(), "line");
  const auto [wanted, got] = std::ranges::mismatch(expected, actual);
  throw Failure(fmt::format("{}:{}: the first line that differs\nexpected: {}\n  actual: {}\n"
                            "If the actual output is right, `archec-testkit --update` writes it to that file.",
                            name, wanted - expected.begin() + 1, wanted == expected.end() ? "(no more lines)" : *wanted,
                            got == actual.end() ? "(no more lines)" : *got));
}

} // namespace archec::testkit
