// From a name to its declaration, and to its uses.
#pragma once

#include "project/project.hpp"

namespace archec::lsp {

/// At an import's path, the file.
std::vector<Place> definitions_at(const Caret& caret);
/// In every model that has the declaration.
std::vector<Place> references_at(const Caret& caret, bool with_declarations);
/// In the caret's own file.
std::vector<Span> highlights_at(const Caret& caret);

/// The mentions, in one model, of what a name means.
struct Occurrences {
  Analysis* analysis;
  std::vector<const Mention*> mentions;
};
/// For the caret's model, and then each other that shares a file in which it is declared. None if it is at no name.
std::vector<Occurrences> occurrences_at(const Caret& caret);

} // namespace archec::lsp
