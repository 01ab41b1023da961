// The models around the open files: which one a file belongs to, and the analysis of each as it stands.
#pragma once

#include "project/analysis.hpp"
#include "project/imports.hpp"

namespace archec::lsp {

/// `--system` leaves out what speaks of the other systems' parts, in which a name may be used too.
enum class Systems : std::uint8_t { Chosen, All };

class Project {
public:
  explicit Project(Step& step);

  Step& step() const { return step_; }
  Documents& documents() { return documents_; }
  const Documents& documents() const { return documents_; }

  void add_folder(const Path& folder);
  void remove_folder(const Path& folder) { folders_.erase(folder); }
  /// Files may have come or gone, so all that has searched folders does so again when that next matters.
  void expect_changes_on_disk();
  /// Searches them now, and to the end, however large they are.
  void survey_all() { survey(std::numeric_limits<std::size_t>::max()); }

  /// The first file of the model that the document is a part of. It may be the document's own.
  Path model_of(const Document& document);
  /// The open documents, by the first files of their models.
  std::map<Path, std::vector<const Document*>> open_models();
  /// From now on, a file of another format than Arche is no model just because it is open.
  void pass_over_strangers() { passes_over_strangers_ = true; }
  /// The first files of all the models that have the file.
  std::vector<Path> models_with(const Path& identity);
  /// With `--system` and `--define`, if those are meant for this model.
  ModelRequest request_for(const Path& model) const;

  /// Good until a document or a file changes.
  Analysis& analysis_of(const Path& model, Systems systems = Systems::Chosen);
  Analysis& analysis_of(const Document& document) { return analysis_of(model_of(document)); }
  /// Frees those that are out of date.
  void tidy();

private:
  struct Kept {
    std::unique_ptr<Analysis> analysis;
    std::map<Path, std::string> states; ///< Of the files that it has read or missed.
  };

  bool is_current(const Kept& kept) const;
  void survey(std::size_t most_entries);
  /// The `main.arche` of each folder around the file, the nearest first, and then the command's model.
  std::vector<Path> usual_models(const Path& file) const;

  Step& step_;
  Path named_model_;
  Documents documents_;
  Imports imports_{documents_};
  std::set<Path> folders_;
  bool is_surveyed_ = false;
  bool passes_over_strangers_ = false;
  std::map<std::pair<Path, std::string>, Kept> analyses_; ///< By model and chosen system.
};

/// Where the user is, for a request.
struct Caret {
  Project& project;
  const Document& document;
  Point point;

  /// The same place in that reading of the document; none if the analysis lacks it.
  Location in(const Analysis& analysis) const;
};

} // namespace archec::lsp
