#include "protocol/requests.hpp"

#include "features/completion.hpp"
#include "features/formatting.hpp"
#include "features/hover.hpp"
#include "features/navigation.hpp"
#include "features/outline.hpp"
#include "features/quick_fixes.hpp"
#include "features/rename.hpp"

namespace archec::lsp {

// The library finds these by their arguments' namespace. An outline has thousands of them, and its lists of pairs are
// slow. NOLINTBEGIN(misc-use-internal-linkage)
void to_json(Json& json, const Point& point) {
  json["line"] = point.line;
  json["character"] = point.character;
}

void to_json(Json& json, const Span& span) {
  json["start"] = span.start;
  json["end"] = span.end;
}

void to_json(Json& json, const Place& place) { json = {{"uri", place.uri}, {"range", place.span}}; }
void to_json(Json& json, const Edit& edit) { json = {{"range", edit.span}, {"newText", edit.text}}; }

void to_json(Json& json, const Heading& heading) {
  json["name"] = heading.name;
  json["detail"] = heading.detail;
  json["kind"] = heading.icon;
  json["range"] = heading.whole;
  json["selectionRange"] = heading.place.span;
  json["children"] = heading.children;
}
// NOLINTEND(misc-use-internal-linkage)

void to_json(Json& json, const Problem& problem) {
  // The protocol's own "hint" is all but hidden by editors, so a hint is sent as information.
  json = {{"range", problem.span},
          {"severity", 3 - static_cast<int>(problem.severity)},
          {"code", problem.code},
          {"source", "archec"},
          {"message", problem.message}};
  for (const auto& [place, message] : problem.notes)
    json["relatedInformation"].push_back({{"location", place}, {"message", message}});
}

namespace {

Point point_in(const Json& position) {
  const auto count = [&](const char* key) {
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>(position.at(key), 0, INT32_MAX));
  };
  return {count("line"), count("character")};
}

struct Request {
  const Json& parameters;
  Project& project;
  const Abilities& abilities;

  const Document& document() const { return project.documents().at(parameters.at("textDocument").at("uri")); }
  Caret caret() const { return {project, document(), point_in(parameters.at("position"))}; }
};

Json definition(const Request& request) { return definitions_at(request.caret()); }

Json references(const Request& request) {
  return references_at(request.caret(), optional_at(request.parameters, "/context/includeDeclaration") == true);
}

Json highlights(const Request& request) {
  Json all = Json::array();
  for (const Span& span : highlights_at(request.caret())) all.push_back({{"range", span}});
  return all;
}

Json hover(const Request& request) {
  const std::optional<Hover> found = hover_at(request.caret());
  if (!found) return {};
  const bool markdown = request.abilities.markdown;
  return {{"range", found->span},
          {"contents",
           {{"kind", markdown ? "markdown" : "plaintext"},
            {"value", markdown ? found->page.markdown() : found->page.plain_text()}}}};
}

Json completion(const Request& request) {
  Json items = Json::array();
  for (const Completion& found : completions_at(request.caret())) {
    Json item{{"label", found.label}, {"kind", found.icon}, {"textEdit", found.edit}};
    item["sortText"] = std::to_string(1'000'000 + items.size());
    if (!found.filter.empty()) item["filterText"] = found.filter;
    if (!found.detail.empty()) item["detail"] = found.detail;
    if (!found.doc.empty()) item["documentation"] = found.doc;
    items.push_back(std::move(item));
  }
  return {{"isIncomplete", false}, {"items", std::move(items)}};
}

Json prepare_rename(const Request& request) {
  const Edit name = renamable_at(request.caret());
  return {{"range", name.span}, {"placeholder", name.text}};
}

Json rename(const Request& request) {
  Json changes = Json::object();
  Json versioned = Json::array();
  for (const auto& [uri, edits] : rename_at(request.caret(), request.parameters.at("newName"))) {
    const Document* open = request.project.documents().find(uri);
    changes[uri] = edits;
    versioned.push_back({{"textDocument", {{"uri", uri}, {"version", open != nullptr ? Json(open->version) : Json()}}},
                         {"edits", edits}});
  }
  return request.abilities.versioned_edits ? Json{{"documentChanges", versioned}} : Json{{"changes", changes}};
}

Json quick_fixes(const Request& request) {
  const Document& document = request.document();
  Json all = Json::array();
  for (const QuickFix& fix : quick_fixes_in(request.project, document, span_in(request.parameters.at("range")))) {
    all.push_back({{"title", fix.title}, {"kind", "quickfix"}});
    all.back()["edit"]["changes"][document.uri].push_back(fix.edit);
  }
  return all;
}

void add_flat(const std::vector<Heading>& headings, Json& all) {
  for (const Heading& heading : headings) {
    all.push_back({{"name", heading.name}, {"kind", heading.icon}, {"location", heading.place}});
    if (!heading.owner.empty()) all.back()["containerName"] = heading.owner;
    add_flat(heading.children, all);
  }
}

Json flat(const std::vector<Heading>& headings) {
  Json all = Json::array();
  add_flat(headings, all);
  return all;
}

Json outline(const Request& request) {
  const std::vector<Heading> headings = outline_of(request.project, request.document());
  return request.abilities.nested_outline ? Json(headings) : flat(headings);
}

Json symbols(const Request& request) { return flat(headings_like(request.project, request.parameters.at("query"))); }

Json formatting(const Request& request) { return formatting_of(request.project.documents(), request.document()); }

} // namespace

Span span_in(const Json& range) { return {point_in(range.at("start")), point_in(range.at("end"))}; }

std::optional<Json> answer(const Call& request, Project& project, const Abilities& abilities) {
  static const std::map<std::string, Json (*)(const Request&)> methods{
      {"textDocument/definition", definition},
      {"textDocument/references", references},
      {"textDocument/documentHighlight", highlights},
      {"textDocument/hover", hover},
      {"textDocument/completion", completion},
      {"textDocument/prepareRename", prepare_rename},
      {"textDocument/rename", rename},
      {"textDocument/codeAction", quick_fixes},
      {"textDocument/documentSymbol", outline},
      {"textDocument/formatting", formatting},
      {"workspace/symbol", symbols},
  };
  const auto method = methods.find(request.method);
  if (method == methods.end()) return std::nullopt;
  return method->second({request.parameters, project, abilities});
}

Json offered_requests() {
  return {{"definitionProvider", true},
          {"referencesProvider", true},
          {"documentHighlightProvider", true},
          {"hoverProvider", true},
          {"completionProvider", {{"triggerCharacters", Json::array({"."})}}},
          {"renameProvider", {{"prepareProvider", true}}},
          {"codeActionProvider", true},
          {"documentSymbolProvider", true},
          {"documentFormattingProvider", true},
          {"workspaceSymbolProvider", true}};
}

} // namespace archec::lsp
