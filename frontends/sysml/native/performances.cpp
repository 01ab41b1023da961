// An action that a part performs, as a region of its machine: a state for each step that waits, and one for its end.
#include "native/machine.hpp"

namespace archec::sysml {
namespace {

bool waits(const Frame* step) { return step->element->kind == "accept"; }

bool is_endless(const Element& step) {
  return !step.value && (step.kind == "loop" || (step.kind == "while" && step.guard->span.text == "true"));
}

} // namespace

void Machine::add_performance(const Frame& action) {
  if (!action.element->referenced.empty() && action.element->referenced[0].kind == Term::Kind::Member)
    throw Unfit{"it is one step of an action that lies elsewhere"};
  std::vector<const Frame*> once = behaviour_.steps_of(action);
  std::vector<const Frame*> repeated;
  if (!once.empty() && is_endless(*once.back()->element)) {
    const Frame& loop = *once.back();
    repeated = behaviour_.steps_of(t_.frames.make(*child_in_role(*loop.element, "body"), &loop));
    t_.ledger.carry(*loop.element);
    once.pop_back();
  }
  if (once.empty() && repeated.empty()) throw Unfit{"it has no steps of its own"};
  Node& region = add_node(root_, nullptr, Namer::name_for(*action.element));
  region.state.is_region = true;
  Node* at = &add_node(region, nullptr, {"start", action.element->span.where});
  if (!once.empty()) {
    Node& after = add_node(region, nullptr, {repeated.empty() ? "done" : "again", action.element->span.where});
    after.state.final = repeated.empty();
    add_stages(once, *at, after);
    at = &after;
  }
  if (!repeated.empty()) add_stages(repeated, *at, *at);
}

/// Each `accept` is a trigger, and the steps up to the next one are its effect.
void Machine::add_stages(std::span<const Frame* const> steps, Node& first, Node& last) {
  for (Node* source = &first; !steps.empty();) {
    const Frame& step = *steps.front();
    const auto size = static_cast<std::size_t>(std::find_if(steps.begin() + 1, steps.end(), waits) - steps.begin());
    Node& target =
        size == steps.size() ? last : add_node(*first.parent, nullptr, Namer::name_for(*steps[size]->element));
    source->is_busy = true; // Nothing says when an action that waits for nothing starts.
    source->state.end = waits(&step);
    join(waits(&step) ? step : *step.outer, *source, target, steps.first(size).subspan(waits(&step) ? 1 : 0));
    t_.carry(*step.element);
    steps = steps.subspan(size);
    source = &target;
  }
}

} // namespace archec::sysml
