#include "project/project.hpp"

#include "base/text.hpp"

namespace archec::lsp {
namespace {

namespace fs = std::filesystem;

constexpr const char* usual_model = "main.arche";
/// Of the folders' entries, so that a home folder for a workspace does not hold up typing.
constexpr std::size_t most_entries_at_once = 10'000;

/// The Arche files in the folders, the nearest first. Hidden folders and links to folders are passed over.
std::vector<Path> models_under(std::deque<Path> folders, std::size_t most_entries, bool deep) {
  std::vector<Path> found;
  for (std::size_t entries = 0; !folders.empty(); folders.pop_front()) {
    std::error_code error;
    std::error_code ignored;
    for (fs::directory_iterator entry(folders.front(), error), end; !error && entry != end; entry.increment(error)) {
      if (++entries > most_entries) return found;
      if (entry->path().filename().native().starts_with('.')) continue;
      if (has_type(entry->path(), ".arche"))
        found.push_back(entry->path());
      else if (deep && !entry->is_symlink(ignored) && entry->is_directory(ignored))
        folders.push_back(entry->path());
    }
  }
  return found;
}

} // namespace

Project::Project(Step& step)
    : step_(step),
      named_model_(
          fs::absolute(step.workspace.has_model() ? step.workspace.request().path : usual_model).lexically_normal()) {}

void Project::add_folder(const Path& folder) {
  if (!folder.empty()) folders_.insert(folder);
}

void Project::expect_changes_on_disk() {
  is_surveyed_ = false;
  // Other frontends may search for files, as for a ROS message's types, and do not tell which they have missed.
  std::erase_if(analyses_, [](const auto& entry) {
    return !std::ranges::all_of(entry.second.states, [](const auto& file) { return has_type(file.first, ".arche"); });
  });
}

void Project::survey(std::size_t most_entries) {
  imports_.refresh();
  std::set<Path> near;
  for (const auto& [uri, document] : documents_.all()) near.insert(document.path.parent_path());
  for (const Path& file : models_under({near.begin(), near.end()}, most_entries, false)) imports_.follow(file);
  for (const Path& file : models_under({folders_.begin(), folders_.end()}, most_entries, true)) imports_.follow(file);
  is_surveyed_ = true;
}

std::vector<Path> Project::usual_models(const Path& file) const {
  std::vector<Path> models;
  for (Path folder = file; folder.has_relative_path();) {
    folder = folder.parent_path();
    models.push_back(folder / usual_model);
  }
  models.push_back(named_model_);
  return models;
}

Path Project::model_of(const Document& document) {
  if (step_.workspace.has_model() && imports_.follow(named_model_).contains(document.identity)) return named_model_;
  for (const Path& model : usual_models(document.path))
    if (identity_of(model) != document.identity && imports_.follow(model).contains(document.identity)) return model;
  if (document.path.filename() == usual_model) return document.path;
  const std::vector<Path> models = models_with(document.identity);
  // A SysML file's imports, or a ROS message's, are known only to a model that has followed them.
  if (!has_type(document.path, ".arche") && identity_of(models.front()) == document.identity)
    for (const auto& [uri, other] : documents_.all())
      if (has_type(other.path, ".arche") && analysis_of(other).file(document.identity) != nullptr)
        return model_of(other);
  return models.front();
}

std::map<Path, std::vector<const Document*>> Project::open_models() {
  std::map<Path, std::vector<const Document*>> models;
  for (const auto& [uri, document] : documents_.all()) {
    const Path model = model_of(document);
    const bool is_stranger = !has_type(model, ".arche") && model != named_model_;
    if (!is_stranger || !passes_over_strangers_) models[model].push_back(&document);
  }
  return models;
}

std::vector<Path> Project::models_with(const Path& identity) {
  for (const auto& [uri, document] : documents_.all()) imports_.follow(document.path);
  if (!is_surveyed_) survey(most_entries_at_once);
  for (const Path& model : usual_models(identity)) imports_.follow(model);
  imports_.follow(identity);

  const std::set<Path> leading = imports_.leading_to(identity);
  std::vector<Path> candidates(leading.begin(), leading.end());
  std::ranges::stable_partition(candidates, [&](const Path& file) { return documents_.of_file(file) != nullptr; });
  std::ranges::stable_partition(candidates, [](const Path& file) { return file.filename() == usual_model; });
  std::vector<Path> models;
  std::set<Path> covered;
  for (const Path& candidate : candidates) {
    if (covered.contains(candidate)) continue;
    // A model starts at a file that nothing imports, unless that is in a circle with it.
    std::set<Path> reached = imports_.follow(imports_.path_of(candidate));
    if (!std::ranges::includes(reached, imports_.leading_to(candidate))) continue;
    models.push_back(imports_.path_of(candidate));
    covered.merge(reached);
  }
  if (models.empty()) models.push_back(imports_.path_of(identity));
  return models;
}

ModelRequest Project::request_for(const Path& model) const {
  ModelRequest request = identity_of(model) == identity_of(named_model_) ? step_.workspace.request() : ModelRequest();
  request.path = model;
  request.named_at = {};
  return request;
}

bool Project::is_current(const Kept& kept) const {
  return kept.analysis && std::ranges::all_of(kept.states, [&](const auto& file) {
           return documents_.state_of(file.first) == file.second;
         });
}

Analysis& Project::analysis_of(const Path& model, Systems systems) {
  ModelRequest request = request_for(model);
  if (systems == Systems::All) request.system.clear();
  Kept& kept = analyses_[{identity_of(model), request.system}];
  if (is_current(kept)) return *kept.analysis;
  kept = {};
  for (const Path& file : imports_.follow(model)) kept.states[file] = documents_.state_of(file);
  kept.analysis = std::make_unique<Analysis>(step_, request, documents_.texts());
  for (const auto& [file, source] : kept.analysis->files()) kept.states.try_emplace(file, documents_.state_of(file));
  return *kept.analysis;
}

void Project::tidy() {
  std::erase_if(analyses_, [&](const auto& entry) { return !is_current(entry.second); });
}

Location Caret::in(const Analysis& analysis) const {
  const SourceFile* file = analysis.file(document.identity);
  if (file == nullptr) return {};
  const std::string_view text = document.text;
  const std::size_t offset = offset_of(text, point, project.documents().encoding());
  std::string_view before = text.substr(0, offset).substr(start_of_line(text, offset));
  if (point.line == 0 && before.starts_with(byte_order_mark)) before.remove_prefix(byte_order_mark.size());
  return Location(*file, point.line + 1, count_characters(before) + 1);
}

} // namespace archec::lsp
