#include "project/imports.hpp"

#include "base/source.hpp"
#include "base/unusable.hpp"
#include "base/whole_file.hpp"
#include "syntax/lexer.hpp"
#include "syntax/read.hpp"

namespace archec::lsp {
namespace {

using syntax::Token;

std::vector<std::string> imports_in(std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  const std::size_t last = text.rfind("import");
  const syntax::Lexer lexer(text, false);
  std::vector<std::string> paths;
  for (Token token = lexer.scan({}); last != std::string_view::npos && token.start.offset <= last;) {
    const Token next = lexer.scan(token.end);
    Diagnostics unreported;
    if (token.is("import") && next.kind == Token::Kind::String)
      paths.push_back(syntax::read_expression(next.text, {}, unreported).text);
    token = next;
  }
  return paths;
}

std::string text_on_disk(const Path& path) {
  std::error_code error;
  try {
    return std::filesystem::is_regular_file(path, error) ? read_own_file(path) : "";
  } catch (const Unusable&) {
    return {}; // A model that needs the file says why it cannot be read.
  }
}

} // namespace

const Imports::File& Imports::read(const Path& identity, const Path& path) {
  File& file = files_.try_emplace(identity, File{path}).first->second;
  if (!has_type(identity, ".arche")) return file;
  std::string state = documents_.state_of(identity);
  if (file.state == state) return file;
  file.state = std::move(state);
  file.imports.clear();
  const Document* open = documents_.of_file(identity);
  std::error_code error;
  const Path folder = (std::filesystem::is_symlink(path, error) ? identity : path).parent_path();
  for (const std::string& import : open != nullptr ? imports_in(open->text) : imports_in(text_on_disk(identity)))
    file.imports.emplace(identity_of(folder / import), (folder / import).lexically_normal());
  return file;
}

std::set<Path> Imports::follow(const Path& path) {
  std::set<Path> reached;
  for (std::map<Path, Path> waiting{{identity_of(path), path}}; !waiting.empty();) {
    const auto next = waiting.extract(waiting.begin());
    if (!reached.insert(next.key()).second) continue;
    const File& file = read(next.key(), next.mapped());
    waiting.insert(file.imports.begin(), file.imports.end());
  }
  return reached;
}

std::set<Path> Imports::leading_to(const Path& identity) const {
  std::set<Path> found{identity};
  for (std::vector<Path> waiting{identity}; !waiting.empty();) {
    const Path imported = std::move(waiting.back());
    waiting.pop_back();
    for (const auto& [importer, file] : files_)
      if (file.imports.contains(imported) && found.insert(importer).second) waiting.push_back(importer);
  }
  return found;
}

void Imports::refresh() {
  for (const auto& [identity, file] : files_) read(identity, file.path);
}

} // namespace archec::lsp
