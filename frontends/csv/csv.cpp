#include "requirement.hpp"

#include "base/encoding.hpp"
#include "base/warning_codes.hpp"
#include "extension/frontend.hpp"

#include <fmt/core.h>

namespace archec::csv {
namespace {

struct Header {
  Row row;
  Columns columns;
  std::uint32_t line = 0;
  char separator = ',';
};

/// Excel names the separator in a first line such as `sep=;`.
std::string_view possible_separators(const SourceFile& source) {
  std::string_view first = source.line(1);
  if (first.starts_with('"')) first.remove_prefix(1);
  return first.starts_with("sep=") && first.size() > 4 ? first.substr(4, 1) : ",;\t|";
}

/// The first row that names the columns, whichever separator it takes to see that.
std::optional<Header> find_header(const SourceFile& source) {
  std::optional<Header> first;
  for (const char separator : possible_separators(source))
    for (RowReader rows(source, separator); !first || rows.line() < first->line;) {
      const std::uint32_t line = rows.line();
      std::optional<Row> row = rows.next();
      if (!row) break;
      if (Columns columns = columns_named_in(*row); columns.are_enough())
        first = {std::move(*row), std::move(columns), line, separator};
    }
  return first;
}

void explain_missing_header(const SourceFile& source, Diagnostics& diagnostics) {
  const std::string_view text = source.text();
  if (text.starts_with("PK\x03\x04"))
    diagnostics.error("encoding", Location(source), "this file is a workbook, and not CSV")
        .suggest("save the sheet as \"CSV UTF-8\"");
  else if (text.find('\0') != std::string_view::npos)
    diagnostics.error("encoding", Location(source), "this file has NUL bytes, so it is UTF-16 or no text at all")
        .suggest("save the sheet as \"CSV UTF-8\"");
  else
    diagnostics.error("syntax", Location(source, 1), "no row names the columns `id`, and `text` or `property`")
        .suggest("put a header such as `id,title,text,property` above the requirements");
}

class SheetReader {
public:
  SheetReader(const Header& header, model::File& file, Diagnostics& diagnostics)
      : header_(header), file_(file), diagnostics_(diagnostics) {}

  void read(const SourceFile& source) {
    const std::size_t errors = diagnostics_.errors();
    RowReader rows(source, header_.separator);
    while (rows.line() < header_.line) read_above_header(*rows.next());
    warned_ = check_header(header_.row, header_.columns, diagnostics_);
    while (const std::optional<Row> row = rows.next()) read_row(*row);
    if (file_.requirements.empty() && diagnostics_.errors() == errors)
      warn(Location(source, header_.line), "there is no requirement under this header", "was another sheet saved?");
  }

private:
  void read_above_header(const Row& row) {
    if (name_in(row.cells.front()) == "import") {
      for (const Cell& path : std::span(row.cells).subspan(1))
        if (!path.is_blank()) file_.imports.push_back({.path = {std::string(trimmed(path.text)), path.where}});
    } else if (const Cell* id = row.filled(header_.columns.id); id && header_.columns.find_demand_in(row)) {
      warn(id->where, "this row is above the header, so it is not read",
           fmt::format("if it is a requirement, move it below line {}", header_.line));
    }
  }

  void read_row(const Row& row) {
    const Columns& columns = header_.columns;
    const Cell* first = row.first_filled();
    if (row.fault) {
      diagnostics_.add(*row.fault);
      lose(row);
    } else if (first == nullptr || std::ranges::equal(row.cells, header_.row.cells, {}, &Cell::text, &Cell::text)) {
      return;
    } else if (const Columns named = columns_named_in(row); named.are_enough() && named != columns) {
      diagnostics_
          .error("syntax", first->where,
                 fmt::format("this row names other columns than the header in line {}", header_.line))
          .suggest("keep one header; if that line belongs to a title block, remove it or change its words");
    } else if (const Cell* extra = row.first_filled(header_.row.cells.size())) {
      diagnostics_
          .error(
              "syntax", extra->where,
              fmt::format("this row has {} cells, and the header has {}", row.cells.size(), header_.row.cells.size()))
          .suggest("put a cell that holds the separator in double quotes, or name this column in the header");
      lose(row);
    } else if (row.filled(columns.id)) {
      file_.requirements.push_back(read_requirement(row, columns, diagnostics_));
      warn_of_unread_demands(row);
    } else if (columns.find_demand_in(row)) {
      diagnostics_
          .error("syntax", (*columns.id < row.cells.size() ? row.cells[*columns.id] : *first).where,
                 "this requirement has no id")
          .suggest("give each row an id of its own; a merged cell is saved only in its first row");
    } else {
      warn(first->where, "this row has no id, text or property, so it is no requirement", "remove it, or fill it in");
    }
  }

  /// Once for each column.
  void warn_of_unread_demands(const Row& row) {
    for (std::size_t column = 0; column < row.cells.size(); ++column)
      if (!header_.columns.uses(column) && !warned_.contains(column) && could_be_judged(row.cells[column])) {
        warned_.insert(column);
        warn(row.cells[column].where, "this cell could be judged, but its column is not read",
             "to have it judged, call the column `property`; there may be several");
      }
  }

  /// So that no second error follows where the model traces this requirement.
  void lose(const Row& row) {
    if (const Cell* id = row.filled(header_.columns.id)) file_.skipped_names.emplace(trimmed(id->text));
  }

  void warn(Location where, std::string message, std::string mend) {
    diagnostics_.warning(warning_code::no_effect, where, std::move(message)).suggest(std::move(mend));
  }

  const Header& header_;
  model::File& file_;
  Diagnostics& diagnostics_;
  std::set<std::size_t> warned_;
};

class CsvFrontend final : public Frontend {
public:
  /// Excel's plain "CSV" is Windows-1252.
  std::string to_text(std::string bytes) const override { return from_utf8_or_windows_1252(std::move(bytes)); }

  model::File read(const SourceFile& source, Diagnostics& diagnostics) const override {
    model::File file{.where = Location(source)};
    const bool is_text = source.text().find('\0') == std::string_view::npos;
    if (const std::optional<Header> header = is_text ? find_header(source) : std::nullopt) {
      SheetReader(*header, file, diagnostics).read(source);
    } else {
      explain_missing_header(source, diagnostics);
      file.unreadable = true;
    }
    return file;
  }
};

} // namespace
} // namespace archec::csv

ARCHEC_PLUGIN(archec::csv::CsvFrontend)
