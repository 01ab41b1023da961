// What a name means: its declaration, a field's layout, a requirement in words and timelines.
#pragma once

#include "features/page.hpp"
#include "project/project.hpp"

namespace archec::lsp {

struct Hover {
  Span span;
  Page page;
};

std::optional<Hover> hover_at(const Caret& caret);

} // namespace archec::lsp
