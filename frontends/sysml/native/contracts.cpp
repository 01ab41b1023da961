// Constraints on a part's ports, as its contract.
#include "native/claims.hpp"

#include "syntax/print.hpp"

#include <fmt/core.h>

namespace archec::sysml {
namespace {

bool say_the_same(const model::Clause& a, const model::Clause& b) {
  return a.assumes == b.assumes && syntax::print(a.condition) == syntax::print(b.condition);
}

void add_clauses(const Claims::Contract& contract, const Name& id, model::Component& owner) {
  // A definition and its usage state the same constraint.
  for (const model::Clause& clause : contract.clauses) {
    const auto is_the_same = [&](const model::Clause& known) {
      return (clause.assumes || known.where == clause.where) && say_the_same(known, clause);
    };
    if (std::ranges::none_of(owner.contract, is_the_same)) owner.contract.emplace_back(clause).label = id.text;
  }
  if (std::ranges::count(owner.satisfies, id.text, &Name::text) == 0) owner.satisfies.push_back(id);
}

} // namespace

std::optional<Expr> Claims::read_at_port(const Frame& feature, Location where, Party& party) {
  const Frame* part = t_.frames.part_of(feature.outer);
  if (part == nullptr) return std::nullopt;
  const Instance* instance = systems_.find(part);
  Blueprint& owner = instance != nullptr ? *instance->blueprint : blueprints_.of(*part->element);
  const Frame& own = t_.frames.moved(feature, *part, *owner.root);
  const auto item = owner.items.find(&own);
  if (item == owner.items.end() && !owner.variables.contains(&own)) return std::nullopt;
  if (party.frame != nullptr && party.frame != part) throw Unfit{"a contract speaks of one part, and it of several"};
  if (instance == nullptr && part->element->is_usage({"part"}) && owner.uses > 1)
    throw Unfit{"its part is in no system, and shares its definition with others"};
  party = {part, &owner};
  std::string doubt = owner.doubt;
  for (const Instance& other : systems_.instances())
    if (other.blueprint == &owner && doubt.empty()) doubt = other.system->blueprint->doubt;
  if (item == owner.items.end()) {
    check_known(own, owner, doubt, where);
    return named({owner.variables.at(&own), where});
  }
  if (!doubt.empty() && !owner.is_black_box()) throw Unfit{doubt, where};
  const auto& [port, signals] = item->second;
  const auto is_the_same = [&](const auto& other) {
    return other.second.port == port && other.second.signals == signals;
  };
  if (signals.size() > 1 || std::ranges::count_if(owner.items, is_the_same) > 1)
    throw Unfit{fmt::format("`{}` is not the one message of its kind at its port", feature.element->name.text), where};
  reads_a_port_ = true;
  Expr message = member(named({owner.component.ports[port].name.text, where}), {signals[0]->name.text, where});
  return signals[0]->wraps ? member(std::move(message), {"value", where}) : message;
}

Claims::Contract Claims::contract(const Frame& requirement) {
  Contract made;
  Values values(t_, data_,
                [&](const Frame& feature, Location where) { return read_at_port(feature, where, made.party); });
  reads_a_port_ = false;
  Claim claim = claim_of(requirement, values);
  if (made.party.frame == nullptr || claim.is_temporal) throw Unfit{"it speaks of no part's ports or attributes"};
  if (reads_a_port_)
    for (Expr& assumed : std::exchange(claim.assumed, {}))
      made.clauses.push_back({.where = assumed.where, .assumes = true, .condition = std::move(assumed)});
  for (Expr& required : implications(std::move(claim)))
    made.clauses.push_back({.where = required.where, .condition = std::move(required)});
  return made;
}

void Contracts::give(const Claims::Contract& contract, const Name& id) {
  const Element& shape = *contract.party.blueprint->root->element;
  const Instance* instance = systems_.find(contract.party.frame);
  const auto states_it = [&](const Element* layer) { return layer->span.contains(contract.clauses[0].where); };
  if (instance != nullptr && instance->slot != nullptr && std::ranges::none_of(t_.names.lineage(shape), states_it))
    return add_clauses(contract, id, blueprints_.single_out(*instance->whole, *instance->slot).component);
  // With no part of it in a system, it is about whatever specialises it too.
  for (Blueprint& blueprint : blueprints_.all())
    if (instance != nullptr ? &blueprint == contract.party.blueprint
                            : t_.names.is_a(*blueprint.root->element, shape) && !blueprint.component.base)
      add_clauses(contract, id, blueprint.component);
}

/// Whether what one part receives can make a difference to the other.
bool Contracts::can_reach(const Party& from, const Party& to) const {
  const Instance* source = systems_.find(from.frame);
  const Instance* target = systems_.find(to.frame);
  if (source == nullptr || target == nullptr || source == target) return true;
  return source->system == target->system && std::ranges::any_of(systems_.instances(), [&](const Instance& it) {
           return it.system == source->system && (!it.blueprint->component.links.empty() || it.blueprint->has_arche);
         });
}

/// Whether every requirement that it could help to pass makes it too.
bool Contracts::is_shared(const model::Clause& assumption, const Party& party) const {
  const Instance* instance = systems_.find(party.frame);
  if (checked_.contains(nullptr) || (instance != nullptr ? checked_.contains(instance->system) : !checked_.empty()))
    return false;
  return std::ranges::all_of(all_, [&](const auto& entry) {
    const Claims::Contract& other = entry.first;
    const auto is_it = [&](const model::Clause& clause) { return say_the_same(clause, assumption); };
    return !can_reach(party, other.party) ||
           (other.party.frame == party.frame && std::ranges::any_of(other.clauses, is_it));
  });
}

void Contracts::deliver() {
  for (const auto& [contract, id] : all_) {
    Claims::Contract kept{.party = contract.party};
    for (const model::Clause& clause : contract.clauses) {
      if (!clause.assumes || is_shared(clause, contract.party))
        kept.clauses.push_back(clause);
      else
        t_.ledger.skip("assumption of a requirement", {id.text, clause.where},
                       "it would limit the inputs for other requirements too; this one is checked for all inputs");
    }
    give(kept, id);
  }
}

} // namespace archec::sysml
