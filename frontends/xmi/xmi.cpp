// The phases, in order: reading, then data, requirements, blocks with their machines, and sequence diagrams.
#include "machines/conflicts.hpp"
#include "reading/reading.hpp"
#include "structure/data.hpp"

#include "base/whole_file.hpp"
#include "elaborate/elaborate.hpp"
#include "extension/frontend.hpp"

namespace archec::xmi {
namespace {

/// Packages are flattened, and references go by id. So these have done their work once the file is read.
void take_packaging(Translation& t) {
  for (const Element* package : t.document.of_kind({"Model", "Package"})) t.ledger.take(*package);
  for (const Element* use : t.document.of_kind({"PackageImport", "ElementImport", "ProfileApplication"}))
    t.ledger.take_whole(*use);
}

void translate(Translation& t) {
  for (const Element* dependency : t.document.of_kind({"Abstraction", "Dependency", "Realization", "Usage"}))
    for (const Element* client : dependency->all("client")) t.dependencies[client].push_back(dependency);
  take_packaging(t);
  add_data(t);
  add_requirements(t);
  add_blocks(t);
  add_interactions(t);
  add_other_satisfiers(t);
}

/// Whether names resolve and types fit is for elaboration to say. So each guard and action is first taken at its word,
/// and is kept as words in the next translation if it had an error.
model::File settle(const Document& document, Location where, Diagnostics& diagnostics) {
  for (Rejections rejected;;) {
    Translation t{document, rejected, {.where = where, .foreign = true}};
    translate(t);
    const model::Model trial{.units = {{.file = &t.file}}};
    Diagnostics found;
    const std::unique_ptr<sys::System> system = elaborate::elaborate(trial, "", {}, found);
    if (rejected.add(found)) continue;
    if (found.errors() == 0) {
      report_conflicts(t, *system);
      report_races(t, *system);
    }
    t.ledger.report(document, diagnostics);
    return std::move(t.file);
  }
}

class XmiFrontend final : public FileFrontend {
public:
  model::File open(const Importing& file) const override {
    std::string bytes = read_file(file.path, file.named_at);
    const Location whole(file.sources.add(file.path));
    try {
      return settle(read_document(texts_of(file.path, std::move(bytes), file.sources)), whole, file.diagnostics);
    } catch (const Refusal& refusal) {
      file.diagnostics.add(refusal.diagnostic());
      return {.where = whole, .unreadable = true};
    }
  }
};

} // namespace
} // namespace archec::xmi

ARCHEC_PLUGIN(archec::xmi::XmiFrontend)
