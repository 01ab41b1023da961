#include "features/problems.hpp"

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

/// An open file shows what its own model finds. One that is not open shows what any model finds, once.
void add_model(Analysis& analysis, const std::vector<const Document*>& own, const Documents& documents,
               Reports& reports) {
  Locator locator(documents);
  const Reports before = reports;
  for (const Diagnostic& found : analysis.checked()) {
    const std::optional<Place> place =
        is_in_file(found.where()) ? std::optional(locator.place_of(found.where())) : std::nullopt;
    const Problem problem = problem_of(found, place ? place->span : Span(), locator);
    for (const Document* document : own)
      if (!place || document->identity == locator.identity_of(found.where()))
        reports[document->uri].problems.push_back(problem);
    if (!place || documents.find(place->uri) != nullptr) continue;
    const auto earlier = before.find(place->uri);
    if (earlier == before.end() || std::ranges::count(earlier->second.problems, problem) == 0)
      reports[place->uri].problems.push_back(problem);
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
  std::map<Path, std::vector<const Document*>> models;
  for (const auto& [uri, document] : project.documents().all()) {
    reports[uri].version = document.version;
    models[project.model_of(document)].push_back(&document);
  }
  for (const auto& [model, documents] : models) {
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
