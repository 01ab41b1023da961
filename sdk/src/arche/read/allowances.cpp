// `// archec: allow CODE, CODE -- reason`
#include "arche/read/readers.hpp"

#include "base/warning_codes.hpp"

#include <algorithm>

namespace archec::arche {
namespace {

constexpr std::string_view mark = "archec:";
constexpr std::string_view code_letters = "abcdefghijklmnopqrstuvwxyz0123456789-";

/// Drops the `letters` that `text` starts with, and gives them.
std::string_view take(std::string_view& text, std::string_view letters) {
  const std::string_view taken = text.substr(0, text.find_first_not_of(letters));
  text.remove_prefix(taken.size());
  return taken;
}

/// The codes after the mark; none if the comment is malformed.
std::vector<std::string_view> read_codes(std::string_view rest) {
  take(rest, " \t");
  if (take(rest, code_letters) != "allow") return {};
  std::vector<std::string_view> codes;
  do {
    take(rest, " \t");
    codes.push_back(take(rest, code_letters));
    if (codes.back().empty() || codes.back().starts_with('-')) return {};
    take(rest, " \t");
  } while (take(rest, ",").size() == 1);
  if (!rest.empty() && !rest.starts_with("--") && !rest.starts_with(':')) return {};
  return codes;
}

void read_comment(const SourceFile& source, const syntax::Comment& comment, std::uint32_t line,
                  std::vector<Allowance>& allowances, Diagnostics& diagnostics) {
  std::string_view rest = comment.text;
  if (rest.starts_with("/*")) rest.remove_suffix(2);
  take(rest, "/* \t");
  if (!rest.starts_with(mark)) return;
  const auto place = [&](std::string_view part) {
    const auto offset = static_cast<std::uint32_t>(part.data() - comment.text.data());
    return Location(source, comment.start.line, comment.start.column + offset, static_cast<std::uint32_t>(part.size()));
  };
  const std::vector<std::string_view> codes = read_codes(rest.substr(mark.size()));
  if (codes.empty())
    diagnostics
        .warning(warning_code::bad_allow_comment, place(rest.substr(0, mark.size())),
                 "this `archec:` comment allows nothing")
        .suggest("write `// archec: allow CODE`, with commas between codes and ` -- ` before a reason");
  for (const std::string_view code : codes) allowances.push_back({{std::string(code), place(code)}, line});
}

} // namespace

std::vector<Allowance> read_allowances(const SourceFile& source, Diagnostics& diagnostics) {
  std::vector<Allowance> allowances;
  const std::size_t last_mark = source.text().rfind(mark);
  if (last_mark == std::string_view::npos) return allowances;

  const syntax::Lexer lexer(source.text(), false);
  std::vector<syntax::Comment> comments;
  for (Position from; from.offset <= last_mark; comments.clear()) {
    const Token next = lexer.scan(from, &comments);
    for (const syntax::Comment& comment : comments) {
      const bool after_code = from.offset > 0 && comment.start.line == from.line;
      read_comment(source, comment, after_code ? from.line : next.start.line, allowances, diagnostics);
    }
    from = next.end;
  }
  return allowances;
}

} // namespace archec::arche
