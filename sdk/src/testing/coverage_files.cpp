#include "testing/coverage.hpp"

#include "extension/places.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace archec::test {
namespace {

using Json = nlohmann::ordered_json;

/// One model file's record, in the format of lcov's `geninfo`.
class Record {
public:
  void add(const Item& item, bool is_function) {
    // A line is as covered as the least of what it holds.
    const auto [line, is_new] = lines_.try_emplace(item.where.line(), item.hits);
    line->second = std::min(line->second, item.hits);
    if (is_function) functions_.push_back(&item);
  }

  std::string text() const {
    std::string text;
    for (const Item* function : functions_)
      text += fmt::format("FN:{},{}\n", function->where.line(), name_of(*function));
    for (const Item* function : functions_) text += fmt::format("FNDA:{},{}\n", function->hits, name_of(*function));
    text += fmt::format("FNF:{}\nFNH:{}\n", functions_.size(),
                        std::ranges::count_if(functions_, [](const Item* f) { return f->hits > 0; }));
    for (const auto& [line, hits] : lines_) text += fmt::format("DA:{},{}\n", line, hits);
    return text + fmt::format("LF:{}\nLH:{}\nend_of_record\n", lines_.size(),
                              std::ranges::count_if(lines_, [](const auto& line) { return line.second > 0; }));
  }

private:
  /// A comma would end it.
  static std::string name_of(const Item& function) {
    std::string name = function.name;
    std::ranges::replace(name, ',', ' ');
    return name;
  }

  std::map<std::uint32_t, std::uint64_t> lines_;
  std::vector<const Item*> functions_;
};

} // namespace

std::string coverage_file(std::span<const Measure> measures, Workspace& workspace) {
  Json file{{"format", 1}, {"model", workspace.digest()}};
  for (const Measure& measure : measures) {
    const Coverage summary = measure.summary();
    Json& json =
        file[measure.of] = {{"covered", summary.covered()}, {"total", summary.total()}, {"percent", summary.percent()},
                            {"missed", Json::array()},      {"items", Json::array()},   {"elements", Json::object()}};
    for (const Item& item : measure.items) {
      if (item.hits == 0) json["missed"].push_back(item.name);
      // The names are unique, and `[]` would search all the earlier ones.
      json["elements"].get_ref<Json::object_t&>().emplace_back(item.name, item.element);
      json["items"].push_back({{"name", item.name},
                               {"hits", item.hits},
                               {"file", file_in_model(item.where.file(), workspace)},
                               {"line", item.where.line()}});
    }
  }
  return file.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string lcov_file(std::span<const Measure> measures, const Workspace& workspace) {
  std::map<std::string, Record> records;
  for (const Measure& measure : measures)
    for (const Item& item : measure.items)
      if (item.where.line() > 0)
        records[file_in_model(item.where.file(), workspace)].add(item, measure.of == "functions");
  std::string text;
  for (const auto& [file, record] : records) text += fmt::format("TN:\nSF:{}\n{}", file, record.text());
  return text;
}

} // namespace archec::test
