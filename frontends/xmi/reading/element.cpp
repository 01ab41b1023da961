#include "reading/element.hpp"

#include "base/text.hpp"

#include <optional>
#include <set>

namespace archec::xmi {
namespace {

/// Nothing for `*`, which Enterprise Architect writes as -1, and for a bound in words.
std::optional<std::int64_t> number_of(const Element& bound) {
  const std::string& text = bound.value(bound.is("OpaqueExpression") ? "body" : "value");
  if (text.empty() && bound.is({"LiteralInteger", "LiteralUnlimitedNatural"})) return 0;
  std::int64_t number = 0;
  return read_all(text, number) == std::errc() && number >= 0 ? std::optional(number) : std::nullopt;
}

} // namespace

bool Element::is(std::initializer_list<std::string_view> kinds) const { return std::ranges::count(kinds, kind) > 0; }

const std::string& Element::value(std::string_view feature) const {
  static const std::string none;
  const auto found = values.find(feature);
  return found == values.end() ? none : found->second;
}

const Elements& Element::all(std::string_view feature) const {
  static const Elements none;
  const auto found = related.find(feature);
  return found == related.end() ? none : found->second;
}

const Element* Element::one(std::string_view feature) const {
  return all(feature).empty() ? nullptr : all(feature).front();
}

const Element* Element::stereotype(std::string_view wanted) const {
  for (const Element* applied : stereotypes)
    if (lower_case(applied->kind) == lower_case(std::string(wanted))) return applied;
  return nullptr;
}

Elements Document::of_kind(std::initializer_list<std::string_view> kinds) const {
  Elements found;
  for (const Element& element : elements)
    if (element.is(kinds)) found.push_back(&element);
  return found;
}

Elements lineage_of(const Element& classifier) {
  Elements lineage;
  std::set<const Element*> seen{&classifier};
  std::vector<std::pair<const Element*, std::size_t>> open{{&classifier, 0}};
  while (!open.empty()) {
    auto& [special, done] = open.back();
    if (done == special->all("generalization").size()) {
      lineage.push_back(special);
      open.pop_back();
    } else if (const Element* general = special->all("generalization")[done++]->one("general")) {
      if (seen.insert(general).second) open.emplace_back(general, 0);
    }
  }
  return lineage;
}

Multiplicity multiplicity_of(const Element& element, std::string_view lower, std::string_view upper) {
  const std::int64_t least = element.one(lower) != nullptr ? number_of(*element.one(lower)).value_or(0) : 1;
  const std::optional<std::int64_t> most =
      element.one(upper) != nullptr ? number_of(*element.one(upper)) : std::max<std::int64_t>(least, 1);
  if (!most) return {least, std::max<std::int64_t>(least, 1), false};
  return {element.one(lower) != nullptr ? std::min(least, *most) : std::min<std::int64_t>(1, *most), *most};
}

} // namespace archec::xmi
