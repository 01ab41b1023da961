// What a file declares, as a tree; and the declarations of all open models, by name.
#pragma once

#include "project/project.hpp"

namespace archec::lsp {

struct Heading {
  std::string name;
  std::string detail;
  std::string owner;
  int icon = 0;
  Place place; ///< Of the name.
  Span whole;
  std::vector<Heading> children;
};

std::vector<Heading> outline_of(Project& project, const Document& document);
/// Those whose names have the query's letters in its order, in any case. They have no children.
std::vector<Heading> headings_like(Project& project, const std::string& query);

} // namespace archec::lsp
