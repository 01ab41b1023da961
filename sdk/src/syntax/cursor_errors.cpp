// The wording of syntax errors.
#include "syntax/cursor.hpp"
#include "syntax/operators.hpp"

#include <fmt/core.h>

namespace archec::syntax {
namespace {

using Kind = Token::Kind;

struct Mistake {
  std::string message;
  std::string mend;
};

/// For what other languages and word processors put in place of Arche's signs.
std::string_view mend_for_sign(std::string_view sign) {
  static constexpr std::pair<std::string_view, std::string_view> mends[] = {
      {"&&", "write `and`"},
      {"||", "write `or`"},
      {"!", "write `not`"},
      {"<>", "write `!=`"},
      {"%", "write `mod` for a remainder; as a unit, `%` is glued to its number"},
      {"=>", "write `implies` in a formula, and `->` in a transition or a link"},
      {"*=", "write it out, as in `x = x * 2`"},
      {"/=", "write it out, as in `x = x / 2`"},
      {"#", "a comment starts with `//`"},
      {"≤", "write `<=`"},
      {"≥", "write `>=`"},
      {"≠", "write `!=`"},
      {"→", "write `->`"},
      {"×", "write `*`"},
      {"…", "write `..`"},
      {"−", "write `-`"},
      {"–", "write `-`"},
      {"—", "write `-`"},
  };
  for (const auto& [written, mend] : mends)
    if (written == sign) return mend;
  return {};
}

/// `2,5`, at its comma or, where a comma may part statements, after that.
bool is_decimal_comma(const Token& previous, const Token& found, const Token& next) {
  const auto joins = [](const Token& comma, const Token& digits) {
    return comma.is(",") && comma.glued() && digits.kind == Kind::Number && digits.glued();
  };
  return (previous.kind == Kind::Number && joins(found, next)) || joins(previous, found);
}

std::string describe(const Token& token, bool in_file) {
  constexpr std::size_t longest = 60;
  if (token.kind == Kind::End) return in_file ? "the end of the file" : "the end of the text";
  if (token.kind == Kind::LineEnd) return "the end of the line";
  if (token.kind == Kind::String) return token.text.size() > longest ? "a string" : std::string(token.text);
  if (token.text.size() > longest) return token.kind == Kind::Number ? "a long number" : "a long name";
  if (token.kind == Kind::Quoted) return std::string(token.text);
  const auto byte = static_cast<unsigned char>(token.text.front());
  if (token.kind == Kind::Stray && token.text.size() == 1) return fmt::format("the byte 0x{:02X}", byte);
  return fmt::format("`{}`", token.text);
}

/// A token that is wrong wherever it stands.
std::optional<Mistake> mistake_in(const Token& token) {
  switch (token.kind) {
  case Kind::UnclosedString: return Mistake{"this string is never closed", "add a `\"` on the same line"};
  case Kind::UnclosedName: return Mistake{"this quoted name is never closed", "add a backtick on the same line"};
  case Kind::UnclosedComment: return Mistake{"this comment is never closed", "add `*/`"};
  case Kind::WronglyQuoted:
    return Mistake{fmt::format("expected a straight double quote, found a {} one",
                               token.text.front() == '\'' ? "single" : "typographic"),
                   "put a string between `\"` and `\"`"};
  default: return std::nullopt;
  }
}

} // namespace

void Cursor::error(Location where, std::string message, std::string mend) {
  if (!failed_ && !guessing_) diagnostics_.error("syntax", where, std::move(message)).suggest(std::move(mend));
}

void Cursor::fail(Location where, std::string message, std::string mend) {
  error(where, std::move(message), std::move(mend));
  failed_ = true;
}

void Cursor::expected(std::string_view what, std::string mend) {
  if (failed_) return;
  Token found = peek();
  if (found.kind == Kind::End) found.start = found.end = found.before;
  if (std::optional<Mistake> mistake = mistake_in(found)) {
    fail(place(found), std::move(mistake->message), std::move(mistake->mend));
    return;
  }
  if (brace_is_missing_here())
    mend = "add `{` before it: this line has a `}` that closes nothing";
  else if (const std::string_view better = mend_for_sign(found.text); !better.empty())
    mend = better;
  else if (is_decimal_comma(previous_, found, next()))
    mend = "for a fraction, write `.` in place of `,`";
  else if (found.is("then") && !in_sentence_)
    mend = "leave out `then`: an action is `if c { ... }`, and a transition is `A -> B if c`";
  else if (found.kind == Kind::Stray)
    mend = "remove it";
  else if (found.starts_line && found.start.offset == statement_.first.start.offset && found.before.offset > 0 &&
           !is_among(found.text, {"in", "for", "sends", "receives"}) && (is_joint(found) || found.is("within")))
    mend = "a line goes on after an operator or inside `( )`, so break the line before at such a place";
  fail(place(found), fmt::format("expected {}, found {}", what, describe(found, file_ != nullptr)), std::move(mend));
}

void Cursor::repeated(const Keyword& keyword) {
  error(keyword.where, fmt::format("expected only one `{}` here, found a second", keyword.word), "keep one of them");
}

void Cursor::report_unclosed(Location opening, std::string_view bracket) {
  const char closer = bracket == "(" ? ')' : bracket == "[" ? ']' : '}';
  const std::string where = current_.kind == Kind::End ? "at the end"
                            : current_.starts_line     ? fmt::format("before line {}", current_.start.line)
                                                       : "before " + describe(current_, true);
  error(opening, fmt::format("this `{}` is never closed", bracket), fmt::format("add `{}` {}", closer, where));
}

} // namespace archec::syntax
