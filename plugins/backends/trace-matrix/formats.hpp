#pragma once

#include "tracing/gaps.hpp"

namespace archec::trace_matrix {

using namespace tracing;

std::string markdown_of(const Matrix& matrix, std::span<const Gap> gaps);

/// A row for each element of a requirement with each of its cases.
std::string csv_of(const Matrix& matrix);

} // namespace archec::trace_matrix
