// What `gen --run` makes of the outcomes of the cases.
#pragma once

#include "codegen/outcomes.hpp"

namespace archec::codegen {

inline constexpr const char* results_name = "results.json";

/// For a case that the harness has said nothing of.
struct Loss {
  std::string since; ///< Ends "it has no verdict, since".
  std::vector<std::string> output;
};

/// The files that differ from what the model gives, of those that code is built from.
std::vector<std::string> edited_files(const Generation& request, std::span<const GeneratedFile> files);
/// A pass on other code than the model gives says nothing of that, and so becomes a skip.
Result withheld(const Result& pass, const std::vector<std::string>& edited);

/// Adds a result for each of the model's cases, in their order, and writes them all to `results_name`.
void report_cases(const Generation& request, const Harness& harness, std::vector<test::Outcome> outcomes,
                  const std::vector<std::string>& edited, const std::function<Loss(const sys::Case&)>& loss_of);

} // namespace archec::codegen
