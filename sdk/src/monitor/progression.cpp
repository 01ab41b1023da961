#include "monitor/progression.hpp"

namespace archec::monitor {

using FormulaKind = sys::Formula::Kind;

/// A debt to work in, from a pool that keeps its storage.
class Progression::Scratch {
public:
  explicit Scratch(Progression& owner) : owner_(owner), position_(owner.scratch_used_++) {
    if (position_ == owner.scratch_.size()) owner.scratch_.emplace_back();
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { --owner_.scratch_used_; }
  Debt& operator*() const { return owner_.scratch_[position_]; }

private:
  Progression& owner_;
  std::size_t position_;
};

Progression::Progression(const sys::Formula& claim, Leaves& circuit)
    : circuit_(circuit), root_(add(claim, false, false, circuit)) {}

/// Negations are pushed down to the leaves, where `until` and `release`, and `and` and `or`, change places.
std::uint32_t Progression::add(const sys::Formula& formula, bool negated, bool nested, Leaves& circuit) {
  Node node;
  if (!has_future(formula)) {
    node = {negated ? Node::Kind::NegatedLeaf : Node::Kind::Leaf, circuit.add_leaf(formula)};
  } else if (formula.kind == FormulaKind::Not) {
    return add(formula.operands[0], !negated, nested, circuit);
  } else {
    const bool inside = nested || formula.looks_ahead();
    node.left = add(formula.operands[0], negated != (formula.kind == FormulaKind::Implies), inside, circuit);
    if (formula.operands.size() > 1) node.right = add(formula.operands[1], negated, inside, circuit);
    node.kind = (formula.kind == FormulaKind::And) != negated ? Node::Kind::And : Node::Kind::Or;
  }
  if (!formula.looks_ahead()) {
    nodes_.push_back(node);
    return static_cast<std::uint32_t>(nodes_.size() - 1);
  }
  node.kind = (formula.kind == FormulaKind::Until) != negated ? Node::Kind::Until : Node::Kind::Release;
  if (formula.kind == FormulaKind::Next)
    node = {Node::Kind::Next, node.left, add_term({Node::Kind::RestOfStep, node.left})};
  node.length = formula.bound.value_or(never);
  has_deadlines_ = has_deadlines_ || formula.bound;
  if (node.length > 0) shortest_length_ = std::min(shortest_length_, node.length);
  all_lengths_ = after(all_lengths_, formula.bound.value_or(0));
  counts_steps_ = counts_steps_ || node.kind == Node::Kind::Next || (nested && formula.bound);
  return add_term(node);
}

std::uint32_t Progression::add_term(Node node) {
  node.term = static_cast<std::uint32_t>(terms_.size());
  nodes_.push_back(node);
  return terms_.emplace_back(nodes_.size() - 1);
}

std::vector<std::size_t> Progression::endless_terms(bool of_until) const {
  std::vector<std::size_t> found;
  for (std::size_t term = unknown_term + 1; term < terms_.size(); ++term)
    if (const Node& node = nodes_[terms_[term]];
        node.kind == (of_until ? Node::Kind::Until : Node::Kind::Release) && node.length == never)
      found.push_back(term);
  return found;
}

bool Progression::has_news(std::uint32_t number) const {
  const Node& node = nodes_[number];
  if (node.kind <= Node::Kind::NegatedLeaf) return circuit_.shows_anew(node.left);
  return node.kind <= Node::Kind::Or && (has_news(node.left) || has_news(node.right));
}

void Progression::start(const Sight& sight, Debt& debt) { unfold(root_, sight, debt); }

void Progression::advance(const Sight& sight, Debt& debt) {
  const Scratch before(*this);
  const Scratch way(*this);
  const Scratch term_debt(*this);
  *before = debt;
  debt.set_unpayable(terms_.size());
  for (std::size_t i = 0; i < (*before).ways(); ++i) {
    (*way).set_paid(terms_.size());
    for (std::size_t term = 0; term < terms_.size(); ++term) {
      const Debt::Strength strength = (*before).way(i)[term];
      if (strength == Debt::not_owed) continue;
      resume_term(term, strength, sight, *term_debt);
      combine(*way, true, *term_debt);
    }
    combine(debt, false, *way);
  }
}

void Progression::unfold(std::uint32_t number, const Sight& sight, Debt& debt) {
  const Node& node = nodes_[number];
  if (node.kind == Node::Kind::Next) return debt.set_owing(terms_.size(), node.term, 0);
  if (node.kind >= Node::Kind::Until) return resume(node, after(sight.moment.time, node.length), sight, debt, false);
  if (node.kind >= Node::Kind::And) {
    const Scratch right(*this);
    unfold(node.left, sight, debt);
    unfold(node.right, sight, *right);
    return combine(debt, node.kind == Node::Kind::And, *right);
  }
  const Truth output = sight.outputs[node.left].value;
  if (output == Truth::Unknown)
    debt.set_owing(terms_.size(), unknown_term, 0);
  else if (output == truth_of(node.kind == Node::Kind::Leaf))
    debt.set_paid(terms_.size());
  else
    debt.set_unpayable(terms_.size());
}

/// `a until b` is `b or (a and the same again later)`; `a release b` is `b and (a or the same again later)`.
void Progression::resume(const Node& node, Nanoseconds deadline, const Sight& sight, Debt& debt, bool echoes) {
  const bool is_until = node.kind == Node::Kind::Until;
  const bool expires = !sight.moment.is_step && deadline <= sight.moment.time;
  if (!expires)
    debt.set_owing(terms_.size(), node.term, is_until ? -deadline : deadline);
  else if (is_until)
    debt.set_unpayable(terms_.size());
  else
    debt.set_paid(terms_.size());
  const Scratch operand(*this);
  for (const auto& [number, is_asked] : {std::pair(node.left, is_until), std::pair(node.right, !is_until)}) {
    if (is_asked && echoes && !has_news(number)) continue;
    unfold(number, sight, *operand);
    combine(debt, is_asked, *operand);
  }
}

void Progression::resume_next(const Node& node, const Sight& sight, Debt& debt) {
  const bool is_first = node.kind == Node::Kind::Next;
  if (is_first || has_news(node.left))
    unfold(node.left, sight, debt);
  else
    debt.set_paid(terms_.size());
  if (!sight.moment.goes_on) return;
  const Scratch rest(*this);
  (*rest).set_owing(terms_.size(), is_first ? nodes_[node.right].term : node.term, 0);
  combine(debt, true, *rest);
}

void Progression::resume_term(std::size_t term, Debt::Strength strength, const Sight& sight, Debt& debt) {
  const Node& node = nodes_[terms_[term]];
  if (term == unknown_term || (node.kind == Node::Kind::Next && (!sight.moment.is_step || sight.moment.repeats)))
    debt.set_owing(terms_.size(), term, strength);
  else if (node.kind < Node::Kind::Until)
    resume_next(node, sight, debt);
  else
    resume(node, deadline_of(term, strength), sight, debt, sight.echoes);
}

void Progression::combine(Debt& debt, bool both, const Debt& other) {
  constexpr std::size_t most_ways = 1024;
  overflowed_ = overflowed_ || (both ? debt.ways() * other.ways() : debt.ways() + other.ways()) > most_ways;
  if (overflowed_) return;
  if (both)
    debt.also_owe(other, *Scratch(*this));
  else
    debt.add_ways_of(other);
}

/// An earlier deadline asks more of an `until`, and a later one more of a `release`.
Nanoseconds Progression::deadline_of(std::size_t term, Debt::Strength strength) const {
  if (term == unknown_term || strength == Debt::not_owed || nodes_[terms_[term]].kind < Node::Kind::Until) return never;
  return nodes_[terms_[term]].kind == Node::Kind::Until ? -strength : strength;
}

Nanoseconds Progression::deadline(const Debt& debt) const {
  Nanoseconds earliest = never;
  for (std::size_t i = 0; i < debt.ways() && has_deadlines_; ++i)
    for (std::size_t term = 0; term < terms_.size(); ++term)
      earliest = std::min(earliest, deadline_of(term, debt.way(i)[term]));
  return earliest;
}

void Progression::postpone(Debt& debt, Nanoseconds delay) const {
  for (std::size_t term = unknown_term + 1; term < terms_.size(); ++term)
    if (const Node& node = nodes_[terms_[term]]; node.length != never)
      debt.add_strength(term, node.kind == Node::Kind::Until ? -delay : delay);
}

Progression::Standing Progression::standing(const Debt& debt) const {
  if (debt.is_unpayable()) return Standing::Broken;
  if (debt.is_paid()) return Standing::Held;
  const bool owes_only_unknown =
      debt.ways() == 1 && std::ranges::count(debt.way(0).subspan(1), Debt::not_owed) + 1 == std::ssize(terms_);
  return owes_only_unknown ? Standing::Unknown : Standing::Open;
}

Progression::Standing Progression::standing_at_end(const Debt& debt) {
  Standing best = Standing::Unknown;
  for (std::size_t i = 0; i < debt.ways(); ++i) {
    const Debt::Way way = debt.way(i);
    if (way[unknown_term] != Debt::not_owed) continue;
    // Only a `release` with no deadline is owed that strongly.
    if (std::ranges::all_of(way,
                            [](Debt::Strength strength) { return strength == Debt::not_owed || strength == never; }))
      return Standing::Held;
    best = Standing::Open;
  }
  return best;
}

} // namespace archec::monitor
