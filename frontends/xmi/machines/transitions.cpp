// A path as one transition; or as several, where states are left or entered between its effects.
#include "machines/machine.hpp"

#include "code/code.hpp"

#include <utility>

namespace archec::xmi {
namespace {

using Kind = Vertex::Kind;

/// Whether going straight from `from` to `to` leaves and enters the same states as going by way of the junction.
bool is_seamless(Vertex& from, const Vertex& junction, Vertex& to) {
  if (junction.is_point()) return false;
  const Vertex* left = junction.parent->child_towards(from);
  const Vertex* entered = junction.parent->child_towards(to);
  return left != nullptr && entered != nullptr && (left != entered || left == &from || entered == &to);
}

/// The region in which a path stands when it has come to `vertex`, between `from` and `to`.
Vertex& region_at(Vertex& from, const Vertex& vertex, Vertex& to) {
  if (!vertex.is_point()) return *vertex.parent;
  Vertex* inner = vertex.parent->child_towards(vertex.kind == Kind::EntryPoint ? to : from);
  if (inner != nullptr && inner->kind == Kind::Region) return *inner;
  const bool enters = vertex.kind == Kind::EntryPoint && !vertex.parent->children.empty();
  return enters ? *vertex.parent->children.front() : *vertex.parent->parent;
}

/// The region of its source that a local transition stays in; or null.
Vertex* region_kept_to(const Edge& edge) {
  if (edge.element->value("kind") != "local" || edge.source->kind != Kind::State) return nullptr;
  Vertex* region = edge.source->child_towards(*edge.target);
  return region != nullptr && region->kind == Kind::Region ? region : nullptr;
}

bool has_exit_around(const Vertex& state) {
  for (const Vertex* at = &state; at != nullptr; at = at->parent)
    if (at->element->one("exit") != nullptr) return true;
  return false;
}

} // namespace

void Machine::add_path(const Departure& departure, const Path& path) {
  Departure from = departure;
  append(from.conditions, path.conditions);
  from.is_fallback = !from.is_else && (from.is_fallback || path.takes_an_else);
  model::Block effect = departure.first_actions;
  std::vector<Name> satisfies;
  const auto stop_in = [&](Vertex& region, const Vertex& at, bool by_goto) {
    Vertex& stop = shown(graph_.add(Kind::Choice, *at.element, region), by_goto ? "local transition" : "junction");
    if (by_goto) effect.push_back(perform({"goto", from.where}, {reference(stop, from.where)}));
    add_hop(from, by_goto ? nullptr : &stop, std::exchange(effect, {}), std::exchange(satisfies, {}));
    from = {&stop, from.where};
  };
  // Unlike a transition, `goto` does not leave the state around its target.
  if (Vertex* region = region_kept_to(*path.edges.front())) stop_in(*region, *region, true);
  for (std::size_t i = 0; i < path.edges.size(); ++i) {
    const Edge& edge = *path.edges[i];
    append(effect, effect_of(edge));
    append(satisfies, satisfied_by(t_, *edge.element));
    if (i + 1 == path.edges.size()) break;
    Vertex& next = *path.edges[i + 1]->target;
    if (!is_seamless(*from.source, *edge.target, next))
      stop_in(region_at(*from.source, *edge.target, next), *edge.target, false);
  }
  const Edge& last = *path.edges.back();
  const bool stays = last.element->value("kind") == "internal" && last.source == last.target;
  const Vertex* target = stays ? nullptr : &arrival(last, effect);
  add_hop(from, target, std::move(effect), std::move(satisfies));
}

void Machine::fall_back(Vertex& from, const Vertex* target, model::Block effect) {
  add_hop({.source = &from, .where = from.element->where, .is_fallback = true}, target, std::move(effect));
}

model::Block Machine::effect_of(const Edge& edge) {
  t_.ledger.take(*edge.element);
  for (const Element* trigger : edge.element->all("trigger"))
    t_.ledger.excuse(*trigger, "only a transition from a state has one");
  const Element* effect = edge.element->one("effect");
  if (effect == nullptr) return {};
  const auto [known, is_new] = effects_.try_emplace(effect);
  if (is_new) known->second = actions_of(t_, block_.made, *effect, scope_of(edge));
  return known->second;
}

/// The state that the last edge of a path enters.
Vertex& Machine::arrival(const Edge& edge, model::Block& effect) {
  Vertex& target = *edge.target;
  if (is_fork(target)) {
    for (const Edge* branch : target.outgoing) {
      const model::Block more = effect_of(*branch);
      if (target.is_point() && !more.empty())
        t_.ledger.lose("order of an effect", *branch->element, "it runs before the `entry` at its entry point");
      if (const Element* guard = branch->element->one("guard")) t_.ledger.excuse(*guard, "a fork takes every way");
      append(effect, more);
    }
    append(effect, steered_by(target));
    return *target.outgoing.front()->target;
  }
  if (target.kind == Kind::Terminate && target.element->value("kind") == "terminate" &&
      (has_exit_around(*edge.source) || graph_.root().children.size() > 1))
    t_.ledger.lose("sudden stop", *target.element,
                   "it becomes a final state: `exit` actions run on the way, and other regions of the machine go on");
  if (target.kind == Kind::EntryPoint) return *target.parent;
  return shown(target, target.kind == Kind::Choice ? "choice" : target.kind == Kind::Initial ? "start" : "history");
}

void Machine::add_hop(const Departure& departure, const Vertex* target, model::Block effect,
                      std::vector<Name> satisfies) {
  t_.spend(*departure.source->element, departure.triggers.size() + effect.size());
  model::Transition transition{.where = departure.where,
                               .doc = departure.is_fallback ? "Otherwise:" : "",
                               .source = reference(*departure.source, departure.where),
                               .guard = all_of(departure.conditions),
                               .is_else = departure.is_else,
                               .preempts = !departure.source->is_state(),
                               .effect = std::move(effect),
                               .satisfies = std::move(satisfies)};
  if (target != nullptr) transition.target = reference(*target, departure.where);
  for (const model::Trigger& trigger : departure.triggers) {
    transition.trigger = trigger;
    transitions_.push_back(transition);
  }
}

} // namespace archec::xmi
