// Names and lists, quoted wherever a reader would take them for something else.
#include "arche/write/writers.hpp"

#include "lower/refusal.hpp"
#include "syntax/cursor.hpp"

#include <fmt/ranges.h>

namespace archec::arche {
namespace {

using namespace model;

/// The words that start a statement or one of its clauses where a name may stand too.
bool starts_clause(std::string_view word) {
  return syntax::is_among(word, {"after",    "always",   "assert",  "at",       "await",      "const",    "contract",
                                 "do",       "else",     "end",     "entry",    "eventually", "every",    "exit",
                                 "final",    "for",      "history", "if",       "in",         "initial",  "let",
                                 "maybe",    "never",    "on",      "preempts", "progress",   "provides", "pseudo",
                                 "receives", "region",   "reply",   "request",  "requires",   "return",   "satisfies",
                                 "sends",    "sometime", "stale",   "state",    "var",        "while",    "within"});
}

std::string in_backticks(const std::string& name, Location where) {
  if (!can_be_quoted(name))
    throw lower::Refusal(where, "Arche cannot write a name that is empty, or has a backtick or a line end", "rename it",
                         "not-expressible");
  return "`" + name + "`";
}

bool is_id(std::string_view text) {
  const syntax::Lexer lexer(text, true);
  const syntax::Token first = lexer.scan({});
  return (first.kind == syntax::Token::Kind::Word || first.kind == syntax::Token::Kind::Number) &&
         lexer.as_id(first).text == text;
}

template <class Item, class Spell>
std::string with_commas(const std::vector<Item>& items, const Spell& spell) {
  std::vector<std::string> texts(items.size());
  std::ranges::transform(items, texts.begin(), spell);
  return fmt::to_string(fmt::join(texts, ", "));
}

} // namespace

bool can_be_quoted(std::string_view name) {
  return !name.empty() && name.find_first_of("`\r\n") == std::string_view::npos;
}

std::string spell_name(const Name& name) {
  return syntax::is_plain(name.text) ? name.text : in_backticks(name.text, name.where);
}

std::string spell_reference(const Name& name) {
  const std::size_t dot = name.text.find('.');
  if (dot == std::string::npos)
    return starts_clause(name.text) ? in_backticks(name.text, name.where) : spell_name(name);
  if (dot == 0 || name.text.ends_with('.')) return in_backticks(name.text, name.where);
  return spell_reference({name.text.substr(0, dot)}) + "." + spell_reference({name.text.substr(dot + 1)});
}

std::string spell_references(const std::vector<Name>& names) { return with_commas(names, spell_reference); }

std::string spell_id(const Name& id) {
  return is_id(id.text) && !starts_clause(id.text) ? id.text : in_backticks(id.text, id.where);
}

std::string spell_ids(const std::vector<Name>& ids) { return with_commas(ids, spell_id); }

std::string spell_leading(const Expr& expr) {
  const Expr* first = &expr;
  while (first->op == Op::Member || first->op == Op::Index || first->op == Op::Call) first = first->operands.data();
  std::string text = syntax::print(expr);
  if (first->op == Op::Name && starts_clause(first->text) && text.starts_with(first->text))
    text.replace(0, first->text.size(), in_backticks(first->text, first->where));
  return text;
}

std::string spell_values(const std::vector<Expr>& values) { return with_commas(values, syntax::print_value); }

std::string spell_heading(const Name& id, const std::string& title) {
  return spell_id(id) + (title.empty() ? "" : " " + syntax::print_string(title));
}

std::string spell_loop(const Loop& loop) {
  return fmt::format("for {} in {}", spell_name(loop.variable), syntax::print(loop.range));
}

} // namespace archec::arche
