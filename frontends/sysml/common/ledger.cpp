#include "common/ledger.hpp"

#include <fmt/core.h>

namespace archec::sysml {
namespace {

Name name_of(const Element& element) {
  if (!element.name.text.empty()) return element.name;
  for (const std::vector<Term>* paths : {&element.referenced, &element.types})
    if (!paths->empty()) return {std::string(paths->front().span.text), element.name.where};
  return element.name;
}

} // namespace

std::string kind_of(const Element& element) {
  std::string kind(element.kind == "rep" ? "textual representation" : element.kind);
  for (const std::string_view mark : {"individual", "snapshot", "timeslice", "end"})
    if (kind.empty() && element.has(mark)) kind = mark;
  if (kind.empty()) kind = element.is_directed() ? "parameter" : "feature";
  if (element.is_definition()) return kind + " def";
  if (element.has("variant")) return "variant " + kind;
  return element.role.empty() ? kind : fmt::format("{} {}", element.role, kind);
}

void Ledger::carry_all(const Element& element) {
  carry(element);
  for (const Element* child : element.children)
    if (child->kind != "metadata") carry_all(*child);
}

void Ledger::skip(const std::string& kind, const Name& name, const std::string& why) {
  if (other_places_.emplace(kind, name.where.text()).second) others_.push_back({kind, name, why});
}

void Ledger::find_left_out(const Element& owner, bool is_reported, Elements& found) const {
  for (const Element* element : owner.children) {
    if (element->kind == "doc") continue; // Like a comment in any other language.
    const bool is_kept = is_carried(*element) || element->kind == "package";
    if (reasons_.contains(element) || (!is_kept && !is_reported)) found.push_back(element);
    find_left_out(*element, !is_kept, found);
  }
}

Elements Ledger::left_out(const Element& root) const {
  Elements found;
  find_left_out(root, false, found);
  return found;
}

void Ledger::report(const Element& root, model::Losses& losses) const {
  for (const Element* element : left_out(root)) {
    if (const auto why = reasons_.find(element); why != reasons_.end())
      losses.skip(kind_of(*element), name_of(*element), why->second);
    else if (element->owner->kind == "package")
      losses.skip(kind_of(*element), name_of(*element));
    else
      losses.skip(kind_of(*element), name_of(*element), "archec has no such concept in that place");
  }
}

void Ledger::report_others(model::Losses& losses) const {
  for (const auto& [kind, name, why] : others_) losses.skip(kind, name, why);
}

} // namespace archec::sysml
