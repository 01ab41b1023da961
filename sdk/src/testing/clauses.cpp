#include "testing/clauses.hpp"

namespace archec::test {
namespace {

using Kind = sys::Formula::Kind;

bool forbids_event(const Clause& clause, bool is_negated) {
  is_negated = is_negated != clause.is_negated;
  return (clause.is_event && is_negated) ||
         std::ranges::any_of(clause.terms, [&](const Clause& term) { return forbids_event(term, is_negated); });
}

void add_term(Clause& clause, Clause term) {
  if (term.piece != nullptr || term.is_negated)
    clause.terms.push_back(std::move(term));
  else
    std::ranges::move(term.terms, std::back_inserter(clause.terms));
}

bool must_come(const Clause& term) { return term.is_event && !term.is_negated; }

} // namespace

bool same(const Clause& a, const Clause& b) {
  const auto same_term = [](const Clause& x, const Clause& y) { return x.is_negated == y.is_negated && same(x, y); };
  const bool same_piece = a.piece != nullptr && b.piece != nullptr ? same(*a.piece, *b.piece) : a.piece == b.piece;
  return same_piece && std::ranges::equal(a.terms, b.terms, same_term);
}

void for_each_clause(const Clause& clause, const std::function<void(const Clause&)>& visit) {
  visit(clause);
  for (const Clause& term : clause.terms) for_each_clause(term, visit);
}

bool forbids_event(const Clause& clause) { return forbids_event(clause, false); }

const Clause& Clauses::add(const sys::Formula& condition) {
  Clause clause = is_steady(system_, condition) ? Clause{&condition} : flattened(condition, false);
  put_beside_events(clause);
  return conditions_[&condition] = std::move(clause);
}

Clause Clauses::flattened(const sys::Formula& formula, bool is_negated) {
  if (formula.kind == Kind::Atom && is_connective(formula.expr.op)) return flattened(opened(formula.expr), is_negated);
  if (is_bare_event(formula)) return {.piece = &formula, .is_event = true, .is_negated = is_negated};
  if (formula.kind == Kind::Not) return flattened(formula.operands[0], !is_negated);
  const bool is_either = formula.kind == Kind::Or || formula.kind == Kind::Implies;
  if (!is_either && formula.kind != Kind::And) return {.piece = &formula, .is_negated = is_negated};
  Clause clause{.is_negated = is_negated != is_either};
  add_term(clause, flattened(formula.operands[0], formula.kind == Kind::Or));
  add_term(clause, flattened(formula.operands[1], is_either));
  return clause;
}

/// With its outermost `and`, `or` or `not` as a formula's.
const sys::Formula& Clauses::opened(const sys::Expr& expr) {
  const sys::Op op = expr.op;
  sys::Formula& open = opened_.emplace_back(sys::Formula{.kind = op == sys::Op::And ? Kind::And : Kind::Or});
  if (op == sys::Op::Not) open.kind = Kind::Not;
  for (const sys::Expr& operand : expr.operands) open.operands.push_back(sys::atom(operand, ""));
  return open;
}

/// One event, or any of several.
bool Clauses::is_bare_event(const sys::Formula& formula) const {
  if (formula.kind == Kind::Or) return is_bare_event(formula.operands[0]) && is_bare_event(formula.operands[1]);
  if (formula.kind != Kind::Atom) return is_edge(formula.kind);
  return is_event(system_, formula) &&
         !contains(formula.expr, [](const sys::Expr& e) { return e.op != sys::Op::Or && e.op != sys::Op::Observed; });
}

bool Clauses::joins_two_parts(const Clause& clause) const {
  for (const Clause& a : clause.terms)
    for (const Clause& b : clause.terms)
      if (must_come(a) && must_come(b) && are_of_two_parts(*a.piece, *b.piece)) return true;
  return std::ranges::any_of(clause.terms, [&](const Clause& term) { return joins_two_parts(term); });
}

bool Clauses::are_of_two_parts(const sys::Formula& a, const sys::Formula& b) const {
  bool are_apart = true;
  for_each_observable(a, [&](sys::ObservableId of_a) {
    for_each_observable(b, [&](sys::ObservableId of_b) {
      const sys::PartId one = system_.observables[of_a].part;
      const sys::PartId other = system_.observables[of_b].part;
      are_apart = are_apart && one && other && !system_.lies_in(one, other) && !system_.lies_in(other, one);
    });
  });
  return are_apart;
}

void Clauses::put_beside_events(Clause& clause) const {
  std::vector<Clause>& terms = clause.terms;
  for (Clause& term : terms) put_beside_events(term);
  if (std::ranges::none_of(terms, must_come)) return;
  for (std::size_t i = 0; i < terms.size(); ++i)
    if (!must_come(terms[i])) event_for(terms, i).terms.push_back(terms[i]);
  std::erase_if(terms, std::not_fn(must_come));
}

/// That which has most to do with the term; of equals, the last before it, or else the first.
Clause& Clauses::event_for(std::vector<Clause>& terms, std::size_t term) const {
  std::optional<std::pair<Kinship, std::size_t>> best;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (!must_come(terms[i])) continue;
    Kinship most = Kinship::None;
    for_each_clause(terms[term], [&](const Clause& inner) {
      if (inner.piece == nullptr) return;
      for_each_observable(*inner.piece,
                          [&](sys::ObservableId id) { most = std::max(most, kinship(*terms[i].piece, id)); });
    });
    if (!best || most > best->first || (most == best->first && i < term)) best = {most, i};
  }
  return terms[best ? best->second : term];
}

Clauses::Kinship Clauses::kinship(const sys::Formula& event, sys::ObservableId value) const {
  Kinship most = Kinship::None;
  for_each_observable(event, [&](sys::ObservableId id) {
    most = std::max(most, kinship(system_.observables[id], system_.observables[value]));
  });
  return most;
}

Clauses::Kinship Clauses::kinship(const sys::Observable& event, const sys::Observable& value) const {
  using What = sys::Observable::Kind;
  if (event == value) return Kinship::SameThing;
  if (value.kind == What::SentCount || value.kind == What::ReceivedCount) return Kinship::None;
  // A field is as last sent, which may be later than the message that is received.
  if (value.message && value.message == event.message)
    return event.kind == What::Received ? Kinship::SamePart : Kinship::SameThing;
  if (!event.part) return Kinship::None;
  if (value.part) return value.part == event.part ? Kinship::SamePart : Kinship::None;
  return value.message && traffic_.sends(event.part, {}, value.message) ? Kinship::MayHaveSent : Kinship::None;
}

} // namespace archec::test
