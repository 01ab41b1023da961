#include <archec/reporter.hpp>

#include <algorithm>
#include <fmt/format.h>
#include <ostream>

namespace {

using namespace archec;

/// Cells by their column's name.
using Row = std::map<std::string, std::string>;

Row row_at(Location where, std::string_view message) {
  Row row{{"message", csv_cell(message)}, {"file", csv_cell(where.file())}};
  if (where.line() != 0) row["line"] = std::to_string(where.line());
  if (where.column() != 0) row["column"] = std::to_string(where.column());
  return row;
}

Row row_of(const Diagnostic& found, std::string_view log) {
  Row row = row_at(found.where(), found.message());
  row["code"] = csv_cell(found.code());
  row["severity"] = name_of(found.severity());
  row["mend"] = csv_cell(found.mend());
  row["log"] = csv_cell(log);
  return row;
}

/// "0.070..0.090 1.500..", where the last was still going on at the end.
std::string intervals_cell(std::span<const Interval> intervals) {
  std::string cell;
  for (const Interval& interval : intervals)
    cell += fmt::format("{}{}..{}", cell.empty() ? "" : " ", format_seconds(interval.from()),
                        interval.ongoing() ? "" : format_seconds(interval.to()));
  return cell;
}

std::string joined(std::span<const std::string> items, std::string_view separator) {
  return fmt::to_string(fmt::join(items, separator));
}

/// A line for each set in two cells, so that a set and its trace stand side by side.
void add_cut_sets(std::span<const CutSet> sets, Row& row) {
  std::vector<std::string> modes;
  std::vector<std::string> traces;
  for (const CutSet& set : sets) {
    modes.push_back("{" + joined(set.modes(), ", ") + "}");
    traces.push_back(set.trace());
  }
  row["cut-sets"] = sets.empty() ? "none" : csv_cell(joined(modes, "\n"));
  if (std::ranges::count(traces, "") < std::ssize(traces)) row["traces"] = csv_cell(joined(traces, "\n"));
}

Row row_of(const ReportedResult& result) {
  Row row = row_at(result.where(), result.message());
  row["pass"] = csv_cell(result.pass());
  row["id"] = csv_cell(result.id());
  row["verdict"] = name_of(result.verdict());
  row["title"] = csv_cell(result.title());
  if (const auto first = result.first()) row["first"] = format_seconds(*first);
  if (const auto time = result.first_log_time()) row["log_time"] = format_seconds(*time);
  row["log"] = csv_cell(result.log());
  row["intervals"] = intervals_cell(result.intervals());
  if (const auto& worst = result.worst()) {
    row["worst_of"] = csv_cell(worst->of());
    row["worst"] = fmt::format("{}", worst->value());
    row["worst_unit"] = csv_cell(worst->unit());
    row["worst_at"] = format_seconds(worst->at());
    row["worst_log"] = csv_cell(worst->log());
  }
  row["members"] = csv_cell(joined(result.members(), "\n"));
  if (result.cut_sets()) add_cut_sets(*result.cut_sets(), row);
  row["trace"] = csv_cell(result.trace());
  row["details"] = csv_cell(joined(result.details(), "\n"));
  for (const auto& [name, count] : result.counts()) row.try_emplace(name, std::to_string(count));
  return row;
}

class CsvReporter : public Reporter {
public:
  void write(const Report& report, std::ostream& out) const override {
    std::vector<std::string> columns{"pass", "id",   "verdict", "code",   "severity", "title",   "message",
                                     "mend", "file", "line",    "column", "first",    "log_time"};
    for (const ReportedResult& result : report.results())
      for (const auto& [name, count] : result.counts())
        if (std::ranges::find(columns, name) == columns.end()) columns.push_back(name);
    columns.insert(columns.end(), {"log", "intervals", "worst_of", "worst", "worst_unit", "worst_at", "worst_log"});
    columns.insert(columns.end(), {"members", "cut-sets", "traces", "trace", "details"});

    const auto write_row = [&](Row row) {
      for (const std::string& column : columns) out << row[column] << (&column == &columns.back() ? "\r\n" : ",");
    };
    Row header;
    for (const std::string& column : columns) header[column] = csv_cell(column);
    write_row(header);
    for (const ReportedResult& result : report.results()) {
      write_row(row_of(result));
      for (const ReportedResult& drive : result.drives()) write_row(row_of(drive));
    }
    for (const Diagnostic& found : report.diagnostics()) write_row(row_of(found, report.log_of(found)));
  }
};

} // namespace

ARCHEC_PLUGIN(CsvReporter)
