#include "features/completion.hpp"

#include "extension/fault.hpp"
#include "extension/file_types.hpp"
#include "features/kinds.hpp"
#include "features/mending.hpp"
#include "project/spelling.hpp"
#include "syntax/cursor.hpp"
#include "syntax/print.hpp"

namespace archec::lsp {
namespace {

namespace fs = std::filesystem;

namespace icons {
constexpr int function = 3;
constexpr int value = 12;
constexpr int keyword = 14;
constexpr int file = 17;
constexpr int folder = 19;
} // namespace icons

/// What is left of a name after the steps that stand before the caret. A state's path may have left out its first.
std::optional<std::string> rest_of(const elaborate::Offer& offer, const std::string& steps) {
  if (offer.name.starts_with(steps)) return offer.name.substr(steps.size());
  const std::size_t inside = offer.what == "state" ? offer.name.find("." + steps) : std::string::npos;
  return inside != std::string::npos ? std::optional(offer.name.substr(inside + 1 + steps.size())) : std::nullopt;
}

/// Whether each step of `wheel[0].cmd` is a word.
bool needs_no_backticks(std::string_view path) {
  const std::size_t dot = path.find('.');
  const std::string_view step = path.substr(0, dot);
  return syntax::is_plain(step.substr(0, step.ends_with(']') ? step.find('[') : step.size())) &&
         (dot == std::string_view::npos || needs_no_backticks(path.substr(dot + 1)));
}

bool is_id(const std::string& what) {
  return syntax::is_among(
      what, {"requirement", "test plan or case", "failure mode", "checksum", "built-in check", "keyword"});
}

class Completer {
public:
  Completer(const Caret& caret, const Typing& typing, std::size_t offset)
      : caret_(caret), text_(caret.document.text), typing_(typing), offset_(offset), span_(span_from(typing.start)) {}

  std::vector<Completion> complete() && {
    if (typing_.import) {
      add_files(*typing_.import);
    } else if (!has_type(caret_.document.path, ".arche")) {
      add_names(with_sought_name(text_, typing_));
    } else {
      add_in_arche();
    }
    return std::move(found_);
  }

private:
  void add_in_arche() {
    constexpr int most_unfinished_lines = 3;
    std::optional<std::string> text(text_);
    for (int dropped = 0; text && dropped <= most_unfinished_lines; ++dropped) {
      const Mended whole = mended(*text, typing_);
      if (!whole.keywords.empty()) span_ = span_from(typing_.start - whole.begun);
      add_keywords(whole.keywords);
      if (found_.empty()) add_names(whole.text);
      if (!found_.empty()) return;
      text = without_line_above(*text, whole, typing_);
    }
  }

  /// To the caret, or in backticks to their end.
  Span span_from(std::size_t start) const {
    const Encoding encoding = caret_.project.documents().encoding();
    return {point_at(text_, start, encoding), point_at(text_, is_in_backticks() ? typing_.end : offset_, encoding)};
  }

  bool is_in_backticks() const { return typing_.start < offset_ && text_[typing_.start] == '`'; }

  void add(Completion completion) {
    if (labels_.insert(completion.label).second) found_.push_back(std::move(completion));
  }

  void add_declared(const Declaration& declaration) {
    const std::string& name = declaration.name;
    const bool is_bare = !is_in_backticks() && (typing_.in_plain_string || syntax::is_plain(name));
    add({name,
         look_of(declaration.kind).completion_icon,
         {span_, is_bare ? name : "`" + name + "`"},
         {},
         heading_of(declaration),
         std::string(declaration.doc)});
  }

  void add_keywords(const std::vector<std::string>& words) {
    for (const std::string& word : words) add({word, icons::keyword, {span_, word}});
  }

  /// A transition or an action may start with a name, so the parser does not ask for these.
  void add_starters(const elaborate::Offer& first) {
    if (first.what == "state")
      add_keywords({"state", "region", "entry", "exit", "pseudo", "history", "progress", "for", "satisfies"});
    else if (labels_.contains("min"))
      add_keywords({"let", "if", "for", "return", "assert", "while", "await"});
  }

  void add_names(std::string text) {
    Project& project = caret_.project;
    Texts texts = project.documents().texts();
    texts[caret_.document.identity] = std::move(text);
    const Analysis analysis(project.step(), project.request_for(project.model_of(caret_.document)), texts,
                            std::string(sought_name));
    const std::string& verb = analysis.index().sought_verb();
    const std::string_view wanted = verb.empty() ? "" : taken_by(verb);
    for (const elaborate::Offer& offer : analysis.index().offers())
      if (verb.empty() || offer.what == wanted) add_offer(analysis, offer);
    if (typing_.starts_statement && !found_.empty()) add_starters(analysis.index().offers().front());
    if (follows(" of") && !found_.empty()) add_wholes(analysis);
    // A fault is a failure mode, or the verb of a plugin.
    if (follows(" fault") || follows(" inject"))
      for (const Listing* fault : project.step().plugins.list("fault"))
        add({fault->name, icons::keyword, {span_, fault->name}, {}, fault->summary});
  }

