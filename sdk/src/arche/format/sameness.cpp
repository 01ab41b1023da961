#include "arche/format/sameness.hpp"

#include "arche/read/readers.hpp"
#include "arche/write/writers.hpp"
#include "lower/refusal.hpp"

#include <algorithm>

namespace archec::arche::format {
namespace {

std::string without_spaces(std::string_view comment) {
  std::string text(comment);
  std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  return text;
}

bool is_same(const Piece& a, const Piece& b) {
  if (a.starts_line != b.starts_line || (a.line_breaks == 0) != (b.line_breaks == 0)) return false;
  return a.text == b.text || (a.is_comment() && without_spaces(a.text) == without_spaces(b.text));
}

std::optional<Location> first_other_piece(const SourceFile& source, const Usage& usage, std::string_view text) {
  const auto is_one_word = [&](std::string_view word) { return usage.is_one_word(word); };
  const Pieces before = cut(source.text(), is_one_word);
  const Pieces after = cut(text, is_one_word);
  const auto [old, fresh] = std::ranges::mismatch(before, after, is_same);
  if (old != before.end()) return Location(source, old->start.line, old->start.column, 1);
  return fresh != after.end() ? std::optional(Location(source)) : std::nullopt;
}

Meaning written(const model::File& file) {
  Page page("");
  write(page, file);
  Meaning meaning;
  for (std::size_t line = 0; line < page.size(); ++line) {
    meaning.text.append(page[line]).append("\n");
    meaning.places.push_back(page.where(line));
  }
  return meaning;
}

/// The line of `source` that has become line `number` of `text`. The two differ only in their blank lines.
Location line_before_formatting(const SourceFile& source, const SourceFile& text, std::uint32_t number) {
  const auto every_word = [](std::string_view) { return true; };
  const auto lines_with_pieces = [&](const SourceFile& file) {
    std::vector<std::uint32_t> lines;
    for (const Piece& piece : cut(file.text(), every_word))
      if (piece.line_breaks > 0) lines.push_back(piece.start.line);
    return lines;
  };
  const std::vector<std::uint32_t> before = lines_with_pieces(source);
  const std::vector<std::uint32_t> after = lines_with_pieces(text);
  const auto index = static_cast<std::size_t>(std::ranges::lower_bound(after, number) - after.begin());
  return index < before.size() ? Location(source, before[index]) : Location(source);
}

} // namespace

std::optional<Meaning> meaning_of(const SourceFile& source, Diagnostics& diagnostics) {
  Diagnostics found;
  const model::File file = read_model_file(source, found);
  try {
    if (found.errors() == 0) return written(file);
  } catch (const lower::Refusal& refusal) {
    found
        .error("not-formattable", refusal.diagnostic().where(),
               std::string("a new layout could not be checked: ") + refusal.what())
        .suggest(refusal.diagnostic().mend());
  }
  for (const Diagnostic& diagnostic : found.all())
    if (diagnostic.severity() == Severity::Error) diagnostics.add(diagnostic);
  return std::nullopt;
}

std::optional<Location> first_difference(const SourceFile& source, const Meaning& meaning, const Usage& usage,
                                         const std::string& text) {
  if (const std::optional<Location> where = first_other_piece(source, usage, text)) return where;
  const SourceFile fresh(source.path(), text);
  Diagnostics errors;
  const std::optional<Meaning> again = meaning_of(fresh, errors);
  if (!again) return line_before_formatting(source, fresh, errors.all().front().where().line());
  if (again->text == meaning.text) return std::nullopt;
  const auto other = std::ranges::mismatch(meaning.text, again->text).in1;
  const auto line = static_cast<std::size_t>(std::count(meaning.text.begin(), other, '\n'));
  return line < meaning.places.size() && meaning.places[line].line() > 0 ? meaning.places[line] : Location(source);
}

} // namespace archec::arche::format
