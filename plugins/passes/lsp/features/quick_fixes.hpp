// Mends that an editor can make by itself.
#pragma once

#include "project/project.hpp"

namespace archec::lsp {

struct QuickFix {
  std::string title;
  Edit edit;
};

/// For each misspelt name or keyword in those lines, the one that was likely meant.
std::vector<QuickFix> quick_fixes_in(Project& project, const Document& document, Span lines);

} // namespace archec::lsp
