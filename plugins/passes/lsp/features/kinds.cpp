#include "features/kinds.hpp"

#include "project/uri.hpp"
#include "syntax/lexer.hpp"

namespace archec::lsp {
namespace {

using Kind = Declaration::Kind;
using syntax::Token;

/// The statement of the line that has that column, without its block or a comment. `commas` part statements too.
std::string_view statement_in(std::string_view line, std::uint32_t column, bool commas) {
  const syntax::Lexer lexer(line, false);
  std::size_t start = 0;
  std::size_t end = 0;
  for (Token token = lexer.scan({}); token.kind != Token::Kind::End; token = lexer.scan(token.end)) {
    const bool parts = token.is("{") || token.is("}") || token.is(";") || (commas && token.is(","));
    if (parts && token.start.column > column) break;
    if (parts) start = token.end.offset;
    end = token.end.offset;
  }
  return line.substr(start, end - start);
}

} // namespace

Look look_of(Kind kind) {
  switch (kind) {
  case Kind::Constant: return {"constant", 14, 21};
  case Kind::Enum: return {"enum", 10, 13};
  case Kind::Alias: return {"type", 26, 25};
  case Kind::Struct: return {"struct", 23, 22};
  case Kind::Label: return {"value", 22, 20};
  case Kind::Member: return {"member", 8, 5};
  case Kind::Message: return {"message", 23, 22};
  case Kind::Field: return {"field", 8, 5};
  case Kind::Function: return {"function", 12, 3};
  case Kind::Definition: return {"definition", 14, 21};
  case Kind::Interface: return {"interface", 11, 8};
  case Kind::PortType: return {"port type", 11, 8};
  case Kind::Component: return {"component", 5, 7};
  case Kind::System: return {"system", 2, 9};
  case Kind::Parameter: return {"parameter", 14, 21};
  case Kind::Variable: return {"variable", 13, 6};
  case Kind::Local: return {"local", 13, 6};
  case Kind::Port: return {"port", 7, 10};
  case Kind::Event: return {"event", 24, 23};
  case Kind::Task: return {"task", 6, 2};
  case Kind::State: return {"state", 22, 20};
  case Kind::Region: return {"region", 3, 9};
  case Kind::Part: return {"part", 19, 6};
  case Kind::Action: return {"internal action", 24, 23};
  case Kind::Extension: return {"extension", 23, 22};
  case Kind::Prefix: return {"prefix", 3, 9};
  case Kind::Bus: return {"bus", 3, 9};
  case Kind::Binary: return {"binary", 4, 9};
  case Kind::Thread: return {"thread", 6, 2};
  case Kind::Requirement: return {"requirement", 20, 18};
  case Kind::Chain: return {"chain", 20, 18};
  case Kind::FailureMode: return {"failure mode", 24, 23};
  case Kind::Plan: return {"test plan", 4, 9};
  case Kind::Case: break;
  }
  return {"case", 6, 2};
}

std::string full_name(const Declaration& declaration) {
  if (declaration.owner == nullptr || declaration.kind == Kind::Requirement) return declaration.name;
  return full_name(*declaration.owner) + (declaration.kind == Kind::Case ? "/" : ".") + declaration.name;
}

std::string heading_of(const Declaration& declaration) {
  const Location where = declaration.where;
  std::string_view line = where.source_line();
  // Generated files may have everything on one line.
  if (constexpr std::size_t longest = 400; line.size() > longest) return {};
  if (has_type(where.file(), ".arche")) line = statement_in(line, where.column(), declaration.kind == Kind::Label);
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return std::string(line);
}

} // namespace archec::lsp
