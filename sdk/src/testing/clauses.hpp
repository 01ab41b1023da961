// A condition may join events that come at different steps of one instant, and values that speak of those or of the
// present. Its clauses put each value with the event that it stands beside.
#pragma once

#include "judge/traffic.hpp"
#include "monitor/moment.hpp"
#include "system/logic.hpp"

#include <deque>

namespace archec::test {

using monitor::Truth;

/// A value, an event with what must hold beside it, or only terms that must all hold. `A implies B` is the negation of
/// the event `A` with the term `not B`.
struct Clause {
  const sys::Formula* piece = nullptr;
  bool is_event = false;
  bool is_negated = false;
  std::vector<Clause> terms;
};

/// Whether they ask the same, or the opposite.
bool same(const Clause& a, const Clause& b);
void for_each_clause(const Clause& clause, const std::function<void(const Clause&)>& visit);
/// Whether an event's coming can only count against it.
bool forbids_event(const Clause& clause);

/// Its truth where all is read at one observation. `truth_of(piece)` is asked only where that matters.
template <class TruthOf>
Truth at_one_moment(const Clause& clause, const TruthOf& truth_of) {
  Truth truth = clause.piece != nullptr ? truth_of(*clause.piece) : Truth::True;
  for (const Clause& term : clause.terms)
    if (truth != Truth::False) truth = std::min(truth, at_one_moment(term, truth_of));
  return clause.is_negated ? !truth : truth;
}

/// The same of a formula's `not`, `and` or the like.
template <class TruthOf>
Truth joined(const sys::Formula& formula, const TruthOf& truth_of) {
  using Kind = sys::Formula::Kind;
  const Truth first = truth_of(formula.operands[0]);
  if (formula.kind == Kind::Not) return !first;
  if (formula.kind == Kind::Surely) return monitor::truth_of(first == Truth::True);
  if (formula.kind == Kind::And) return first == Truth::False ? first : std::min(first, truth_of(formula.operands[1]));
  const Truth left = formula.kind == Kind::Implies ? !first : first;
  return left == Truth::True ? left : std::max(left, truth_of(formula.operands[1]));
}

class Clauses {
public:
  Clauses(const sys::System& system, const judge::Traffic& traffic) : system_(system), traffic_(traffic) {}

  /// A condition with no event is one piece.
  const Clause& add(const sys::Formula& condition);
  const Clause& of(const sys::Formula& condition) const { return conditions_.at(&condition); }

  /// Whether it needs events of two parts at once, which no step has.
  bool joins_two_parts(const Clause& clause) const;

  /// How much an event has to do with a value: an edge with what it watches, and a send with its fields, most.
  enum class Kinship : std::uint8_t { None, MayHaveSent, SamePart, SameThing };
  Kinship kinship(const sys::Formula& event, sys::ObservableId value) const;

private:
  Clause flattened(const sys::Formula& formula, bool is_negated);
  const sys::Formula& opened(const sys::Expr& expr);
  bool is_bare_event(const sys::Formula& formula) const;
  bool are_of_two_parts(const sys::Formula& a, const sys::Formula& b) const;
  void put_beside_events(Clause& clause) const;
  Clause& event_for(std::vector<Clause>& terms, std::size_t term) const;
  Kinship kinship(const sys::Observable& event, const sys::Observable& value) const;

  const sys::System& system_;
  const judge::Traffic& traffic_;
  std::deque<sys::Formula> opened_;
  std::map<const sys::Formula*, Clause> conditions_;
};

} // namespace archec::test
