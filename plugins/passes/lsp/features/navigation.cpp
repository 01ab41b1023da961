#include "features/navigation.hpp"

#include <tuple>

namespace archec::lsp {
namespace {

template <class Item>
std::vector<Item> each_once(std::vector<Item> items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
  return items;
}

std::vector<Place> imported_at(const model::Model& model, Location at, Locator& locator) {
  for (const auto& [import, file] : model.imported) {
    const Location path = import->path.where;
    if (file != nullptr && path.file() == at.file() && path.line() == at.line() && path.column() <= at.column() &&
        at.column() <= path.column() + path.length())
      return {locator.place_of(file->where)};
  }
  return {};
}

/// Follows a name from model to model, which have only the places of their shared files in common.
class Search {
public:
  explicit Search(Project& project) : project_(project), locator_(project.documents()) {}

  std::vector<Occurrences> from(Analysis& analysis, const Mention& mention) {
    found_.push_back({&analysis, {}});
    written_.insert(key_of(mention));
    for (std::size_t known = 0; known < written_.size();) {
      known = written_.size();
      // NOLINTNEXTLINE(modernize-loop-convert): more are added on the way.
      for (std::size_t i = 0; i < found_.size(); ++i) look_in(i);
    }
    return std::move(found_);
  }

private:
  using Key = std::tuple<std::uint32_t, std::uint32_t, std::string>;

  Key key_of(const Mention& mention) {
    return {mention.where.line(), mention.where.column(), locator_.identity_of(mention.where)};
  }

  void look_in(std::size_t model) {
    const Mentions& mentions = found_[model].analysis->mentions();
    std::set<std::size_t> families;
    for (const Mention& mention : mentions.all())
      if (is_on_known_line(mention) && written_.contains(key_of(mention)))
        families.insert(mentions.family_of(*mention.declaration));
    found_[model].mentions.clear();
    for (const Mention& mention : mentions.all()) {
      if (!families.contains(mentions.family_of(*mention.declaration))) continue;
      found_[model].mentions.push_back(&mention);
      written_.insert(key_of(mention));
      add_models_with(locator_.identity_of(mention.where));
      if (mention.declaration->where.line() > 0) add_models_with(locator_.identity_of(mention.declaration->where));
    }
  }

  bool is_on_known_line(const Mention& mention) const {
    const auto next = written_.lower_bound({mention.where.line(), 0, {}});
    return next != written_.end() && std::get<0>(*next) == mention.where.line();
  }

  void add_models_with(const Path& file) {
    if (!files_.insert(file).second) return;
    for (const Path& model : project_.models_with(file)) {
      // A file that no Arche file imports is a part of the model that has led to it.
      if (!has_type(model, ".arche")) continue;
      Analysis* analysis = &project_.analysis_of(model, Systems::All);
      if (std::ranges::count(found_, analysis, &Occurrences::analysis) == 0) found_.push_back({analysis, {}});
    }
  }

  Project& project_;
  Locator locator_;
  std::set<Key> written_;
  std::set<Path> files_;
  std::vector<Occurrences> found_;
};

} // namespace

std::vector<Place> definitions_at(const Caret& caret) {
  Analysis& analysis = caret.project.analysis_of(caret.document);
  if (analysis.model() == nullptr) return {};
  Locator locator(caret.project.documents());
  std::vector<Place> places = imported_at(*analysis.model(), caret.in(analysis), locator);
  for (const Mention& mention : analysis.mentions().at(caret.in(analysis)))
    places.push_back(locator.place_of(mention.declaration->where));
  return each_once(std::move(places));
}

std::vector<Occurrences> occurrences_at(const Caret& caret) {
  Analysis& analysis = caret.project.analysis_of(caret.project.model_of(caret.document), Systems::All);
  const std::span<const Mention> here = analysis.mentions().at(caret.in(analysis));
  return here.empty() ? std::vector<Occurrences>() : Search(caret.project).from(analysis, here.front());
}

std::vector<Place> references_at(const Caret& caret, bool with_declarations) {
  Locator locator(caret.project.documents());
  std::vector<Place> places;
  for (const Occurrences& model : occurrences_at(caret))
    for (const Mention* mention : model.mentions)
      if (with_declarations || !mention->declares) places.push_back(locator.place_of(mention->where));
  return each_once(std::move(places));
}

std::vector<Span> highlights_at(const Caret& caret) {
  Analysis& analysis = caret.project.analysis_of(caret.document);
  const Mentions& mentions = analysis.mentions();
  const std::span<const Mention> here = mentions.at(caret.in(analysis));
  if (here.empty()) return {};
  Locator locator(caret.project.documents());
  std::vector<Span> spans;
  for (const Mention& mention : mentions.all())
    if (mentions.family_of(*mention.declaration) == mentions.family_of(*here[0].declaration) &&
        mention.where.file() == here[0].where.file())
      spans.push_back(locator.place_of(mention.where).span);
  return each_once(std::move(spans));
}

} // namespace archec::lsp
