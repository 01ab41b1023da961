#include "replay.hpp"

namespace archec::smt {
namespace {

using flat::Node;
using State = std::map<flat::Place, Term>;

/// Terms fold as they are made, so with constants for its leaves a term is its value.
flat::Substitution evaluation(const State& state, std::span<const Value> picks) {
  return flat::Substitution([&state, picks](const Term& term, const std::vector<Term>& position) {
    if (term->kind == Node::Kind::Picked) return flat::constant(picks[term->index], term->sort);
    if (term->kind != Node::Kind::Cell) return Term();
    return state.at({term->index, position.empty() ? 0 : static_cast<std::uint32_t>(position[0]->value.as_bits())});
  });
}

} // namespace

std::optional<flat::Run> replay(const System& system, const std::vector<std::vector<Value>>& picks,
                                const Term& condition) {
  const flat::Relation& relation = system.relation;
  State state;
  for (const flat::Place place : system.places) {
    const flat::Cell& cell = system.net.cells[place.cell];
    state[place] = cell.at_first(place.position);
  }
  flat::Run run;
  for (const std::vector<Value>& picked : picks) {
    flat::Substitution value_of = evaluation(state, picked);
    if (!value_of(relation.is_allowed).is(true)) return std::nullopt;
    flat::Run::Turn& turn =
        run.turns.emplace_back(flat::Run::Turn{static_cast<std::uint32_t>(value_of(relation.move)->value.as_bits())});
    for (const flat::Pick& pick : relation.picks)
      if (value_of(pick.is_made).is(true)) turn.choices.emplace_back(pick.choice, value_of(pick.value)->value);
    State next = state;
    for (const auto& [place, value] : relation.values)
      if (next.contains(place)) next[place] = value_of(value);
    state = std::move(next);
    if (evaluation(state, {})(condition).is(true)) return run;
  }
  return std::nullopt;
}

} // namespace archec::smt
