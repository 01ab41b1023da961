// Which column holds what.
#pragma once

#include "base/diagnostics.hpp"
#include "table.hpp"

#include <set>

namespace archec::csv {

struct Columns {
  std::optional<std::size_t> id;
  std::optional<std::size_t> title;
  std::optional<std::size_t> text;
  std::vector<std::size_t> properties;

  /// Whether a row with these names is the header.
  bool are_enough() const { return id && (text || !properties.empty()); }
  bool uses(std::size_t column) const;
  bool operator==(const Columns&) const = default;
  /// Whether `row` has a text or a property.
  bool find_demand_in(const Row& row) const;
};

/// A cell as a name, without its letter case, spaces and punctuation: `Req. ID` is "reqid".
std::string name_in(const Cell& cell);

Columns columns_named_in(const Row& row);

/// Reports and gives the columns that seem meant to be read, and are not.
std::set<std::size_t> check_header(const Row& header, const Columns& columns, Diagnostics& diagnostics);

} // namespace archec::csv
