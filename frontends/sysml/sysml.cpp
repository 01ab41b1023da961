// The phases, in order: syntax, names, and one of two translations.
#include "exported/reader.hpp"
#include "names/neighbours.hpp"
#include "native/translation.hpp"
#include "syntax/tokens.hpp"

#include "arche/read/readers.hpp"

namespace archec::sysml {
namespace {

model::File read(const Importing& file, const std::deque<Document>& documents, Diagnostics& found) {
  if (archec_package(documents.front()) != nullptr) {
    Names names(documents);
    return ExportReader(documents.front(), names, found).read(file.packed);
  }
  for (const Document& neighbour : documents)
    if (const Element* package = archec_package(neighbour))
      refuse(package->name.where, "this file is an export of archec, and plain SysML cannot import from one",
             "import both files from an .arche file", "misplaced");
  return translate(documents, found);
}

class SysmlFrontend final : public FileFrontend {
public:
  model::File open(const Importing& file) const override {
    Diagnostics found;
    model::File made;
    std::deque<Document> documents;
    try {
      documents = read_with_neighbours(file, found);
      if (found.errors() == 0) made = read(file, documents, found);
    } catch (const Mistake& mistake) {
      found.add(mistake.diagnostic);
    } catch (const Unfit& unfit) {
      found.error("misplaced", unfit.where, "this cannot be read, since " + unfit.why);
    }
    for (const Diagnostic& diagnostic : found.all()) file.diagnostics.add(diagnostic);
    // Half a translation would only lead to errors about what is missing from it.
    if (found.errors() > 0) return {.where = found.all().front().where(), .unreadable = true};
    made.allowances = arche::read_allowances(*documents.front().root().file, file.diagnostics);
    return made;
  }
};

} // namespace
} // namespace archec::sysml

ARCHEC_PLUGIN(archec::sysml::SysmlFrontend)
