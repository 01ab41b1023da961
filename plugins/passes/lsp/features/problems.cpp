#include "features/problems.hpp"

#include "base/whole_file.hpp"

namespace archec::lsp {
namespace {

bool is_in_file(Location where) { return Path(where.file()).is_absolute(); }

Problem problem_of(const Diagnostic& found, Span span, Locator& locator) {
  Problem problem{span, found.severity(), found.code(), found.message()};
  if (!found.mend().empty()) problem.message += "\n" + found.mend();
  for (const Note& note : found.notes()) {
    if (is_in_file(note.where()))
      problem.notes.emplace_back(locator.place_of(note.where()), note.message());
    else
      problem.message += "\n" + note.message();
  }
  return problem;
}

/// One file may be open under two names.
std::vector<std::string> uris_of(Location where, Locator& locator, const Documents& documents) {
  std::vector<std::string> uris;
  for (const auto& [uri, document] : documents.all())
    if (document.identity == locator.identity_of(where)) uris.push_back(uri);
  if (uris.empty()) uris.push_back(locator.place_of(where).uri);
  return uris;
}

/// A file shows what any model finds in it, once. What has no place goes to the model's `own` documents.
void add_model(Analysis& analysis, const std::vector<const Document*>& own, const Documents& documents,
               Reports& reports) {
  Locator locator(documents);
  const Reports before = reports;
  for (const Diagnostic& found : analysis.checked()) {
    if (!is_in_file(found.where())) {
      for (const Document* document : own) reports[document->uri].problems.push_back(problem_of(found, {}, locator));
      continue;
    }
    const Problem problem = problem_of(found, locator.place_of(found.where()).span, locator);
    for (const std::string& uri : uris_of(found.where(), locator, documents))
      if (!before.contains(uri) || std::ranges::count(before.at(uri).problems, problem) == 0)
        reports[uri].problems.push_back(problem);
  }
}

/// Some frontends read only what is on the disk, and not all of those keep it.
bool was_read(const Document& document, const Analysis& analysis) {
  const SourceFile* file = analysis.file(document.identity);
  if (file == nullptr) return false;
  const SourceFile typed({}, document.text);
  try {
    return file->text() == typed.text() || SourceFile({}, read_own_file(document.path)).text() == typed.text();
  } catch (const Unusable&) {
    return false;
  }
}

} // namespace

Reports reports_on(Project& project) {
  project.tidy();
  Reports reports;
  for (const auto& [uri, document] : project.documents().all()) reports[uri].version = document.version;
  for (const auto& [model, documents] : project.open_models()) {
    Analysis& analysis = project.analysis_of(model);
    add_model(analysis, documents, project.documents(), reports);
    for (const Document* document : documents)
      if (analysis.model() != nullptr && !was_read(*document, analysis))
        reports[document->uri].problems.push_back(
            {{},
             Severity::Warning,
             "text-not-read",
             "this text was not checked, since its model did not read it as it stands\nsave the file"});
  }
  return reports;
}

} // namespace archec::lsp
