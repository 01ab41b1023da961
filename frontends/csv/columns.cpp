#include "columns.hpp"

#include "base/text.hpp"
#include "base/warning_codes.hpp"
#include "base/words.hpp"

#include <fmt/core.h>

namespace archec::csv {
namespace {

using Spellings = std::initializer_list<std::string_view>;

// Best first. A column has one use, so `Requirement` is the text only where another column is the id.
const Spellings ids = {"id",  "reqid",     "requirementid", "requirementsid", "identifier",        "key",
                       "ref", "reference", "reqno",         "requirementno",  "requirementnumber", "no",
                       "nr",  "number",    "req",           "name",           "requirement"};
const Spellings titles = {"title", "reqtitle", "requirementtitle", "summary", "heading", "requirementname", "name"};
const Spellings texts = {"text",      "reqtext",     "requirementtext",        "objecttext", "ears", "sentence",
                         "statement", "requirement", "requirementdescription", "description"};
const Spellings properties = {"property", "properties", "formalproperty", "formula", "formulas", "metric"};

bool is_among(std::string_view name, Spellings spellings) { return std::ranges::count(spellings, name) > 0; }

/// The first column with the best spelling. Its name is struck out of `names`.
std::optional<std::size_t> claim(std::vector<std::string>& names, Spellings spellings) {
  for (const std::string_view spelling : spellings)
    if (const auto name = std::ranges::find(names, spelling); name != names.end()) {
      name->clear();
      return name - names.begin();
    }
  return std::nullopt;
}

/// The column that `name` would be if it were spelt right, or had nothing added, as `Property 2` has.
std::optional<std::string> nearly_named(const std::string& name, const Columns& columns) {
  std::vector<std::string> wanted{"property"};
  if (!columns.text) wanted.emplace_back("text");
  for (const std::string& word : wanted)
    if (name.starts_with(word) || (word == "property" && name.ends_with(word))) return word;
  return name.starts_with('p') || name.starts_with('t') ? likely_meant(name, wanted) : std::nullopt;
}

} // namespace

bool Columns::uses(std::size_t column) const {
  return id == column || title == column || text == column || std::ranges::count(properties, column) > 0;
}

bool Columns::find_demand_in(const Row& row) const {
  return row.filled(text) != nullptr ||
         std::ranges::any_of(properties, [&](std::size_t column) { return row.filled(column) != nullptr; });
}

std::string name_in(const Cell& cell) {
  std::string name = lower_case(cell.text);
  std::erase_if(name, [](unsigned char c) { return std::isalnum(c) == 0; });
  return name;
}

Columns columns_named_in(const Row& row) {
  std::vector<std::string> names(row.cells.size());
  std::ranges::transform(row.cells, names.begin(), name_in);
  Columns columns{.id = claim(names, ids), .title = claim(names, titles), .text = claim(names, texts)};
  for (std::size_t column = 0; column < names.size(); ++column)
    if (is_among(names[column], properties)) columns.properties.push_back(column);
  return columns;
}

std::set<std::size_t> check_header(const Row& header, const Columns& columns, Diagnostics& diagnostics) {
  std::set<std::size_t> reported;
  for (std::size_t column = 0; column < header.cells.size(); ++column) {
    const Cell& cell = header.cells[column];
    const std::string name = name_in(cell);
    const std::array used{columns.id, columns.title, columns.text};
    if (columns.uses(column)) continue;
    if (std::ranges::any_of(used, [&](auto other) { return other && name_in(header.cells[*other]) == name; }))
      diagnostics.error("duplicate", cell.where, fmt::format("there are two columns `{}`", trimmed(cell.text)))
          .suggest("rename the one that is not to be read");
    else if (const std::optional<std::string> meant = nearly_named(name, columns))
      diagnostics
          .warning(warning_code::no_effect, cell.where, fmt::format("the column `{}` is not read", trimmed(cell.text)))
          .suggest(fmt::format("did you mean `{}`?", *meant));
    else
      continue;
    reported.insert(column);
  }
  return reported;
}

} // namespace archec::csv
