#pragma once

#include "project/documents.hpp"

#include <vector>

namespace archec::lsp {

/// What makes an Arche text as `archec fmt` would. Throws Refusal if its syntax is wrong.
std::vector<Edit> formatting_of(const Documents& documents, const Document& document);

} // namespace archec::lsp
