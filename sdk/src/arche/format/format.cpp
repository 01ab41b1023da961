#include "arche/format/format.hpp"

#include "arche/format/layout.hpp"
#include "arche/format/sameness.hpp"

namespace archec::arche {

std::optional<std::string> formatted(const SourceFile& source, Diagnostics& diagnostics) {
  const std::optional<format::Meaning> meaning = format::meaning_of(source, diagnostics);
  if (!meaning) return std::nullopt;

  const format::Usage usage(meaning->text);
  format::Pieces pieces = format::cut(source.text(), [&](std::string_view word) { return usage.is_one_word(word); });
  format::choose_spaces(pieces, usage);
  format::choose_indents(pieces);
  std::string text = format::write_lines(pieces, source.text());
  if (text == source.text()) return text;

  const std::optional<Location> difference = format::first_difference(source, *meaning, usage, text);
  if (!difference) return text;
  diagnostics.error("not-formattable", *difference, "the standard layout would change what this means")
      .suggest("end the statement here or above with `;`, give an empty block its `{ }`, or put a name that is also "
               "a keyword in backticks");
  return std::nullopt;
}

} // namespace archec::arche
