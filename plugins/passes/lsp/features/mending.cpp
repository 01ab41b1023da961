#include "features/mending.hpp"

#include "arche/read/readers.hpp"
#include "base/text.hpp"
#include "project/places.hpp"
#include "project/spelling.hpp"
#include "syntax/read.hpp"
#include "syntax/sentence.hpp"

namespace archec::lsp {
namespace {

using syntax::Token;

/// The rest of a path or an id, such as `[0].cmd` or `-1`, would keep the sought name from being the last of it.
std::string_view without_later_steps(std::string_view rest) {
  for (;;) {
    const bool has_step = rest.size() > 1 && (rest[0] == '.' || rest[0] == '-') && is_in_word(rest[1]);
    if (has_step)
      rest = {std::ranges::find_if_not(rest.substr(1), is_in_word), rest.end()};
    else if (rest.starts_with('[') && rest.find(']') != std::string_view::npos)
      rest.remove_prefix(rest.find(']') + 1);
    else
      return rest;
  }
}

/// The same for the other words of a label in quotes, such as `"Not available"`.
std::string_view without_later_words(std::string_view rest) {
  const auto* end = std::ranges::find_if_not(rest, [](char c) { return c == ' ' || is_in_word(c); });
  const std::string_view after(end, rest.end());
  return after.starts_with('"') || after.starts_with("\\\"") ? after : rest;
}

/// Of the line, after the name that is being typed.
std::string_view rest_after(std::string_view text, const Typing& typing) {
  const std::string_view rest =
      without_later_steps(text.substr(typing.end, end_of_line(text, typing.end) - typing.end));
  return typing.in_plain_string ? without_later_words(rest) : rest;
}

/// The words in backticks of a syntax error such as "expected `a` or `b`, found ...", or of its mend.
std::vector<std::string> keywords_in(const Diagnostic& error) {
  const std::string wanted = error.mend().starts_with("start with `")
                                 ? error.mend()
                                 : error.message().substr(0, error.message().find(", found"));
  std::vector<std::string> words;
  const syntax::Lexer lexer(wanted, true);
  for (Token token = lexer.scan({}); token.kind != Token::Kind::End; token = lexer.scan(token.end))
    if (token.kind == Token::Kind::Quoted && is_in_word(token.text[1]))
      words.emplace_back(token.text.substr(1, token.text.size() - 2));
  return words;
}

/// Whether the declaration has a syntax error on the line of `offset`, or above.
bool has_mistake_by(std::string_view text, std::size_t offset) {
  const std::size_t start = start_of_declaration(text, offset);
  const SourceFile declaration({}, std::string(text.substr(start, end_of_declaration(text, offset) - start)));
  const std::uint32_t line = point_at(text.substr(start), offset - start, Encoding::Utf8).line + 1;
  Diagnostics mistakes;
  arche::read_model_file(declaration, mistakes);
  return std::ranges::any_of(mistakes.all(), [&](const Diagnostic& mistake) {
    return mistake.severity() == Severity::Error && mistake.where().line() <= line;
  });
}

class Mender {
public:
  Mender(std::string_view text, const Typing& typing)
      : before_(text.substr(0, typing.start)), line_(before_.substr(start_of_line(text, typing.start))),
        rest_(rest_after(text, typing)), after_(text.substr(end_of_line(text, typing.end))), opened_(opened_in(line_)),
        first_lines_(before_.substr(start_of_declaration(text, typing.start))),
        last_lines_(after_.substr(0, end_of_declaration(text, typing.end) - end_of_line(text, typing.end))),
        line_number_(point_at(first_lines_, first_lines_.size(), Encoding::Utf8).line + 1) {}

  Mended mend() const {
    for (const std::string& ending : endings()) {
      const Trial trial = try_ending(ending);
      if (trial.is_whole || trial.keywords)
        return {text_with(ending), trial.keywords.value_or(Keywords()), begun().size()};
    }
    return {text_with(rest_), {}};
  }

private:
  using Keywords = std::vector<std::string>;
  struct Trial {
    bool is_whole = false;
    std::optional<Keywords> keywords; ///< The sought name itself is the mistake, which no ending can mend.
  };

  std::string text_with(std::string_view ending) const {
    return std::string(before_).append(sought_name).append(ending).append(after_);
  }

  /// The `stale-` of `stale-after`, or nothing.
  std::string_view begun() const {
    if (!line_.ends_with('-')) return {};
    return line_.substr(line_.find_last_not_of("-abcdefghijklmnopqrstuvwxyz") + 1);
  }

  bool is_sentence() const { return opened_.string && opened_.before_string == "text"; }

