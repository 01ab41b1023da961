// What each kind of declaration is called, and how editors show it.
#pragma once

#include "project/mentions.hpp"

namespace archec::lsp {

struct Look {
  std::string_view word;
  int outline_icon;    ///< The protocol's SymbolKind.
  int completion_icon; ///< Its CompletionItemKind.
};

Look look_of(Declaration::Kind kind);
/// With its owners: "BrakeEcu.Active.Lamp".
std::string full_name(const Declaration& declaration);
/// The start of its statement, as written; empty if the file has no lines.
std::string heading_of(const Declaration& declaration);

} // namespace archec::lsp
