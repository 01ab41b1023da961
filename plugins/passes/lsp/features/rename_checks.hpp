// What makes a rename safe. Each of these throws Refusal, with the place that stands in the way.
#pragma once

#include "project/analysis.hpp"

namespace archec::lsp {

/// An error may hide uses, in text that was passed over or names that were not looked up.
void require_no_errors(Analysis& analysis);
/// Wherever the word stands in the model's Arche files, it must be known what it means.
void require_all_resolved(Analysis& analysis, const std::string& word);
/// Every name must mean what it did, and every requirement be checked as it was.
void require_same_meaning(Analysis& before, Analysis& after, const std::string& name);

} // namespace archec::lsp
