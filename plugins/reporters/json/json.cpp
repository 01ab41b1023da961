#include <archec/reporter.hpp>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <ostream>

namespace {

using namespace archec;

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// An object on one line. The library's own objects hold numbers as doubles, which have too few digits for a time.
class Object {
public:
  Object& raw(std::string_view key, std::string_view json) {
    members_ += fmt::format("{}{}: {}", members_.empty() ? "" : ", ", json_string(key), json);
    return *this;
  }
  Object& text(std::string_view key, std::string_view value) { return raw(key, json_string(value)); }
  Object& number(std::string_view key, std::uint64_t value) { return raw(key, std::to_string(value)); }
  Object& seconds(std::string_view key, std::optional<Nanoseconds> time) {
    return time ? raw(key, format_seconds(*time, 1)) : *this;
  }
  Object& counts(const Counts& counts) {
    for (const auto& [name, count] : counts) number(name, count);
    return *this;
  }
  Object& place(Location where) {
    return text("file", where.file()).number("line", where.line()).number("column", where.column());
  }
  std::string str() const { return "{" + members_ + "}"; }

private:
  std::string members_;
};

std::string to_json(const Diagnostic& found) {
  std::string notes;
  for (const Note& note : found.notes())
    notes += (notes.empty() ? "" : ", ") + Object().text("message", note.message()).place(note.where()).str();
  return Object()
      .text("code", found.code())
      .text("severity", name_of(found.severity()))
      .text("message", found.message())
      .place(found.where())
      .text("mend", found.mend())
      .raw("notes", "[" + notes + "]")
      .str();
}

std::string to_json(const Result& result) {
  return Object()
      .text("pass", result.pass())
      .text("id", result.id())
      .text("verdict", name_of(result.verdict()))
      .text("title", result.title())
      .text("message", result.message())
      .place(result.where())
      .counts(result.counts())
      .seconds("first", result.first())
      .seconds("log_time", result.first_log_time())
      .str();
}

template <class Item>
void write_list(std::ostream& out, std::string_view key, std::span<const Item> items) {
  out << "  " << json_string(key) << ": [";
  for (const Item& item : items) out << "\n    " << to_json(item) << (&item == &items.back() ? "\n  " : ",");
  out << "],\n";
}

class JsonReporter : public Reporter {
public:
  void write(const Findings& findings, const ReportOutput& output) const override {
    std::ostream& out = output.stream();
    out << "{\n  \"format\": 1,\n";
    write_list(out, "diagnostics", findings.diagnostics());
    write_list(out, "results", findings.results());
    out << "  \"stats\": " << Object().counts(findings.stats()).str() << "\n}\n";
  }
};

} // namespace

ARCHEC_PLUGIN(JsonReporter)
