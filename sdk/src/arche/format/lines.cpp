// Pieces to text: blank lines, line endings, and the comments at the ends of lines.
#include "arche/format/layout.hpp"

#include "base/text.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <span>

namespace archec::arche::format {
namespace {

/// One long line does not push its neighbours' comments further out than this.
constexpr std::size_t widest_gap = 40;
constexpr std::string_view blanks = " \t";

struct Line {
  std::string code;         ///< With its indentation, and any `/* */` comments, which may hold line feeds.
  std::string_view comment; ///< A `//` comment after the code, or one that goes on from the line above.
  std::uint32_t comment_was_at = 0;

  bool aligns() const { return !comment.empty() && code.find('\n') == std::string::npos; }
};

std::string_view without_last_blanks(std::string_view text) {
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// The blanks before a piece that starts its line.
std::string_view old_indentation(const Piece& piece, std::string_view original) {
  const std::string_view before = original.substr(0, piece.start.offset);
  return before.substr(before.find_last_not_of(blanks) + 1);
}

/// The further lines of a `/* */` move with its first, if all can, so that they keep their shape.
std::string block_comment(const Piece& comment, std::string_view original) {
  std::vector<std::string> lines;
  boost::split(lines, boost::replace_all_copy(std::string(comment.text), "\r\n", "\n"),
               [](char c) { return c == '\r' || c == '\n'; });
  for (std::string& line : lines) line.resize(without_last_blanks(line).size());
  const std::span further = std::span(lines).subspan(1);
  const std::string_view old = old_indentation(comment, original);
  const bool moves = comment.line_breaks > 0 && std::ranges::all_of(further, [&](const std::string& line) {
                       return line.empty() || line.starts_with(old);
                     });
  std::string text = lines.front();
  for (std::string& line : further) {
    if (moves && !line.empty()) line.replace(0, old.size(), comment.indent, ' ');
    text += '\n' + line;
  }
  return text;
}

/// Whether the author put a comment under the one at the end of the line above, as more of it.
bool hangs(const Piece& comment, const std::vector<Line>& lines) {
  return !lines.empty() && lines.back().aligns() && lines.back().comment_was_at == comment.start.column &&
         comment.start.column > comment.indent + 1;
}

void add_piece(std::vector<Line>& lines, const Piece& piece, std::string_view original) {
  const bool is_line_comment = piece.is_comment() && piece.text.starts_with("//");
  const bool trails = is_line_comment && (piece.line_breaks == 0 || hangs(piece, lines));
  if (piece.line_breaks > 0) lines.push_back({.code = std::string(trails ? 0 : piece.indent, ' ')});
  Line& line = lines.back();
  if (trails) {
    line.comment = without_last_blanks(piece.text);
    line.comment_was_at = piece.start.column;
    return;
  }
  if (piece.line_breaks == 0 && piece.spaced) line.code += ' ';
  if (piece.is_comment() && !is_line_comment)
    line.code += block_comment(piece, original);
  else
    line.code += without_last_blanks(piece.text);
}

std::vector<Line> lines_of(const Pieces& pieces, std::string_view original) {
  std::vector<Line> lines;
  const Piece* before = nullptr;
  for (const Piece& piece : pieces) {
    if (piece.line_breaks > 1 && before != nullptr && !before->opens() && !piece.closes()) lines.emplace_back();
    add_piece(lines, piece, original);
    before = &piece;
  }
  return lines;
}

/// Pads the code of the lines from `first` whose comments stand in one column, and gives the line after them.
std::size_t align_comments(std::vector<Line>& lines, std::size_t first) {
  std::size_t narrowest = count_characters(lines[first].code);
  std::size_t widest = narrowest;
  std::size_t end = first + 1;
  for (; lines[first].aligns() && end < lines.size() && lines[end].aligns(); ++end) {
    const std::size_t width = count_characters(lines[end].code);
    if (width == 0) continue;
    if (std::max(widest, width) - std::min(narrowest, width) > widest_gap) break;
    narrowest = std::min(narrowest, width);
    widest = std::max(widest, width);
  }
  for (Line& line : std::span(lines).subspan(first, end - first))
    line.code.append(widest + 1 - count_characters(line.code), ' ');
  return end;
}

/// That of the first line, if a text has several kinds.
std::string_view line_ending_of(std::string_view text) {
  const std::size_t end = text.find_first_of("\r\n");
  if (end == std::string_view::npos) return "\n";
  return text.substr(end, text.substr(end).starts_with("\r\n") ? 2 : 1);
}

} // namespace

std::string write_lines(const Pieces& pieces, std::string_view original) {
  std::vector<Line> lines = lines_of(pieces, original);
  for (std::size_t at = 0; at < lines.size();) at = lines[at].comment.empty() ? at + 1 : align_comments(lines, at);
  std::string text;
  for (const Line& line : lines) text.append(line.code).append(line.comment).append("\n");
  return boost::replace_all_copy(text, "\n", line_ending_of(original));
}

} // namespace archec::arche::format
