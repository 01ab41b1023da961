#include "requirement.hpp"

#include "base/text.hpp"
#include "syntax/ears.hpp"
#include "syntax/read.hpp"
#include "syntax/sentence.hpp"

#include <fmt/core.h>

namespace archec::csv {
namespace {

/// The most that any of the usual spreadsheets holds in a cell.
constexpr std::uint32_t longest_cell = 50'000;

std::string on_one_line(const Cell& cell) {
  std::string text(trimmed(cell.text));
  std::ranges::replace(text, '\n', ' ');
  return text;
}

/// False, with an error, if the cell does not hold what someone typed.
bool check_cell(const Cell& cell, Diagnostics& diagnostics) {
  constexpr std::array failures{"#NAME?", "#REF!", "#VALUE!", "#N/A", "#ERROR!", "#DIV/0!"};
  if (std::ranges::count(failures, trimmed(cell.text)) > 0) {
    diagnostics
        .error("syntax", cell.where,
               fmt::format("the spreadsheet tried to calculate this cell, and saved `{}`", trimmed(cell.text)))
        .suggest("format the column as text, and type the cell again");
    return false;
  }
  if (count_characters(cell.text) <= longest_cell) return true;
  diagnostics.error("syntax", cell.where, fmt::format("this cell has more than {} characters", longest_cell))
      .suggest("is a closing quote missing?");
  return false;
}

std::optional<model::Sentence> require_sentence(const Cell& cell, Diagnostics& diagnostics) {
  syntax::Cursor in(cell.text, cell.where, diagnostics);
  std::optional<model::Sentence> sentence = syntax::parse_sentence(in);
  if (in.peek().kind != syntax::Token::Kind::End) in.expected("the end of the cell", "give each sentence its own row");
  return in.failed() ? std::nullopt : sentence;
}

void read_property(const Cell& cell, model::Requirement& requirement, Diagnostics& diagnostics) {
  if (!syntax::Cursor(cell.text, cell.where, diagnostics).statement_has("shall"))
    requirement.properties.push_back(syntax::read_expression(cell.text, cell.where, diagnostics));
  else if (std::optional<model::Sentence> sentence = require_sentence(cell, diagnostics))
    requirement.sentences.push_back(std::move(*sentence));
  else
    requirement.properties.push_back({.where = cell.where});
}

/// As it was before a spreadsheet's autocorrection.
std::string as_typed(std::string_view text) {
  static constexpr std::pair<std::string_view, std::string_view> signs[] = {
      {"“", "\""}, {"”", "\""}, {"„", "\""}, {"‘", "\""}, {"’", "\""}, {"«", "\""}, {"»", "\""},
      {"–", "-"},  {"—", "-"},  {"−", "-"},  {"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"…", ".."}};
  std::string typed;
  while (!text.empty()) {
    const auto* sign = std::ranges::find_if(signs, [&](const auto& pair) { return text.starts_with(pair.first); });
    const auto [written, meant] = sign != std::end(signs) ? *sign : std::pair(text.substr(0, 1), text.substr(0, 1));
    typed += meant;
    text.remove_prefix(written.size());
  }
  return typed;
}

void read_text(const Cell& cell, model::Requirement& requirement, Diagnostics& diagnostics) {
  requirement.text = {cell.text, cell.where};
  // A sentence must not turn into prose, which is not checked, because its quotes were curled.
  if (const std::string typed = as_typed(cell.text); typed != cell.text && syntax::read_sentence(typed, {}).sentence)
    require_sentence(cell, diagnostics);
}

} // namespace

bool could_be_judged(const Cell& cell) {
  if (cell.text.size() > longest_cell) return false;
  if (syntax::read_sentence(cell.text, {}).sentence) return true;
  // A name, a date and a ticket's number are expressions too.
  const auto has = [&](const char* sign) { return cell.text.find(sign) != std::string::npos; };
  if (std::ranges::none_of(std::array{"<", ">", "==", "!=", "..", "always ", "never ", " implies ", " leads to "}, has))
    return false;
  Diagnostics mistakes;
  syntax::read_expression(cell.text, cell.where, mistakes);
  return mistakes.errors() == 0;
}

model::Requirement read_requirement(const Row& row, const Columns& columns, Diagnostics& diagnostics) {
  const Cell& id = *row.filled(columns.id);
  check_cell(id, diagnostics);
  model::Requirement requirement{.id = {on_one_line(id), id.where}};
  if (const Cell* title = row.filled(columns.title)) requirement.title = on_one_line(*title);
  if (const Cell* text = row.filled(columns.text); text && check_cell(*text, diagnostics))
    read_text(*text, requirement, diagnostics);
  for (const std::size_t column : columns.properties)
    if (const Cell* property = row.filled(column); property && check_cell(*property, diagnostics))
      read_property(*property, requirement, diagnostics);
  return requirement;
}

} // namespace archec::csv
