// What could stand at the caret: the names that elaboration would accept there, or the parser's keywords.
#pragma once

#include "project/project.hpp"

namespace archec::lsp {

struct Completion {
  std::string label;
  int icon = 0;
  Edit edit;
  std::string filter; ///< What the typed text is matched with, if that is not the label.
  std::string detail;
  std::string doc;
};

/// The nearest declarations come first. The editor narrows them down by what has been typed.
std::vector<Completion> completions_at(const Caret& caret);

} // namespace archec::lsp
