#include "features/rename.hpp"

#include "arche/write/writers.hpp"
#include "base/encoding.hpp"
#include "base/whole_file.hpp"
#include "features/kinds.hpp"
#include "features/navigation.hpp"
#include "features/rename_checks.hpp"
#include "syntax/print.hpp"

#include <fmt/core.h>

namespace archec::lsp {
namespace {

using Kind = Declaration::Kind;

bool is_in_spreadsheet(Location where) { return has_type(where.file(), ".csv") || has_type(where.file(), ".tsv"); }

/// Other formats name a thing in statements that archec does not read, and belong to other tools.
bool is_editable(Location where) { return has_type(where.file(), ".arche") || is_in_spreadsheet(where); }

/// An editor takes a file for UTF-8, and on saving it loses the characters that it has misread.
void require_utf8(const Path& file, const Document* open) {
  constexpr std::string_view misread = "\xEF\xBF\xBD";
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored)) return;
  const std::string bytes = read_own_file(file);
  const std::string name = file.filename();
  if (bytes.find('\0') != std::string::npos || from_utf8_or_windows_1252(bytes) != bytes)
    throw Refusal(fmt::format(
        "{} is not in UTF-8, so the editor could spoil its other characters; convert it to UTF-8 first", name));
  if (open != nullptr && open->text.find(misread) != std::string::npos && bytes.find(misread) == std::string::npos)
    throw Refusal(fmt::format("the editor has misread characters of {}; open it again, as UTF-8", name));
}

void require_renamable(const Mentions& mentions, const Mention& mention) {
  const Declaration& declaration = *mention.declaration;
  for (const Location where : {declaration.where, mention.where})
    if (!is_editable(where))
      throw Refusal(fmt::format("`{}` stands in {}, and archec renames only in Arche files and spreadsheets",
                                declaration.name, Path(where.file()).filename().string()));
  const Location inside = declaration.where.within(declaration.where.length() / 2, 0);
  if (std::ranges::count(mentions.at(inside), &declaration, &Mention::declaration) == 0)
    throw Refusal(fmt::format("the {} `{}` has its name without that being written, so it cannot be renamed",
                              look_of(declaration.kind).word, declaration.name));
}

bool has_id(Kind kind) { return kind >= Kind::Requirement; }

std::string spelling_at(const Mention& mention, const std::string& name) {
  if (mention.is_quoted || (mention.declares && is_in_spreadsheet(mention.where))) return name;
  if (has_id(mention.declaration->kind)) return arche::spell_id({name, {}});
  return syntax::is_plain(name) ? name : "`" + name + "`";
}

/// What is to stand in each place of each file.
class Changes {
public:
  explicit Changes(const Documents& documents) : documents_(documents), locator_(documents) {}

  void add(const Analysis& analysis, const Mention& mention, const std::string& name) {
    File& file = files_[locator_.identity_of(mention.where)];
    file.source = analysis.file(locator_.identity_of(mention.where));
    file.changes[{mention.where.line(), mention.where.column()}] = {mention.where, spelling_at(mention, name)};
  }

  /// The editor's texts, with the changes made.
  Texts texts() const {
    Texts texts = documents_.texts();
    for (const auto& [identity, file] : files_) {
      const std::string_view old = file.source->text();
      std::string& text = texts[identity] = "";
      std::size_t copied = 0;
      for (const auto& [order, change] : file.changes) {
        const std::string_view line = file.source->line(change.where.line());
        const auto offset_after = [&](std::uint32_t characters) {
          return static_cast<std::size_t>(first_units(line, characters, Encoding::Utf32).end() - old.begin());
        };
        text.append(old.substr(copied, offset_after(change.where.column() - 1) - copied)).append(change.text);
        copied = offset_after(change.where.column() - 1 + change.where.length());
      }
      text += old.substr(copied);
    }
    return texts;
  }

  std::map<std::string, std::vector<Edit>> edits() {
    std::map<std::string, std::vector<Edit>> edits;
    for (const auto& [identity, file] : files_) {
      require_utf8(identity, documents_.of_file(identity));
      for (const auto& [order, change] : file.changes) {
        const Place place = locator_.place_of(change.where);
        edits[place.uri].push_back({place.span, change.text});
      }
    }
    return edits;
  }

private:
  struct Change {
    Location where;
    std::string text;
  };
  struct File {
    const SourceFile* source = nullptr;
    std::map<std::pair<std::uint32_t, std::uint32_t>, Change> changes;
  };

  const Documents& documents_;
  Locator locator_;
  std::map<Path, File> files_;
};

} // namespace

Edit renamable_at(const Caret& caret) {
  Analysis& analysis = caret.project.analysis_of(caret.project.model_of(caret.document), Systems::All);
  require_no_errors(analysis);
  const std::span<const Mention> here = analysis.mentions().at(caret.in(analysis));
  if (here.empty()) throw Refusal("there is no name here that the model declares");
  for (const Mention& mention : here) require_renamable(analysis.mentions(), mention);
  return {Locator(caret.project.documents()).place_of(here[0].where).span, here[0].declaration->name};
}

std::map<std::string, std::vector<Edit>> rename_at(const Caret& caret, std::string name) {
  Project& project = caret.project;
  project.survey_all();
  const std::string old_name = renamable_at(caret).text;
  if (name.size() > 2 && name.starts_with('`') && name.ends_with('`')) name = name.substr(1, name.size() - 2);
  if (!arche::can_be_quoted(name) || name.starts_with(' ') || name.ends_with(' '))
    throw Refusal("a name cannot be empty, start or end with a space, or have a backtick or a line end");
  if (name == old_name) return {};

  const std::vector<Occurrences> models = occurrences_at(caret);
  Changes changes(project.documents());
  for (const auto& [analysis, mentions] : models) {
    require_no_errors(*analysis);
    require_all_resolved(*analysis, old_name);
    for (const Mention* mention : mentions) {
      require_renamable(analysis->mentions(), *mention);
      changes.add(*analysis, *mention, name);
    }
  }
  const Texts texts = changes.texts();
  for (const Occurrences& model : models) {
    Analysis renamed(project.step(), model.analysis->request(), texts);
    require_same_meaning(*model.analysis, renamed, name);
  }
  return changes.edits();
}

} // namespace archec::lsp