  /// What the innermost construct still needs, even if its brackets are closed.
  std::string lacking_inside() const {
    const auto is_to_come = [&](char c) { return rest_.find(c) != std::string_view::npos; };
    std::string lacking = opened_.lacks_otherwise && !is_to_come(':') ? " : 0" : "";
    for (int i = 0; i < opened_.lacking_arguments && !is_to_come(','); ++i) lacking += ", x";
    // A block's condition is looked at only for the requirements in it.
    if (line_.starts_with("while ") && opened_.closers.empty() && opened_.braces == 0 && !is_to_come('{'))
      lacking += " { metric x: x }";
    return lacking;
  }

  /// The rest of the line as it is; then with what a statement may still lack; then that in place of the rest.
  std::vector<std::string> endings() const {
    const std::string inside = lacking_inside();
    const std::string content = opened_.string.value_or("");
    const std::string inner = (has_open_quote(content) ? "\\\"" : "") + opened_in(content).closers;
    const std::string brackets = inner + (opened_.string ? "\"" : "") + inside + opened_.closers;
    // The lines below may go on in a block that the rest of this one opens or closes.
    const int kept_braces = opened_in(std::string(line_).append(rest_)).braces - opened_.braces;
    const std::string as_before(static_cast<std::size_t>(std::abs(kept_braces)), kept_braces > 0 ? '{' : '}');
    const std::string all_closed(static_cast<std::size_t>(std::max(opened_.braces, 0)), '}');

    std::vector<std::string> endings;
    for (const char* lacking : {"", " -> x", " = 0", ", the system shall send x", " shall send x", " {}", ": x",
                                " in 0..1", " to 0 over 1s", " expect x", " while x", " on x"}) {
      endings.push_back(inside + lacking + std::string(rest_));
      const std::string closed = is_sentence() ? inner + lacking + '"' : brackets + lacking;
      endings.push_back(closed + as_before);
      if (all_closed != as_before) endings.push_back(closed + all_closed);
    }
    return endings;
  }

  Trial try_ending(const std::string& ending) const {
    const std::string last = std::string(sought_name) + ending;
    if (is_sentence() && !reads_as_sentence(std::string(line_) + last)) return {};
    const SourceFile declaration({}, std::string(first_lines_).append(last).append(last_lines_));
    Diagnostics mistakes;
    arche::read_model_file(declaration, mistakes);
    // An open bracket takes in the lines below, where the mistake then shows.
    const bool goes_on = !opened_in(std::string(line_) + last).closers.empty();
    for (const Diagnostic& mistake : mistakes.all()) {
      if (mistake.severity() != Severity::Error || mistake.where().line() < line_number_) continue;
      if (mistake.where().line() > line_number_) return {!goes_on, {}};
      const bool is_at_name = mistake.where().column() + begun().size() == count_characters(line_) + 1;
      return {false, is_at_name ? std::optional(keywords_in(mistake)) : std::nullopt};
    }
    return {true, {}};
  }

  /// A text that is no sentence is prose to the parser, and no mistake.
  bool reads_as_sentence(const std::string& line) const {
    const auto quote = static_cast<std::uint32_t>(line_.size() - opened_.string->size() - 1);
    const Token string = syntax::Lexer(line, false).scan({.offset = quote});
    Diagnostics unreported;
    return syntax::read_sentence(syntax::read_expression(string.text, {}, unreported).text, {}).sentence.has_value();
  }

  std::string_view before_;
  std::string_view line_; ///< Before the sought name.
  std::string_view rest_; ///< Of that line.
  std::string_view after_;
  Opened opened_;
  // The declaration's, before the sought name and after its line.
  std::string_view first_lines_;
  std::string_view last_lines_;
  std::uint32_t line_number_;
};

} // namespace

Mended mended(std::string_view text, const Typing& typing) { return Mender(text, typing).mend(); }

std::string with_sought_name(std::string_view text, const Typing& typing) {
  const std::string_view rest = text.substr(typing.end);
  // In a spreadsheet's cell, a label has two quotes on each side.
  const std::string_view after_label = without_later_words(rest);
  const std::string_view before = text.substr(0, typing.start);
  const bool is_in_label = after_label.starts_with("\"\"") && before.substr(0, before.rfind('"') + 1).ends_with("\"\"");
  return std::string(before).append(sought_name).append(is_in_label ? after_label : rest);
}

std::optional<std::string> without_line_above(std::string_view original, const Mended& whole, const Typing& typing) {
  const std::size_t last = original.substr(0, start_of_line(original, typing.start)).find_last_not_of(" \t\r\n");
  if (last == std::string_view::npos || !has_mistake_by(whole.text, typing.start)) return std::nullopt;
  std::string text(original);
  // Its braces stay, and so does what stands before them.
  const std::size_t start = original.find_last_of("{}\r\n", last) + 1;
  if (start > last) return std::nullopt;
  return text.replace(start, last + 1 - start, last + 1 - start, ' ');
}

} // namespace archec::lsp
