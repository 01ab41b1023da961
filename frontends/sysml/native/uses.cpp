#include "native/uses.hpp"

namespace archec::sysml {
namespace {

class Uses {
public:
  Uses(Translation& t, Claims& claims, const Systems& systems) : t_(t), claims_(claims), systems_(systems) {}

  void add_satisfy(const Element& satisfy) {
    const Elements& layers = t_.names.lineage(satisfy);
    if (std::ranges::none_of(layers, [](const Element* it) { return is_declared_requirement(*it); }))
      return t_.ledger.skip(satisfy, "its requirement is not declared");
    if (satisfy.has("not")) {
      for (const Frame* context : contexts_of(satisfy)) add({&t_.frames.make(satisfy, context), nullptr, true});
      return t_.ledger.skip(satisfy, "archec cannot deny a requirement");
    }
    for (const Frame* context : contexts_of(satisfy)) {
      const Frame* by = satisfy.target ? t_.frames.find(*satisfy.target, {satisfy.owner, context}) : context;
      if (by == nullptr) return t_.ledger.skip(satisfy, "it does not name anything that is declared");
      add({&t_.frames.make(satisfy, context, by), by});
    }
    t_.ledger.carry_all(satisfy);
  }

  void add_by_itself(const Element& requirement) {
    if (found.contains(&requirement)) return;
    for (const Frame* context : contexts_of(requirement))
      for (const Frame* applied : claims_.applications(t_.frames.make(requirement, context))) add({applied});
  }

  std::map<const Element*, std::vector<Use>> found;

private:
  /// The parts that have it as a member; or else its owner, as it stands.
  std::vector<const Frame*> contexts_of(const Element& member) {
    if (member.owner->kind == "package") return {nullptr};
    std::vector<const Frame*> all;
    for (const Instance& instance : systems_.instances())
      if (t_.names.counterpart(*instance.frame->element, member) == &member) all.push_back(instance.frame);
    if (all.empty()) all.push_back(&t_.frames.make(*member.owner, contexts_of(*member.owner)[0]));
    return all;
  }

  void add(const Use& use) {
    const Element& element = *use.frame->element;
    for (const Frame* around = use.frame->outer; around != nullptr; around = around->outer)
      if (around->element == &element) return;
    const Deeper deeper(depth_, element.name.where);
    // A usage that another builds on keeps its own values, and so its own verdict.
    bool is_stated = false;
    for (const Element* layer : t_.names.lineage(element)) {
      if (!is_declared_requirement(*layer) && layer->role != "assert") continue;
      if (layer->is_definition() || !is_stated) found[layer].push_back(use);
      is_stated = true;
    }
    for (const Frame* member : t_.frames.members(*use.frame)) {
      if (!claims_.is_requirement(*member->element)) continue;
      for (const Frame* inner : claims_.nested(*member)) add({inner, use.satisfier, use.is_denied});
    }
  }

  Translation& t_;
  Claims& claims_;
  const Systems& systems_;
  int depth_ = 0;
};

} // namespace

bool is_declared_requirement(const Element& element) {
  if (element.kind != "requirement" || !element.referenced.empty()) return false;
  return element.is_definition() || element.owner->kind != "requirement" || is_declared_requirement(*element.owner);
}

std::map<const Element*, std::vector<Use>> find_uses(Translation& t, Claims& claims, const Systems& systems) {
  Uses uses(t, claims, systems);
  const Elements all = t.all({"requirement"});
  for (const Element* satisfy : all)
    if (satisfy->role == "satisfy") uses.add_satisfy(*satisfy);
  // A definition is judged by its usages, if it has any.
  for (const bool definitions : {false, true})
    for (const Element* requirement : all) {
      const bool is_template = requirement->is_definition() || requirement->owner->is_definition();
      if (is_declared_requirement(*requirement) && is_template == definitions) uses.add_by_itself(*requirement);
    }
  for (const Element* constraint : t.all({"constraint"}))
    if (constraint->role == "assert" && constraint->owner->is({"part", "package"})) uses.add_by_itself(*constraint);
  return std::move(uses.found);
}

} // namespace archec::sysml