  /// What a fault takes after its target, by how its plugin says that it is written: "field", "constant" or nothing.
  std::string_view taken_by(const std::string& verb) const {
    Catalogue& plugins = caret_.project.step().plugins;
    for (const Listing* fault : plugins.list(FaultInjector::kind)) {
      if (fault->name != verb) continue;
      const std::string_view form = plugins.consult<FaultInjector>(*fault).form();
      if (form.find("field") != std::string_view::npos) return "field";
      if (std::ranges::count(form, ' ') > 1) return "constant";
    }
    return {};
  }

  void add_offer(const Analysis& analysis, const elaborate::Offer& offer) {
    const std::string steps = offer.before.substr(0, offer.before.find_last_of("./") + 1);
    const std::optional<std::string> name = rest_of(offer, steps);
    if (!name) return;
    if (offer.what == "state" && has_later_step()) return add_outer_states(analysis, offer, *name, steps.empty());
    Completion completion = completion_of(analysis, offer, *name);
    // An id may have been typed as far as `REQ-`, and all of that is replaced.
    const std::string begun = offer.before.substr(steps.size());
    if (text_.substr(0, typing_.start).ends_with(begun))
      completion.edit.span.start.character -= width_of(begun, caret_.project.documents().encoding());
    add(std::move(completion));
  }

  /// In `Lamp.On`, the first step is a region or a state with others inside, and never the state that is meant.
  void add_outer_states(const Analysis& analysis, const elaborate::Offer& offer, const std::string& path,
                        bool is_first) {
    for (const Declaration* state : analysis.index().declared_at(offer.declared)) {
      for (const Declaration* outer = state->owner; outer != nullptr; outer = outer->owner) {
        const bool is_in_machine = outer->kind == Declaration::Kind::State || outer->kind == Declaration::Kind::Region;
        if (is_in_machine && (is_first || path.substr(0, path.find_first_of(".[")) == outer->name))
          add_declared(*outer);
      }
    }
  }

  /// A failure mode may be `of` a whole system or component.
  void add_wholes(const Analysis& analysis) {
    const SourceFile* file = analysis.file(caret_.document.identity);
    for (const Declaration& whole : analysis.index().declarations())
      if ((whole.kind == Declaration::Kind::System ||
           (whole.kind == Declaration::Kind::Component && !has_later_step())) &&
          file != nullptr && whole.where.file() == file->path())
        add_declared(whole);
  }

  bool has_later_step() const {
    const std::string_view rest = text_.substr(typing_.end);
    return rest.starts_with('[') || (rest.size() > 1 && rest[0] == '.' && is_in_word(rest[1]));
  }

  bool follows(std::string_view word) const {
    return text_.substr(0, text_.substr(0, typing_.start).find_last_not_of(" \t\"") + 1).ends_with(word);
  }

  Completion completion_of(const Analysis& analysis, const elaborate::Offer& offer, const std::string& name) const {
    const bool is_bare =
        !is_in_backticks() && (typing_.in_plain_string || is_id(offer.what) || needs_no_backticks(name));
    const int icon = offer.what == "keyword"    ? icons::keyword
                     : offer.what == "function" ? icons::function
                                                : icons::value;
    Completion completion{name, icon, {span_, is_bare ? name : "`" + name + "`"}};
    if (is_in_backticks()) completion.filter = completion.edit.text;
    for (const Declaration* declaration : analysis.index().declared_at(offer.declared)) {
      if (offer.name.find(declaration->name) == std::string::npos) continue;
      completion.icon = look_of(declaration->kind).completion_icon;
      completion.detail = heading_of(*declaration);
      completion.doc = declaration->doc;
      break;
    }
    return completion;
  }

  void add_files(const std::string& typed) {
    const std::size_t name = typed.rfind('/') + 1;
    span_ = span_from(offset_ - (typed.size() - name));
    std::error_code error;
    std::error_code ignored;
    const Path folder = caret_.document.path.parent_path() / typed.substr(0, name);
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
      const std::string file = entry->path().filename();
      if (file.starts_with('.') || entry->path() == caret_.document.path) continue;
      if (entry->is_directory(ignored))
        add({file + "/", icons::folder, {span_, file + "/"}});
      else if (has_frontend(file))
        add({file, icons::file, {span_, file}});
    }
    std::ranges::sort(found_, {}, &Completion::label);
  }

  bool has_frontend(const std::string& file) const {
    return std::ranges::any_of(caret_.project.step().plugins.list("frontend"),
                               [&](const Listing* frontend) { return is_for_file(*frontend, file); });
  }

  const Caret& caret_;
  std::string_view text_;
  Typing typing_;
  std::size_t offset_;
  Span span_;
  std::set<std::string> labels_;
  std::vector<Completion> found_;
};

} // namespace

std::vector<Completion> completions_at(const Caret& caret) {
  const std::size_t offset = offset_of(caret.document.text, caret.point, caret.project.documents().encoding());
  const std::optional<Typing> typing = typing_at(caret.document.text, offset);
  return typing ? Completer(caret, *typing, offset).complete() : std::vector<Completion>();
}

} // namespace archec::lsp
