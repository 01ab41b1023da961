// The proof that a new layout has changed nothing else.
#pragma once

#include "arche/format/usage.hpp"
#include "base/diagnostics.hpp"
#include "base/source.hpp"

#include <optional>

namespace archec::arche::format {

/// What the parser makes of a file, as the writer spells it, with the documentation and the allow comments.
struct Meaning {
  std::string text;
  std::vector<Location> places; ///< Where each line of it comes from.
};

/// Nothing, with errors, if the syntax is wrong.
std::optional<Meaning> meaning_of(const SourceFile& source, Diagnostics& diagnostics);

/// The first place in `source` at which `text` has another token, comment or line break, or means something else.
std::optional<Location> first_difference(const SourceFile& source, const Meaning& meaning, const Usage& usage,
                                         const std::string& text);

} // namespace archec::arche::format
