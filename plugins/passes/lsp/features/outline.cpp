#include "features/outline.hpp"

#include "base/text.hpp"
#include "features/kinds.hpp"
#include "syntax/operators.hpp"

namespace archec::lsp {
namespace {

using Kind = Declaration::Kind;
using syntax::Token;

bool is_listed(const Declaration& declaration) {
  // A DBC file's words for values would outnumber all else.
  if (declaration.kind == Kind::Label && declaration.owner->kind != Kind::Enum) return false;
  return declaration.kind != Kind::Local && declaration.kind != Kind::Action &&
         declaration.name.find_first_not_of(" \t") != std::string::npos;
}

Heading heading_for(const Declaration& declaration, Locator& locator) {
  const Look look = look_of(declaration.kind);
  const Place place = locator.place_of(declaration.where);
  const std::string owner = declaration.owner != nullptr ? full_name(*declaration.owner) : "";
  return {declaration.name, std::string(look.word), owner, look.outline_icon, place, place.span};
}

/// The Model keeps only where a name is. How far its statement goes is found from the file's tokens.
class Outliner {
public:
  Outliner(const SourceFile& file, const Documents& documents) : file_(file), locator_(documents) {
    if (!has_type(file.path(), ".arche")) return;
    const syntax::Lexer lexer(file.text(), false);
    for (Token token = lexer.scan({}); token.kind != Token::Kind::End; token = lexer.scan(token.end))
      tokens_.push_back(token);
  }

  std::vector<Heading> headings_of(const std::vector<const Declaration*>& declarations) {
    std::vector<Heading> headings;
    for (const Declaration* declaration : declarations)
      if (is_listed(*declaration) && declaration->where.file() == file_.path())
        headings.push_back(tree_of(*declaration));
    std::ranges::stable_sort(headings, {}, [](const Heading& heading) { return heading.place.span.start; });
    return headings;
  }

private:
  using Position = std::vector<Token>::const_iterator;

  Heading tree_of(const Declaration& declaration) {
    Heading heading = heading_for(declaration, locator_);
    heading.children = headings_of(declaration.members);
    const auto cover = [&](const Span& span) {
      heading.whole = {std::min(heading.whole.start, span.start), std::max(heading.whole.end, span.end)};
    };
    cover(statement_of(declaration));
    for (const Heading& child : heading.children) cover(child.whole);
    return heading;
  }

  Span statement_of(const Declaration& declaration) {
    const Location where = declaration.where;
    const auto name = std::ranges::lower_bound(std::as_const(tokens_), std::pair(where.line(), where.column()), {},
                                               [](const Token& t) { return std::pair(t.start.line, t.start.column); });
    if (name == tokens_.end()) return locator_.place_of(Location(file_, where.line())).span;
    auto first = name;
    while (first != tokens_.begin() && !first->starts_line && std::prev(first)->kind == Token::Kind::Word) --first;
    return {point_of(first->start), point_of(last_of(name, declaration.kind)->end)};
  }

  Position last_of(Position name, Kind kind) const {
    const bool ends_at_comma = kind == Kind::Label || kind == Kind::Field || kind == Kind::Member;
    int depth = 0;
    for (auto last = name;; ++last) {
      const auto next = std::next(last);
      if (next == tokens_.end()) return last;
      const bool goes_on = !next->starts_line || next->is("{") || syntax::is_joint(*last);
      if (depth == 0 && (!goes_on || next->is(";") || next->is("}") || (ends_at_comma && next->is(",")))) return last;
      if (next->is("{") || next->is("(") || next->is("[")) ++depth;
      if (depth > 0 && (next->is("}") || next->is(")") || next->is("]"))) --depth;
    }
  }

  Point point_of(syntax::Position at) { return locator_.place_of(Location(file_, at.line, at.column)).span.start; }

  const SourceFile& file_;
  Locator locator_;
  std::vector<Token> tokens_;
};

bool has_letters(const std::string& name, std::string_view letters) {
  for (const char c : lower_case(name))
    if (letters.starts_with(c)) letters.remove_prefix(1);
  return letters.empty();
}

} // namespace

std::vector<Heading> outline_of(Project& project, const Document& document) {
  const Analysis& analysis = project.analysis_of(document);
  const SourceFile* file = analysis.file(document.identity);
  if (file == nullptr) return {};
  std::vector<const Declaration*> outermost;
  for (const Declaration& declaration : analysis.index().declarations())
    if (declaration.owner == nullptr) outermost.push_back(&declaration);
  return Outliner(*file, project.documents()).headings_of(outermost);
}

std::vector<Heading> headings_like(Project& project, const std::string& query) {
  const std::string letters = lower_case(query);
  Locator locator(project.documents());
  std::set<std::pair<Place, std::string>> seen;
  std::vector<Heading> headings;
  for (const auto& [model, documents] : project.open_models()) {
    for (const Declaration& declaration : project.analysis_of(model).index().declarations()) {
      if (!is_listed(declaration) || !has_letters(declaration.name, letters)) continue;
      if (Heading heading = heading_for(declaration, locator); seen.emplace(heading.place, heading.name).second)
        headings.push_back(std::move(heading));
    }
  }
  return headings;
}

} // namespace archec::lsp
