#include "names/neighbours.hpp"

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/unusable.hpp"
#include "base/whole_file.hpp"
#include "names/names.hpp"
#include "syntax/parser.hpp"

#include <fmt/core.h>

namespace archec::sysml {
namespace {

namespace fs = std::filesystem;

std::string text_of(const fs::path& path, Location named_at) {
  return from_utf8_or_windows_1252(read_file(path, named_at));
}

/// Most files do not even mention it, and so need no parsing.
bool mentions_package(std::string_view text, const std::string& name) {
  for (std::size_t at = text.find("package"); at != std::string_view::npos; at = text.find("package", at + 1)) {
    const std::string_view heading = text.substr(at, 1000);
    if (heading.substr(0, heading.find_first_of("{;")).find(name) != std::string_view::npos) return true;
  }
  return false;
}

bool has_package(const SourceFile& source, const std::string& name) {
  if (!mentions_package(source.text(), name)) return false;
  Diagnostics errors;
  const Document document = parse(source, errors);
  const auto is_it = [&](const Element* it) {
    return it->kind == "package" && (it->name.text == name || it->short_name.text == name);
  };
  // A file that cannot even be scanned is taken at its word, so that its error is reported.
  return document.root().children.empty() ? errors.errors() > 0 : std::ranges::any_of(document.root().children, is_it);
}

/// In the order of their names.
std::deque<SourceFile> files_beside(const fs::path& file) {
  std::set<fs::path> paths;
  std::error_code error;
  const fs::path folder = fs::is_symlink(file, error) ? fs::canonical(file, error).parent_path() : file.parent_path();
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
       entry.increment(error))
    if (std::error_code ignored;
        lower_case(entry->path().extension().string()) == ".sysml" && entry->is_regular_file(ignored))
      paths.insert(folder / entry->path().filename());
  std::deque<SourceFile> files;
  for (const fs::path& path : paths) {
    try {
      files.emplace_back(path.string(), text_of(path, {}));
    } catch (const Unusable&) {
      continue; // If it has a package that is needed, that import is reported.
    }
  }
  return files;
}

/// The names that should be packages and are not known yet, each at one of its places.
class Wanted {
public:
  explicit Wanted(const std::deque<Document>& documents) : names_(documents) {
    for (const Document& document : documents)
      for (const Element& element : document.elements) search(element);
  }
  std::map<std::string, Location> packages;

private:
  void search(const Element& element) {
    if (element.kind == "import" && element.referenced[0].kind == Term::Kind::Name)
      want(element.referenced[0], element);
    for (const auto* terms : {&element.types, &element.supersets, &element.redefined, &element.referenced})
      for (const Term& term : *terms) search(term, element);
    for (const auto* term : {&element.value, &element.source, &element.target, &element.guard, &element.via})
      if (*term) search(**term, element);
  }

  void search(const Term& term, const Element& scope) {
    if (term.kind == Term::Kind::Qualified && term.operands[0].kind == Term::Kind::Name) want(term.operands[0], scope);
    for (const Term& operand : term.operands) search(operand, scope);
  }

  void want(const Term& name, const Element& scope) {
    if (!packages.contains(name.text) && names_.look_up(name.text, scope) == nullptr)
      packages.emplace(name.text, name.span.where);
  }

  Names names_;
};

} // namespace

std::deque<Document> read_with_neighbours(const Importing& file, Diagnostics& found) {
  std::deque<Document> documents;
  std::set<fs::path> read;
  const auto add = [&](const fs::path& path, Location named_at) {
    if (read.insert(path.filename()).second)
      documents.push_back(parse(file.sources.add(path, text_of(path, named_at)), found));
  };
  add(file.path, file.named_at);
  std::optional<std::deque<SourceFile>> beside;
  for (std::size_t known = 0; known < documents.size() && found.errors() == 0;) {
    known = documents.size();
    for (const auto& [name, where] : Wanted(documents).packages) {
      if (!beside) beside = files_beside(file.path);
      std::set<fs::path> holders;
      for (const SourceFile& source : *beside)
        if (has_package(source, name)) holders.insert(source.path());
      if (holders.size() > 1)
        refuse(where,
               fmt::format("both {} and {} have a package `{}`", holders.begin()->filename().string(),
                           holders.rbegin()->filename().string(), name),
               "move one of them to another folder, or rename its package", "ambiguous-name");
      if (!holders.empty()) add(*holders.begin(), where);
    }
  }
  return documents;
}

} // namespace archec::sysml
