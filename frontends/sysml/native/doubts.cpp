// What a component may do that the model does not show.
#include "native/blueprints.hpp"

#include "model/losses.hpp"

#include <filesystem>
#include <fmt/core.h>

namespace archec::sysml {
namespace {

bool acts(Names& names, const Element& element, std::set<const Element*>& seen) {
  if (!seen.insert(&element).second) return false;
  if (element.is({"send", "accept", "assign", "rep", "terminate"}) || (element.has("out") && element.value))
    return true;
  if (element.kind == "action" && !names.outside_generals(element).empty()) return true;
  return element.is({"action", "if", "while", "for", "loop"}) &&
         std::ranges::any_of(names.members(element), [&](const Element* it) { return acts(names, *it, seen); });
}

} // namespace

bool acts(Names& names, const Element& action) {
  std::set<const Element*> seen;
  return acts(names, action, seen);
}

void Blueprint::leave_out(const std::string& what, Location where, std::string_view fault) {
  const std::string file = std::filesystem::path(where.file()).filename().string();
  const Name why{fmt::format("{} at {}:{} {}", what, file, where.line(), fault), where};
  have_doubt(why.text);
  model::mark_incomplete(component, why);
}

Expr Blueprint::any_value(const model::TypeRef& type, Location where) {
  std::string name = "any " + type.name.text + (type.range ? " from " + type.range->operands[0].text : "");
  for (const std::optional<Expr>& length : type.lengths) name += " x " + length->text;
  if (std::ranges::none_of(component.functions, [&](const model::Function& known) { return known.name.text == name; }))
    component.functions.push_back({.name = {name, where}, .result = type, .external = true});
  return call({name, where});
}

} // namespace archec::sysml
