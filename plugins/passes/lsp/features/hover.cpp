#include "features/hover.hpp"

#include "base/words.hpp"
#include "features/kinds.hpp"
#include "features/layout.hpp"
#include "project/passes.hpp"

#include <fmt/core.h>

namespace archec::lsp {
namespace {

using Kind = Declaration::Kind;

/// The name of a top-level element starts with its file's prefix.
bool is_element(const auto& element, const Declaration& declaration) {
  return element.where == declaration.where && element.name.ends_with(declaration.name);
}

/// A message that takes another's layout has the same fields, and so the one that was named is told by the `owner`.
void add_wire(const sys::System& system, const Declaration& declaration, const Declaration* owner, Page& page) {
  for (const sys::MessageId id : system.messages.ids()) {
    const sys::Message& message = system.messages[id];
    if (owner == nullptr || !is_element(message, *owner)) continue;
    if (declaration.kind == Kind::Message) return add_layout(system, id, page);
    for (const sys::Field& field : message.fields)
      if (is_element(field, declaration)) return add_layout(system, id, field, page);
  }
}

/// The message that a field is of: the one that is written before it, or else its own.
const Declaration* message_of(const Mentions& mentions, const Mention& field) {
  if (&field != mentions.all().data() && !field.declares) {
    const Mention& before = *std::prev(&field);
    if (before.declaration->kind == Kind::Message && before.where.line() == field.where.line() &&
        before.where.column() + before.where.length() + 1 == field.where.column())
      return before.declaration;
  }
  return field.declaration->owner;
}

void add_label(const sys::System& system, const Declaration& declaration, Page& page) {
  const auto add_from = [&](const sys::Type& type) {
    for (const sys::Label& label : type.labels)
      if (label.name == declaration.name) page.add_text("Its value is " + to_text(label.value));
  };
  for (const sys::Type& type : system.types)
    if (type.kind == sys::Type::Kind::Enum && is_element(type, *declaration.owner)) return add_from(type);
  for (const sys::Message& message : system.messages)
    for (const sys::Field& field : message.fields)
      if (is_element(field, *declaration.owner)) return add_from(system.types[field.type]);
}

/// With those of its type and its interfaces, which its own line does not show.
void add_port(const sys::System& system, const Declaration& declaration, Page& page) {
  const auto names_of = [&](const std::vector<sys::MessageId>& messages) {
    std::vector<std::string> names(messages.size());
    std::ranges::transform(messages, names.begin(), [&](sys::MessageId id) { return system.messages[id].name; });
    return listed(names);
  };
  for (const sys::Component& component : system.components) {
    const sys::PortId id = component.ports.find(declaration.name);
    if (!id || !is_element(component.ports[id], declaration)) continue;
    const sys::Port& port = component.ports[id];
    if (port.input && !port.receives.empty()) page.add_text("It receives " + names_of(port.receives));
    if (port.output && !port.sends.empty()) page.add_text("It sends " + names_of(port.sends));
    return;
  }
}

/// The first system that the requirement applies to, or else the first that has it.
std::pair<const sys::System*, const sys::Check*> check_of(const elaborate::Index& index,
                                                          const Declaration& declaration) {
  std::pair<const sys::System*, const sys::Check*> found;
  for (const sys::System* system : index.systems())
    for (const sys::Check& check : system->checks)
      if (check.where == declaration.where && check.id.ends_with(declaration.name) &&
          (found.second == nullptr || (!found.second->skipped.empty() && check.skipped.empty())))
        found = {system, &check};
  return found;
}

void add_explanation(const Findings& findings, const sys::Check& check, Page& page) {
  const auto result = std::ranges::find(findings.results(), check.id, &Result::id);
  if (result == findings.results().end()) {
    const auto diagnostics = findings.diagnostics();
    return page.add_text("Its meaning is not known" + (diagnostics.empty() ? "" : ": " + diagnostics.back().message()));
  }
  const bool is_checked = check.skipped.empty() && !check.properties.empty();
  page.add_text((is_checked ? "It means: " : "It is not checked: ") + result->message());
  page.add_lines({result->details().begin(), result->details().end()});
}

void add_meaning(Project& project, Analysis& analysis, const Declaration& declaration, Page& page) {
  const auto [system, check] = check_of(analysis.index(), declaration);
  if (check == nullptr) return;
  if (!has_type(declaration.where.file(), ".arche")) page.add_text(check->title);
  if (const sys::RequirementId id = system->requirements.find(check->id)) page.add_text(system->requirements[id].text);
  const Listing* verify = find_pass(project.step().plugins, "verify");
  if (verify == nullptr) return page.add_text("Its meaning is not shown, since this archec lacks the pass `verify`");
  if (analysis.first_error()) return page.add_text("Its meaning is not shown while the model has errors");

  Options options = project.step().plugins.defaults_of(*verify);
  options.add("meaning", {.text = "true"});
  options.add("ids", {.text = check->id});
  if (analysis.index().systems().size() == 1) return add_explanation(analysis.run(*verify, options), *check, page);
  ModelRequest request = analysis.request();
  request.system = system->name;
  Analysis of_one(project.step(), request, project.documents().texts());
  page.add_text("In the system " + system->name + ":");
  add_explanation(of_one.run(*verify, options), *check, page);
}

void add_heading(const Declaration& declaration, Page& page) {
  std::string title = fmt::format("{} {}", look_of(declaration.kind).word, full_name(declaration));
  if (!declaration.type.empty()) title += ": " + declaration.type;
  if (!declaration.value.empty()) title += " = " + declaration.value;
  // For these, the title and the layout say more than their lines do.
  const bool says_more = declaration.kind != Kind::Field && declaration.kind != Kind::Message &&
                         declaration.kind != Kind::Local && declaration.kind != Kind::Label;
  const std::string line = says_more && has_type(declaration.where.file(), ".arche") ? heading_of(declaration) : "";
  if (line != title && !line.starts_with(title + " ") && !line.starts_with(title + ":")) page.add_lines({title});
  page.add_arche(line);
  page.add_text(std::string(declaration.doc));
}

} // namespace

std::optional<Hover> hover_at(const Caret& caret) {
  Analysis& analysis = caret.project.analysis_of(caret.document);
  const std::span<const Mention> here = analysis.mentions().at(caret.in(analysis));
  if (here.empty()) return std::nullopt;
  const Declaration& declaration = *here[0].declaration;
  Hover hover{Locator(caret.project.documents()).place_of(here[0].where).span, {}};
  add_heading(declaration, hover.page);
  if (analysis.index().systems().empty()) return hover;

  const sys::System& system = *analysis.index().systems().front();
  switch (declaration.kind) {
  case Kind::Message: add_wire(system, declaration, &declaration, hover.page); break;
  case Kind::Field: add_wire(system, declaration, message_of(analysis.mentions(), here[0]), hover.page); break;
  case Kind::Label: add_label(system, declaration, hover.page); break;
  case Kind::Port: add_port(system, declaration, hover.page); break;
  case Kind::Requirement:
  case Kind::Chain: add_meaning(caret.project, analysis, declaration, hover.page); break;
  default: break;
  }
  return hover;
}

} // namespace archec::lsp
