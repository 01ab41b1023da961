// Where a region starts: at its initial pseudostate, where its history says, or where a fork sends it.
// Arche's own `history` applies at every entry, and UML's only to a transition that asks for it. So variables remember.
#include "machines/machine.hpp"

namespace archec::xmi {
namespace {

using Kind = Vertex::Kind;

Expr has_number(const Name& variable, const Vertex& state) {
  return operate(Op::Equal, named(variable), integer(state.number(), variable.where));
}

std::string title_of(const Vertex& region) {
  return region.made.name.text.empty() ? spelt(region.parent->element->name, "machine") : region.made.name.text;
}

/// Calls `visit` with each region that a fork must steer, and the state to start it in. The transition itself goes to
/// the first target.
template <class Visit>
void for_each_steered(const std::vector<Vertex*>& targets, const Visit& visit) {
  for (Vertex* target : targets)
    for (Vertex* at = target; at->parent->child_towards(*targets.front()) == nullptr; at = at->parent->parent)
      visit(*at->parent, *at);
}

} // namespace

void Machine::prepare_regions() {
  std::vector<Vertex*> regions;
  for (Vertex& vertex : graph_.vertices) {
    if (vertex.kind == Kind::Region) regions.push_back(&vertex);
    if (vertex.kind == Kind::History || vertex.kind == Kind::DeepHistory)
      remember(*vertex.parent, false, vertex.kind == Kind::DeepHistory);
    if (!is_fork(vertex)) continue;
    for_each_steered(fork_targets(vertex), [&](Vertex& region, const Vertex& /*state*/) {
      if (!region.next) region.next = new_variable("(next in " + title_of(region) + ")", "u16", region.element->where);
    });
  }
  for (Vertex* region : regions) choose_start(*region);
}

/// A final state leaves nothing to come back to.
void Machine::remember(Vertex& region, bool steered, bool deeply) {
  const Location where = region.element->where;
  if (steered && !region.next) region.next = new_variable("(next in " + title_of(region) + ")", "u16", where);
  const bool is_new = !region.last;
  if (is_new) region.last = new_variable("(last in " + title_of(region) + ")", "u16", where);
  for (Vertex* state : region.children) {
    if (is_new && state->is_state())
      state->made.entry.push_back(
          assign(*region.last, integer(state->kind == Kind::Final ? 0 : state->number(), where)));
    if (deeply)
      for (Vertex* inner : state->children) remember(*inner, true, true);
  }
}

void Machine::choose_start(Vertex& region) {
  const auto is_initial = [](const Vertex* each) { return each->kind == Kind::Initial && !each->outgoing.empty(); };
  const auto initial = std::ranges::find_if(region.children, is_initial);
  const auto first_state = std::ranges::find_if(region.children, &Vertex::is_state);
  if (initial != region.children.end()) {
    const Edge& edge = *(*initial)->outgoing.front();
    const bool only_points = (*initial)->outgoing.size() == 1 && (*initial)->incoming.empty() &&
                             edge.target->is_state() && edge.target->parent == &region &&
                             edge.element->one("effect") == nullptr && !guard_of(edge);
    region.start = only_points ? edge.target : &shown(**initial, "start");
    if (only_points) t_.ledger.take(*edge.element);
  } else if (first_state != region.children.end()) {
    region.start = *first_state;
    t_.ledger.lose("default entry of a region", *region.parent->element,
                   "it has no initial transition: it starts in its first state");
  } else {
    region.start = &shown(graph_.add(Kind::State, *region.element, region), "empty");
    region.start->made.doc = "Added, since the region has no state.";
  }
}

void Machine::leave_start(Vertex& region) {
  for (Vertex* vertex : std::vector(region.children))
    if (vertex->kind == Kind::Initial && (vertex == region.start || !vertex->incoming.empty()))
      leave_pseudostate(shown(*vertex, "start"));
  if (!region.next) {
    region.start->made.initial = true;
    return;
  }
  Vertex& steering = shown(graph_.add(Kind::Choice, *region.element, region), "start");
  steering.made.initial = true;
  const Location where = region.element->where;
  for (const Vertex* state : region.children)
    if (state->is_state())
      add_hop({.source = &steering, .where = where, .conditions = {{has_number(*region.next, *state)}}}, state,
              {assign(*region.next, integer(0, where))});
  fall_back(steering, region.start);
}

void Machine::leave_history(Vertex& history) {
  const Vertex& region = *history.parent;
  const Location where = history.element->where;
  for (const Vertex* state : region.children)
    if (state->kind == Kind::State)
      add_hop({.source = &history, .where = where, .conditions = {{has_number(*region.last, *state)}}}, state,
              history.kind == Kind::DeepHistory ? resumed_inside(*state) : model::Block());
  if (history.outgoing.empty())
    fall_back(history, region.start);
  else
    leave_pseudostate(history, true);
}

/// Steers just those regions that will be entered, since each clears its variable only then.
model::Block Machine::resumed_inside(const Vertex& state) {
  model::Block block;
  for (const Vertex* region : state.children) {
    block.push_back(assign(*region->next, named(*region->last)));
    for (const Vertex* inner : region->children)
      if (!inner->children.empty()) block.push_back(only_if(has_number(*region->last, *inner), resumed_inside(*inner)));
  }
  return block;
}

/// An entry point with a way into each of several regions is a fork too.
bool Machine::is_fork(const Vertex& vertex) {
  return vertex.kind == Kind::Fork || (vertex.kind == Kind::EntryPoint && vertex.outgoing.size() > 1 &&
                                       side_by_side(*vertex.outgoing[0]->target, *vertex.outgoing[1]->target));
}

std::vector<Vertex*> Machine::fork_targets(const Vertex& fork) {
  std::vector<Vertex*> targets;
  for (const Edge* edge : fork.outgoing) {
    const auto is_apart = [&](Vertex* other) { return side_by_side(*edge->target, *other); };
    if (!edge->target->is_state() || !std::ranges::all_of(targets, is_apart)) return {};
    targets.push_back(edge->target);
  }
  return targets;
}

model::Block Machine::steered_by(const Vertex& fork) {
  model::Block block;
  for_each_steered(fork_targets(fork), [&](const Vertex& region, const Vertex& state) {
    block.push_back(assign(*region.next, integer(state.number(), fork.element->where)));
  });
  return block;
}

Name Machine::new_variable(const std::string& name, const char* type, Location where) {
  block_.made.variables.push_back({.name = {block_.members.names.unique(name), where}, .type = {{{type, where}}}});
  return block_.made.variables.back().name;
}

} // namespace archec::xmi
