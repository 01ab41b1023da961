#pragma once

#include "columns.hpp"
#include "model/requirement.hpp"

namespace archec::csv {

/// The requirement in a row that has an id.
model::Requirement read_requirement(const Row& row, const Columns& columns, Diagnostics& diagnostics);

/// Whether it reads as an EARS sentence, or as a formula that demands something.
bool could_be_judged(const Cell& cell);

} // namespace archec::csv
