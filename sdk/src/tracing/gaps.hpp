#pragma once

#include "tracing/matrix.hpp"

namespace archec::tracing {

struct Gap {
  enum class Kind : std::uint8_t { NoElement, NoCode, NoCase, FailedCase, CaseNotRun, DoubtfulCase, FailedCheck };

  Kind kind;
  std::string requirement;
  std::string detail;
};

std::string_view name_of(Gap::Kind kind);

/// By kind, and then in the model's order. A requirement that does not apply has none.
std::vector<Gap> gaps_in(const Matrix& matrix);

} // namespace archec::tracing
