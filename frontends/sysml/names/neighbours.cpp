#include "names/neighbours.hpp"

#include "base/encoding.hpp"
#include "base/text.hpp"
#include "base/unusable.hpp"
#include "names/library.hpp"
#include "names/names.hpp"
#include "syntax/parser.hpp"

#include <fmt/core.h>

namespace archec::sysml {
namespace {

namespace fs = std::filesystem;
using Packages = std::map<std::string, std::set<fs::path>>;

std::string text_of(const fs::path& path, Location named_at) {
  return from_utf8_or_windows_1252(read_file(path, named_at));
}

void add_packages(const fs::path& path, Packages& packages) {
  const SourceFile source(path.string(), text_of(path, {}));
  Diagnostics told_if_used;
  const Document document = parse(source, told_if_used);
  for (const Element* element : document.root().children)
    for (const Name* name : {&element->name, &element->short_name})
      if (element->kind == "package") packages[name->text].insert(path);
}

Packages packages_beside(const fs::path& file) {
  Packages packages;
  std::error_code error;
  const fs::path folder = fs::is_symlink(file, error) ? fs::canonical(file, error).parent_path() : file.parent_path();
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;
    if (lower_case(entry->path().extension().string()) != ".sysml" || !entry->is_regular_file(ignored)) continue;
    try {
      add_packages(folder / entry->path().filename(), packages);
    } catch (const Unusable&) {
      continue; // If it held a package that is needed, that import is reported.
    }
  }
  return packages;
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
    if (!is_standard_package(name.text) && !packages.contains(name.text) && names_.look_up(name.text, scope) == nullptr)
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
  std::optional<Packages> beside;
  for (std::size_t known = 0; known < documents.size() && found.errors() == 0;) {
    known = documents.size();
    for (const auto& [name, where] : Wanted(documents).packages) {
      if (!beside) beside = packages_beside(file.path);
      const std::set<fs::path>& holders = (*beside)[name];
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
