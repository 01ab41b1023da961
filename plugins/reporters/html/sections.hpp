// The report's sections, by the file that writes them. Each takes about `room` bytes at most, and is empty if it has
// nothing to say.
#pragma once

#include "markup.hpp"

namespace archec::html {

using Results = std::span<const ReportedResult>;

inline constexpr const char* see_json = "<code>--json</code> has them all.";

// verdicts.cpp
/// The gravest first, and otherwise as they came.
std::vector<ReportedResult> in_order(std::vector<ReportedResult> results);
bool is_failure(const ReportedResult& result);
/// One sentence on the whole run, and the count of each verdict.
std::string summary_of(const Report& report);
/// The first `told` of them lead to their accounts.
std::string verdicts_of(Results results, std::size_t told, std::size_t room);

// failures.cpp
struct Accounts {
  std::string markup;
  std::size_t count = 0; ///< They are of the first so many results.
};
Accounts failures_of(Results results, std::size_t room);
/// What other results have beyond their message.
std::string details_of(Results results, std::size_t room);

// fleet.cpp
std::string drives_of(Results results, std::size_t room);

// diagnostics.cpp
std::string diagnostics_of(const Report& report, std::size_t room);

// coverage.cpp
std::string coverage_of(const Report& report, std::size_t room);

// matrix.cpp
std::string matrix_of(const Report& report, std::size_t room);

} // namespace archec::html
