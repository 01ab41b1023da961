#include "results_files.hpp"

#include "base/json_tree.hpp"
#include "base/whole_file.hpp"

#include <fmt/core.h>

namespace archec::trace_matrix {
namespace {

namespace fs = std::filesystem;
using json_tree::Json;
using json_tree::Malformed;

Verdict verdict_at(const Json& json, std::string_view name) { return named(json.at(name), Verdict::Error); }

/// The tree has no lines, so a fault is placed by its item's number.
template <class Read>
void for_each_item(const Json& list, const Read& read) {
  for (const Json& item : list.list()) {
    try {
      read(item);
    } catch (const Malformed& fault) {
      throw Malformed(fmt::format("in item {} of `{}`, {}", &item - list.items.data() + 1, list.key, fault.what()));
    }
  }
}

void read_cases(const Json& whole, ResultsFile& file) {
  if (const std::string target = whole.string_at("target"); target == "c")
    file.cases_ran_in = Judge::C;
  else if (target == "embassy")
    file.cases_ran_in = Judge::Rust;
  else if (!target.empty())
    throw Malformed(
        fmt::format("its `target` is `{}`, and the matrix has only the simulator, `c` and `embassy`", target));
  for_each_item(whole.at("cases"), [&](const Json& test) {
    const Record record{.verdict = verdict_at(test, "verdict"), .message = test.string_at("message")};
    if (const std::string& id = test.at("id").string(); !file.cases.emplace(id, record).second)
      throw Malformed(fmt::format("`{}` comes a second time", id));
  });
  if (whole.find("requirements") == nullptr) return;
  for_each_item(whole.at("requirements"), [&](const Json& requirement) {
    for (const Json& test : requirement.list_at("cases"))
      if (const auto ran = file.cases.find(test.at("id").string()); ran != file.cases.end())
        ran->second.monitors[requirement.at("id").string()] = verdict_at(test, "monitor");
  });
}

Result result_of(const Json& json) {
  Result result(json.at("pass").string(), json.at("id").string(), verdict_at(json, "verdict"),
                json.string_at("message"));
  for (const char* name : {"steps", "states"})
    if (const Json* count = json.find(name)) result.set_count(name, count->count());
  return json.find("cut-sets") != nullptr ? result.set_cut_sets({}) : result;
}

} // namespace

std::vector<Setting> results_files(const Generation& request) {
  if (!request.results.empty()) return request.results;
  const fs::path simulated = ".archec/test-results.json";
  const fs::path generated = request.folder.parent_path();
  std::vector<Setting> files;
  for (const fs::path& path : {request.step.output / simulated, generated / simulated,
                               generated / "c-tests/results.json", generated / "embassy/results.json"}) {
    std::error_code ignored; // One that cannot be reached gives "not run".
    const auto is_it = [&](const Setting& earlier) { return fs::equivalent(earlier.text, path, ignored); };
    if (fs::exists(path, ignored) && std::ranges::none_of(files, is_it)) files.push_back({.text = path.string()});
  }
  return files;
}

ResultsFile read_results(const Setting& named, Sources& sources) {
  const std::string text = read_file(named.text, named.where);
  const SourceFile& source = sources.add(named.text);
  ResultsFile file{.where = Location(source)};
  try {
    const Json whole = json_tree::parse_results(text);
    file.model = whole.string_at("model");
    file.has_cases = whole.find("cases") != nullptr;
    if (file.has_cases == (whole.find("results") != nullptr))
      throw Malformed("it must have either `cases` or `results`");
    if (file.has_cases)
      read_cases(whole, file);
    else
      for_each_item(whole.at("results"), [&](const Json& result) { file.results.push_back(result_of(result)); });
  } catch (const Malformed& fault) {
    throw Unusable(
        "bad-results", Location(source, fault.line()), fmt::format("the matrix cannot use this file: {}", fault.what()),
        "it takes a `test-results.json`, a `c-tests/results.json`, or what `--json` prints, as archec wrote it");
  }
  return file;
}

} // namespace archec::trace_matrix
