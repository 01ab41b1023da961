// The metadata of the package `Archec`, and the names that elements have in Arche.
#include "exported/reader.hpp"

#include <fmt/core.h>

namespace archec::sysml {

bool ExportReader::is_marked(const Element& element, std::string_view metadata) {
  const Element* found = metadata_of(element, metadata);
  if (found != nullptr) ledger_.carry(*found);
  return found != nullptr;
}

std::vector<const Term*> ExportReader::settings(const Element& element, std::string_view metadata,
                                                std::string_view key) {
  std::vector<const Term*> items;
  if (!is_marked(element, metadata)) return items;
  for (const Element* entry : metadata_of(element, metadata)->children) {
    if (entry->name.text != key || !entry->value) continue;
    ledger_.carry(*entry);
    if (entry->value->kind != Term::Kind::List) return {&*entry->value};
    for (const Term& item : entry->value->operands) items.push_back(&item);
    break;
  }
  return items;
}

std::optional<Name> ExportReader::plain_setting(const Element& element, std::string_view metadata,
                                                std::string_view key) {
  const std::vector<const Term*> items = settings(element, metadata, key);
  if (items.empty()) return std::nullopt;
  if (items.size() > 1 || items[0]->kind != Term::Kind::Text)
    throw Unfit{fmt::format("`{}` takes one string", key), items[0]->span.where};
  return items[0]->name();
}

std::optional<Expr> ExportReader::setting(const Element& element, std::string_view metadata, std::string_view key) {
  const std::vector<const Term*> items = settings(element, metadata, key);
  if (items.size() > 1) throw Unfit{fmt::format("`{}` takes one value", key), items[1]->span.where};
  return items.empty() ? std::nullopt : std::optional(setting_value(*items[0]));
}

std::optional<bool> ExportReader::flag(const Element& element, std::string_view metadata, std::string_view key) {
  const std::optional<Expr> value = setting(element, metadata, key);
  if (value && value->op != Op::Bool) throw Unfit{fmt::format("`{}` is `true` or `false`", key), value->where};
  return value ? std::optional(value->value.is_true()) : std::nullopt;
}

Expr ExportReader::setting_value(const Term& value) {
  return value.kind == Term::Kind::Text ? embedded_.setting(value) : expression(value, document_.root());
}

Name ExportReader::own_name(const Element& element) {
  const bool has_id = element.is({"requirement", "verification"}) && !element.short_name.text.empty();
  Name name = has_id ? element.short_name : element.name;
  if (const std::optional<Name> own = plain_setting(element, "Named", "name")) {
    name.text = own->text;
  } else if (!element.redefined.empty()) {
    for (const Element* layer : names_.lineage(element))
      if (layer->name.text == element.name.text && metadata_of(*layer, "Named") != nullptr && !layer->is_definition())
        return {plain_setting(*layer, "Named", "name").value_or(name).text, name.where};
  }
  return name;
}

std::string ExportReader::prefix_of(const Element& element) {
  for (const Element* around = element.owner; around != nullptr; around = around->owner) {
    if (around->kind != "package") continue;
    const std::optional<Name> prefix = plain_setting(*around, "Source", "prefix");
    return prefix ? prefix->text + "." : "";
  }
  return "";
}

bool ExportReader::is_from_library(const Element* element) const {
  return element != nullptr && element->owner == archec_package(document_);
}

Name ExportReader::reference(const Term& path, const Element& scope) {
  const Element* meant = names_.resolve(path, scope);
  if (meant == nullptr) return path.name();
  const bool is_global = meant->owner->kind == "package" || meant->kind == "requirement";
  std::string prefix = is_global ? prefix_of(*meant) : "";
  if (prefix == (scope.kind == "package" && !scope.children.empty() ? prefix_of(*scope.children[0]) : prefix_of(scope)))
    prefix.clear();
  return {prefix + own_name(*meant).text, path.span.where};
}

Expr ExportReader::path(const Term& written, const Element& scope) {
  if (written.kind == Term::Kind::Index)
    return item_at(path(written.operands[0], scope), expression(written.operands[1], scope), written.span.where);
  if (!written.is_path()) throw Unfit{"a name is needed here", written.span.where};
  const Element* owner = written.operands.empty() ? nullptr : names_.resolve(written.operands[0], scope);
  const bool is_system = owner != nullptr && owner->is_usage({"part"}) && owner->owner->kind == "package";
  const bool is_machine = owner != nullptr && owner->role == "exhibit";
  const bool is_around = owner != nullptr && written.kind == Term::Kind::Qualified && owner->kind != "state";
  if (written.operands.empty() || is_system || is_machine || is_around) return named(reference(written, scope));
  return member(path(written.operands[0], scope), reference(written, scope));
}

} // namespace archec::sysml
