#include "project/spelling.hpp"

#include "base/text.hpp"

namespace archec::lsp {
namespace {

std::string_view without_last(std::string_view text, std::string_view characters) {
  return text.substr(0, text.find_last_not_of(characters) + 1);
}

/// `wheel[i + a[0]]` as `wheel`.
std::string_view without_index(std::string_view text) {
  if (!text.ends_with(']')) return text;
  int depth = 0;
  for (std::size_t at = text.size(); at-- > 0;) {
    if (text[at] == ']') ++depth;
    if (text[at] == '[' && --depth == 0) return without_last(text.substr(0, at), " \t");
  }
  return text;
}

} // namespace

bool is_in_word(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return std::isalnum(code) != 0 || byte == '_' || code >= 0x80;
}

void PathReader::start(Location path) {
  if (path.line() != path_.line() || path.file().data() != path_.file().data() || offsets_.empty()) {
    line_ = path.source_line();
    offsets_.clear();
    for (std::size_t at = 0; at < line_.size(); ++at)
      if (starts_character(line_[at])) offsets_.push_back(at);
    offsets_.push_back(line_.size());
  }
  path_ = path;
  start_ = offset_of(path.column());
  end_ = path.column() > 0 ? offset_of(path.column() + path.length()) : 0;
  in_quotes_ = false;
}

std::size_t PathReader::offset_of(std::uint32_t column) const {
  return offsets_[std::clamp<std::size_t>(column, 1, offsets_.size()) - 1];
}

Spelt PathReader::spelt(std::size_t start, std::string_view name, bool is_quoted) const {
  const auto column = static_cast<std::uint32_t>(std::ranges::lower_bound(offsets_, start) - offsets_.begin() + 1);
  // A name in backticks may start before its place does. The offset then wraps round, and comes out right.
  const Location empty = path_.within(0, 0);
  return {empty.within(column - path_.column(), count_characters(name)), is_quoted};
}

std::optional<Spelt> PathReader::first(std::string_view name) const {
  const bool is_quoted = line_.substr(start_).starts_with('`');
  const std::string_view rest = line_.substr(start_ + (is_quoted ? 1 : 0));
  if (name.empty() || !rest.starts_with(name) || (rest.size() > name.size() && is_in_word(rest[name.size()])))
    return std::nullopt;
  return spelt(line_.size() - rest.size(), name, is_quoted);
}

std::optional<Spelt> PathReader::take_last(std::string_view name) {
  if (name.empty() || end_ <= start_) return std::nullopt;
  std::string_view text = without_last(line_.substr(0, end_), " \t");
  bool is_quoted = in_quotes_ || text.ends_with('"');
  // Inside another string a quote has a backslash, and in a spreadsheet's cell it comes twice.
  if (!text.ends_with(name)) text = without_last(text, "\"\\");
  if (!text.ends_with(name)) text = without_index(text);
  if (text.ends_with('`')) {
    text.remove_suffix(1);
    is_quoted = true;
  }
  if (!text.ends_with(name)) return std::nullopt;
  text.remove_suffix(name.size());
  const std::size_t start = text.size();
  const bool opens = text.ends_with('`') || text.ends_with('"');
  text = without_last(text.substr(0, start - (opens ? 1 : 0)), " \t");
  const bool follows_step = text.ends_with('.') || text.ends_with('/');
  if (text.size() > start_ && !opens && !follows_step) return std::nullopt;
  end_ = follows_step ? text.size() - 1 : 0;
  in_quotes_ = is_quoted && !opens;
  return spelt(start, name, is_quoted);
}

} // namespace archec::lsp
