// Reads back what a harness in generated code says of each run.
#pragma once

#include "extension/backend.hpp"
#include "testing/outcome.hpp"

namespace archec::codegen {

/// What runs a model's cases on one backend's code.
struct Harness {
  const char* pass;     ///< Of its results: "c-tests".
  const char* target;   ///< "c"
  const char* language; ///< "C"
};

/// As `site_of`, with its column. A harness names a case's lines so.
std::string spot_of(Location where);

/// The file has a line of JSON for each run, in any order. One that is cut off is left out.
std::vector<test::Outcome> outcomes_in(const std::filesystem::path& file, const Generation& request,
                                       const Harness& harness);

} // namespace archec::codegen
