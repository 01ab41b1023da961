#include "features/rename_checks.hpp"

#include "arche/read/readers.hpp"
#include "features/typing.hpp"
#include "system/system.hpp"

#include <fmt/core.h>

namespace archec::lsp {
namespace {

using syntax::Token;

std::string line_of(Location where) {
  const std::string file = Path(where.file()).filename();
  return where.line() > 0 ? fmt::format("{}:{}", file, where.line()) : file;
}

std::string text_of(const Diagnostic& error) {
  return error.where().file().empty() ? error.message() : line_of(error.where()) + ": " + error.message();
}

/// Whether it is one of the language's own values or functions, or a fault's verb.
bool is_built_in(const Token& before, const Token& word, const Token& after) {
  return after.is("(") || before.is("fault") || before.is("inject") || before.is("checksum") ||
         syntax::is_among(word.text, {"index", "msg", "time", "state", "sec", "nanosec", "nsec", "duration", "string"});
}

/// Keywords are contextual, so only the parser can tell: another word in a keyword's place is a syntax error.
bool is_keyword(std::string_view text, const Token& word) {
  const std::size_t start = start_of_declaration(text, word.start.offset);
  std::string changed(text.substr(start, end_of_declaration(text, word.start.offset) - start));
  const auto errors_in = [](const std::string& declaration) {
    Diagnostics mistakes;
    arche::read_model_file(SourceFile({}, declaration), mistakes);
    return mistakes.errors();
  };
  const std::size_t errors = errors_in(changed);
  return errors_in(changed.replace(word.start.offset - start, word.text.size(), "Some_Other_Name")) > errors;
}

bool is_free_word(const elaborate::Index& index, Location where) {
  return std::ranges::any_of(index.free_words(), [&](const Location& free) {
    return free.line() == where.line() && free.file() == where.file() && free.column() <= where.column() &&
           where.column() < free.column() + free.length();
  });
}

/// The word in a string that elaboration has read names in, at a place where it has read none. Other strings are prose.
std::optional<Location> unresolved_in(const Mentions& mentions, const SourceFile& file, const Token& string,
                                      const std::string& word) {
  const syntax::Lexer lexer(string.text, true);
  const auto place_of = [&](const Token& token) {
    return Location(file, string.start.line, string.start.column + token.start.column - 1);
  };
  bool has_names = false;
  std::optional<Location> unresolved;
  Token before;
  for (Token token = lexer.scan({.offset = 1, .column = 2}); token.kind != Token::Kind::End;
       before = std::exchange(token, lexer.scan(token.end))) {
    const bool is_resolved = !mentions.at(place_of(token)).empty();
    has_names = has_names || is_resolved;
    if (token.is(word) && !is_resolved && !is_built_in(before, token, lexer.scan(token.end)))
      unresolved = place_of(token);
  }
  return has_names ? unresolved : std::nullopt;
}

std::optional<Location> unresolved_in(Analysis& analysis, const SourceFile& file, const std::string& word) {
  const syntax::Lexer lexer(file.text(), false);
  const std::string quoted = "`" + word + "`";
  Token before;
  for (Token token = lexer.scan({}); token.kind != Token::Kind::End;
       before = std::exchange(token, lexer.scan(token.end))) {
    if (token.kind == Token::Kind::String && token.text.find(word) != std::string_view::npos)
      if (const std::optional<Location> inside = unresolved_in(analysis.mentions(), file, token, word)) return inside;
    if (!token.is(word) && !token.is(quoted)) continue;
    const Location where(file, token.start.line, token.start.column + (token.is(quoted) ? 1 : 0));
    if (analysis.mentions().at(where).empty() && !is_free_word(analysis.index(), where) &&
        !is_built_in(before, token, lexer.scan(token.end)) && !is_keyword(file.text(), token))
      return where;
  }
  return std::nullopt;
}

/// The first name that one reading has and the other lacks, or takes for something else.
std::optional<Location> first_difference(const Mentions& before, const Mentions& after, const std::string& name) {
  const auto alike = [&](const Mention& a, const Mention& b) {
    const bool is_named_right = b.declaration->name == a.declaration->name || b.declaration->name == name;
    return is_named_right && a.where.line() == b.where.line() && a.declaration->number == b.declaration->number &&
           before.family_of(*a.declaration) == after.family_of(*b.declaration);
  };
  const auto [old, fresh] = std::ranges::mismatch(before.all(), after.all(), alike);
  if (old == before.all().end()) return fresh == after.all().end() ? std::nullopt : std::optional(fresh->where);
  const bool is_new =
      fresh != after.all().end() && fresh->where.file() == old->where.file() && fresh->where.line() < old->where.line();
  return is_new ? fresh->where : old->where;
}

/// A sentence may turn into prose, which is not checked, and that is no error.
std::optional<Location> first_difference(const sys::System& before, const sys::System& after) {
  const auto form_of = [](const sys::Check& check) {
    return std::tuple(check.properties.size(), check.skipped.empty(), check.not_checkable.empty(),
                      check.unchecked_text.empty());
  };
  const auto [old, fresh] = std::ranges::mismatch(before.checks, after.checks, {}, form_of, form_of);
  if (old != before.checks.end()) return old->where;
  return fresh != after.checks.end() ? std::optional(fresh->where) : std::nullopt;
}

} // namespace

void require_no_errors(Analysis& analysis) {
  if (const std::optional<Diagnostic> error = analysis.first_error())
    throw Refusal(fmt::format("{} has errors, which may hide uses of the name: {}",
                              analysis.request().path.filename().string(), text_of(*error)));
}

void require_all_resolved(Analysis& analysis, const std::string& word) {
  for (const auto& [identity, file] : analysis.files())
    if (const auto where = has_type(identity, ".arche") ? unresolved_in(analysis, *file, word) : std::nullopt)
      throw Refusal(
          fmt::format("`{}` also stands at {}, where it has no effect, so it is not known what it means there", word,
                      line_of(*where)));
}

void require_same_meaning(Analysis& before, Analysis& after, const std::string& name) {
  if (const std::optional<Diagnostic> error = after.first_error())
    throw Refusal(fmt::format("the name `{}` would be an error: {}", name, text_of(*error)));
  std::optional<Location> changed = first_difference(before.mentions(), after.mentions(), name);
  const auto& systems = before.index().systems();
  for (std::size_t i = 0; i < systems.size() && !changed; ++i)
    changed = first_difference(*systems[i], *after.index().systems().at(i));
  if (changed) throw Refusal(fmt::format("the name `{}` would change what {} means", name, line_of(*changed)));
}

} // namespace archec::lsp
