#include "pinning/run_manifest.hpp"

#include "loading/linkage.hpp"
#include "paths.hpp"
#include "pinning/lock.hpp"
#include "pinning/sha256.hpp"
#include "pinning/surroundings.hpp"

#include "base/journal.hpp"
#include "base/output_file.hpp"
#include "base/parallel.hpp"
#include "base/whole_file.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace archec::host {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;
using Stamped = std::map<fs::path, std::string>;

constexpr std::string_view mark = "archec run";

/// The entry with the file's hash, if it is still as it was when it had this stamp; otherwise with the reason.
Json with_hash(Json entry, const fs::path& file, const std::string& stamp) {
  entry["sha256"] = nullptr;
  try {
    if (stamp.empty())
      entry["why"] = "it is missing, or no ordinary file";
    else if (const std::string hash = sha256_of(file); journal::stamp_of(file) == stamp)
      entry["sha256"] = hash;
    else
      entry["why"] = "it changed during the run";
  } catch (const Unusable& error) {
    if (error.diagnostic().code() != "unreadable-file") throw;
    entry["why"] = "it cannot be read";
  }
  return entry;
}

Json with_hash(Json entry, const fs::path& file) { return with_hash(std::move(entry), file, journal::stamp_of(file)); }

class Record {
public:
  Record(const Plan& plan, Plugins& plugins)
      : plan_(plan), plugins_(plugins), folder_(fs::absolute(plan.pipeline).lexically_normal().parent_path()) {}

  Json whole(Status status) {
    const journal::Entries journal = journal::entries();
    return {{"format", 1},
            {"made-by", mark},
            {"status", static_cast<int>(status)},
            {"pipeline", place_of(plan_.pipeline)},
            {"lock", place_of(plan_.lock.text)},
            {"model", place_of(plan_.model.path)},
            {"system", plan_.model.system},
            {"define", plan_.model.defines},
            {"steps", steps()},
            {"host", host()},
            {"plugins", plugins()},
            {"libraries", libraries()},
            {"tools", tools()},
            {"inputs", files(journal.inputs)},
            {"outputs", files(still_there(journal.outputs))}};
  }

private:
  /// From the pipeline's folder, as the pipeline itself would name it.
  std::string place_of(const fs::path& path) const {
    if (path.empty() || path == "-") return path;
    return fs::absolute(path).lexically_normal().lexically_proximate(folder_);
  }

  Json options(const std::vector<Option>& declared, const Options& values) const {
    Json all = Json::object();
    for (const Option& option : declared)
      for (const Setting& setting : values.all(option.name)) {
        const std::string text = option.names_files() ? place_of(setting.text) : setting.text;
        if (option.type == Option::Type::Map)
          all[option.name][setting.key] = text;
        else if (option.repeats())
          all[option.name].push_back(text);
        else
          all[option.name] = option.type == Option::Type::Flag ? Json(text == "true") : Json(text);
      }
    return all;
  }

  Json steps() const {
    Json all = Json::array();
    for (const PlannedStep& step : plan_.steps)
      all.push_back({{"pass", step.command.pass->name},
                     {"options", options(step.command.pass->options, step.options)},
                     {"continue-on-error", step.continue_on_error},
                     {"fail-on", step.fail_on}});
    return all;
  }

  static Json host() {
    Json all = Json::array();
    for (const auto& [name, pin] : own_pins())
      all.push_back({{"name", name}, {"version", pin.version}, {"sha256", pin.sha256}});
    return all;
  }

  Json plugins() {
    Json all = Json::array();
    for (const Manifest* plugin : plugins_.all()) {
      if (!plugins_.is_started(*plugin) && !plugins_.is_needed(*plugin)) continue;
      const PluginFile& file = *plugin->plugin;
      Json entry = with_hash({{"name", plugin->full_name()}, {"version", file.version}}, file.code, file.stamp);
      if (plugin->kind != "pass" && !plugin->options.empty())
        entry["options"] = options(plugin->options, completed(plugin->options, plugins_.options_for(*plugin)));
      all.push_back(std::move(entry));
    }
    return all;
  }

  Json libraries() const {
    std::vector<fs::path> others = loaded_libraries();
    std::erase(others, sdk_library());
    for (const Manifest* plugin : plugins_.all()) std::erase(others, fs::absolute(plugin->plugin->code));
    std::ranges::sort(others, {}, &fs::path::filename);
    Json all = Json::array();
    for (const fs::path& file : others) all.push_back(with_hash({{"name", file.filename()}}, file));
    return all;
  }

  static Json tools() {
    Json all = Json::array();
    for (const Tool& tool : tools_used())
      all.push_back(with_hash({{"name", tool.program.filename()}, {"version", tool.version}}, tool.program));
    return all;
  }

  /// Those of a scratch folder are gone.
  static Stamped still_there(const std::set<fs::path>& outputs) {
    Stamped stamped;
    for (const fs::path& file : outputs)
      if (std::string stamp = journal::stamp_of(file); !stamp.empty()) stamped[file] = std::move(stamp);
    return stamped;
  }

  /// Logs can be long, and so are hashed side by side.
  Json files(const Stamped& stamped) const {
    std::map<std::string, const Stamped::value_type*> by_place;
    for (const Stamped::value_type& file : stamped) by_place.emplace(place_of(file.first), &file);
    const std::vector<std::pair<std::string, const Stamped::value_type*>> ordered(by_place.begin(), by_place.end());
    std::vector<Json> all(ordered.size());
    for_each_in_parallel(all.size(), plan_.jobs, [&](std::size_t i) {
      all[i] = with_hash({{"file", ordered[i].first}}, ordered[i].second->first, ordered[i].second->second);
    });
    return all;
  }

  const Plan& plan_;
  Plugins& plugins_;
  fs::path folder_;
};

bool is_someone_elses(const fs::path& file) {
  if (journal::stamp_of(file).empty()) return false;
  const std::string text = read_own_file(file);
  return !text.empty() && text.find(fmt::format(R"("made-by": "{}")", mark)) == std::string::npos;
}

} // namespace

void validate_run_manifest(Plan& plan, Diagnostics& problems) {
  if (plan.manifest.empty()) return;
  for (const PlannedReport& report : std::exchange(plan.reports, {}))
    if (same_place(report.file, plan.manifest))
      problems
          .error("report-clash", report.where, fmt::format("{} is where each run is recorded", plan.manifest.string()))
          .suggest("give the report another name");
    else
      plan.reports.push_back(report);
  if (!is_someone_elses(plan.manifest)) return;
  problems
      .error("report-clash", {},
             fmt::format("the record of this run would replace {}, which is not archec's", plan.manifest.string()))
      .suggest("move that file, or give the pipeline an `output` folder of its own");
  plan.manifest.clear();
}

void write_run_manifest(const Plan& plan, Plugins& plugins, Status status) {
  write_file(plan.manifest,
             Record(plan, plugins).whole(status).dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

} // namespace archec::host
