#include "names/scope.hpp"

#include "text/spelling.hpp"

namespace archec::sysml {
namespace {

using namespace model;

/// What no part of the model uses may be circular in a foreign file.
constexpr int most_levels = 100;

} // namespace

std::string Scope::name(const Name& declared) const { return spell_name(all.directory.given(&declared)); }

std::string Scope::library(const std::string& name) const {
  return (all.directory.uses(name) > 0 || is_taken(name) ? "Archec::" : "") + spell_name(name);
}

std::string Scope::reference(const Name& declared, const Package& owner) const {
  const std::string& given = all.directory.given(&declared);
  const bool is_around = &owner == &package || &owner == &all.directory.packages[0];
  const bool is_plain = is_around && all.directory.uses(given) == 1 && !is_taken(given);
  return (is_plain ? "" : spell_name(owner.name) + "::") + spell_name(given);
}

std::string Scope::reference(const Declared<Requirement>& requirement) const {
  std::string text;
  for (const Name* id : all.directory.path_to(*requirement.declaration))
    text += text.empty() ? reference(*id, *requirement.package) : "." + name(*id);
  return text;
}

std::string Scope::path(const std::vector<StateTree::Id>& way) const {
  MemberPath names;
  for (const StateTree::Id step : way) names.steps.push_back(&members->states[step].first->name);
  return path(names);
}

std::string Scope::path(const MemberPath& way) const {
  std::string text;
  for (const Name* step : way.steps) text += (text.empty() ? "" : ".") + name(*step);
  return text;
}

std::string Scope::unknown(const Name& written) { return spell_name(written.text); }

bool Scope::is_taken(const std::string& name) const { return taken != nullptr && taken->has(name); }

Declared<std::vector<Field>> fields_of(const Directory& directory, Declared<Message> message) {
  for (int level = 0; message && message->same_as && level < most_levels; ++level)
    message = directory.messages.find(*message.package, message->same_as->text);
  return {message ? &message->fields : nullptr, message.package};
}

const Field* field_named(const Declared<std::vector<Field>>& fields, const std::string& name) {
  if (!fields) return nullptr;
  const auto found =
      std::ranges::find_if(*fields.declaration, [&](const Field& each) { return each.name.text == name; });
  return found == fields->end() ? nullptr : &*found;
}

Declared<TypeRef> underlying(const Directory& directory, Declared<TypeRef> type) {
  for (int level = 0; type && level < most_levels; ++level) {
    const Declared<TypeAlias> alias = directory.aliases.find(*type.package, type->name.text);
    if (!alias) return type;
    type = {&alias->type, alias.package};
    if (!type->lengths.empty()) return type;
  }
  return {};
}

} // namespace archec::sysml
