#include "native/snapshots.hpp"

#include <fmt/core.h>

namespace archec::sysml {
namespace {

/// What values or steps may touch. A struct counts as one variable, and features of one name as one.
class Footprint {
public:
  explicit Footprint(Translation& t) : t_(t) {}

  void add_value(const Term& term, const Site& site) {
    const Deeper deeper(depth_, term.span.where);
    mentioned.insert(term.text);
    for (const Term& operand : term.operands) add_value(operand, site);
    const Frame* feature = term.is_path() ? t_.frames.find(term, site) : nullptr;
    if (feature == nullptr || !feature->element->is_usage({"attribute", "item", "", "calc", "constraint"})) return;
    if (!seen_.insert(feature).second) return;
    const Element& element = *feature->element;
    const Given given = t_.frames.value_of(*feature);
    read.insert(variable_of(*feature));
    reads_what_changes = reads_what_changes || t_.frames.is_assigned(element) || (element.is_directed() && !given);
    if (given) add_value(*given.value, given.site);
  }

  void add_step(const Frame& step) {
    const Element& element = *step.element;
    for (const Frame* around = step.outer; around != nullptr; around = around->outer)
      if (around->element == &element) return;
    const Deeper deeper(depth_, element.span.where);
    for (const Element* layer : t_.names.lineage(element)) {
      writes_anything = writes_anything || layer->is({"accept", "rep"});
      if (layer->value) add_value(*layer->value, site_in(step));
      if (layer->guard) add_value(*layer->guard, site_in(step));
      if (layer->kind == "assign") add_target(*layer->target, site_in(step));
    }
    if (element.is({"attribute", "item", "", "part", "port", "payload"})) return;
    for (const Frame* member : t_.frames.members(step))
      if (!member->element->is_definition()) add_step(*member);
  }

  bool changes(const Footprint& value) const {
    return (writes_anything && value.reads_what_changes) ||
           std::ranges::any_of(written, [&](const std::string& name) { return value.read.contains(name); });
  }

  std::set<std::string> mentioned; ///< As written, before bindings are followed.
  std::set<std::string> assigned;  ///< Likewise.
  std::set<std::string> read;
  std::set<std::string> written;
  bool reads_what_changes = false;
  bool writes_anything = false; ///< It waits while others run, or is in another language.

private:
  static std::string variable_of(const Frame& feature) {
    const bool is_member = feature.outer != nullptr && feature.outer->element->is_usage({"attribute", "item", ""});
    return is_member ? variable_of(*feature.outer) : feature.element->name.text;
  }

  void add_target(const Term& target, const Site& site) {
    add_value(target, site);
    if (target.kind == Term::Kind::Name) assigned.insert(target.text);
    if (const Frame* feature = t_.frames.find(target, site)) written.insert(variable_of(*feature));
  }

  Translation& t_;
  std::set<const Frame*> seen_;
  int depth_ = 0;
};

void check_snapshot(Translation& t, const Element& held, const Given& given, const std::vector<const Frame*>& steps) {
  Footprint value(t);
  value.add_value(*given.value, given.site);
  const auto is_in = [&](const std::set<std::string>& names) {
    return std::ranges::any_of(t.names.lineage(held), [&](const Element* it) { return names.contains(it->name.text); });
  };
  bool is_stale = false;
  for (const Frame* step : steps) {
    Footprint footprint(t);
    footprint.add_step(*step);
    if (held.has("in") && is_in(footprint.assigned))
      throw Unfit{fmt::format("it assigns to its argument `{}`", held.name.text)};
    const bool was_stale = is_stale;
    is_stale = is_stale || footprint.changes(value);
    // One assignment reads before it writes.
    if ((step->element->kind == "assign" ? was_stale : is_stale) && is_in(footprint.mentioned))
      throw Unfit{fmt::format("`{}` keeps a value that may change before it is read", held.name.text)};
  }
}

} // namespace

bool can_change(Translation& t, const Given& given) {
  Footprint value(t);
  value.add_value(*given.value, given.site);
  return value.reads_what_changes;
}

void check_snapshots(Translation& t, const Frame& action, const std::vector<const Frame*>& steps) {
  for (const Frame* member : t.frames.members(action)) {
    const Element& held = *member->element;
    const Given given = t.frames.value_of(*member);
    if (given && held.is_usage({"attribute", "item", ""}) && !held.has("inout") &&
        t.frames.part_of(&t.frames.followed(*member)) != &t.frames.followed(*member))
      check_snapshot(t, held, given, steps);
  }
}

} // namespace archec::sysml
