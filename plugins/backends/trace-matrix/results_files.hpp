#pragma once

#include "extension/backend.hpp"
#include "tracing/results.hpp"

namespace archec::trace_matrix {

using tracing::Judge;
using tracing::Record;

/// A `test-results.json` or its twin for C, which have `cases`; or what `--json` prints, which has `results`.
struct ResultsFile {
  Location where;
  std::string model; ///< The digest; empty if it has none.
  bool has_cases = false;
  Judge cases_ran_in = Judge::Simulator;
  std::map<std::string, Record> cases;
  std::vector<Result> results;
};

/// Those that `--results` names, or else those of the usual ones that are there.
std::vector<Setting> results_files(const Generation& request);

/// Throws Unusable.
ResultsFile read_results(const Setting& named, Sources& sources);

} // namespace archec::trace_matrix
