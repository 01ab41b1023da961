#pragma once

#include "columns.hpp"
#include "model/requirement.hpp"

namespace archec::csv {

/// The requirement in a row that has an id.
model::Requirement read_requirement(const Row& row, const Columns& columns, Diagnostics& diagnostics);

} // namespace archec::csv
