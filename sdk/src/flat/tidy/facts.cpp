#include "flat/tidy/facts.hpp"

namespace archec::flat {
namespace {

using Kind = Node::Kind;
using sys::Op;

constexpr std::size_t longest_copy = 8;

std::optional<Place> place_of(CellId cell, const Term& position) {
  if (!position.exists()) return Place{cell};
  if (!position.is_constant()) return std::nullopt;
  return Place{cell, static_cast<std::uint32_t>(position->value.as_integer())};
}

Range meet(const Range& a, const Range& b) { return {std::max(a.low, b.low), std::min(a.high, b.high)}; }

/// The values of `own` that stand in that relation to one of `other`.
Range narrowed(Range own, Op op, const Range& other) {
  const auto moved = [](const Value& end, std::int64_t by) {
    const bool is_far_out = !between(-most_counted, most_counted - 1).contains(end);
    return is_far_out ? end : Value::integer(end.as_integer() + by);
  };
  switch (op) {
  case Op::Equal: return meet(own, other);
  case Op::Less: return meet(own, {own.low, moved(other.high, -1)});
  case Op::LessEqual: return meet(own, {own.low, other.high});
  case Op::Greater: return meet(own, {moved(other.low, 1), own.high});
  case Op::GreaterEqual: return meet(own, {other.low, own.high});
  default:
    if (other.low == other.high && own.low == other.low) own.low = moved(own.low, 1);
    if (other.low == other.high && own.high == other.low) own.high = moved(own.high, -1);
    return own;
  }
}

} // namespace

Facts::Fact Facts::fact_of(Place place) const {
  if (const auto known = facts_.find(place); known != facts_.end()) return known->second;
  const Cell& cell = net_->cells[place.cell];
  if (cell.is_kept() || (cell.role == Cell::Role::Signal && !knows_signals_)) return {cell.range};
  const Term initial = cell.at_first(place.position);
  return {initial->range, initial};
}

Term Facts::read(const Term& cell, const std::vector<Term>& position) const {
  const Term at = position.empty() ? Term() : position[0];
  const std::optional<Place> place = place_of(cell->index, at);
  // A position outside the array is only met on a way that no run takes.
  if (!place || place->position >= net_->cells[cell->index].initial.size()) return net_->read(cell->index, at);
  const Fact fact = fact_of(*place);
  return fact.copy.exists() ? value_of(fact.copy) : leaf(Kind::Cell, cell->index, cell->sort, fact.range, position);
}

Term Facts::value_of(const Term& term) const {
  return Substitution([&](const Term& node, const std::vector<Term>& operands) {
    Term value = node->kind == Kind::Cell ? read(node, operands) : rebuilt(node, operands);
    if (value->sort != Sort::Bool || value.is_constant() || truths_.empty()) return value;
    if (std::ranges::find(truths_, value) != truths_.end()) return truth(true);
    return std::ranges::find(truths_, !value) != truths_.end() ? truth(false) : value;
  })(term);
}

bool Facts::narrow(const Term& term, Op op, const Range& other) {
  if (term->kind != Kind::Cell || term->sort == Sort::Real) return true;
  const std::optional<Place> place = place_of(term->index, term->operands.empty() ? Term() : term->operands[0]);
  if (!place || place->position >= net_->cells[term->index].initial.size()) return true;
  const Range range = narrowed(fact_of(*place).range, op, other);
  facts_[*place] = {range};
  return range.low <= range.high;
}

bool Facts::assume(const Term& condition) {
  if (condition.is_constant()) return condition.is(true);
  const std::vector<Term>& operands = condition->operands;
  if (condition->is(Op::And)) return assume(operands[0]) && assume(value_of(operands[1]));
  if (condition->is(Op::Not) && operands[0]->is(Op::Or))
    return assume((!operands[0]->operands[0]) & !operands[0]->operands[1]);
  truths_.push_back(condition);
  if (condition->is(Op::Not)) return narrow(operands[0], Op::Equal, between(0, 0));
  if (condition->kind != Kind::Operation) return narrow(condition, Op::Equal, between(1, 1));
  if (!sys::is_comparison(condition->op)) return true;
  return narrow(operands[0], condition->op, operands[1]->range) &&
         narrow(operands[1], sys::mirrored(condition->op), operands[0]->range);
}

void Facts::forget_readers(const std::function<bool(const Node&)>& is_changed) {
  std::erase_if(truths_, [&](const Term& known) { return contains(known, is_changed); });
  for (auto& [place, fact] : facts_)
    if (fact.copy.exists() && !fact.copy.is_constant() && contains(fact.copy, is_changed)) fact.copy = {};
}

void Facts::assign(CellId id, const Term& value, const Term& position) {
  const Cell& cell = net_->cells[id];
  const std::optional<Place> place = place_of(id, position);
  if (!place) return forget(id, cell.range);
  const auto is_it = [&](const Node& node) { return node.kind == Kind::Cell && node.index == id; };
  forget_readers(is_it);
  const bool is_copied =
      value.is_constant() || (!cell.is_kept() && value->size <= longest_copy && !contains(value, is_it));
  const Range range = meet(value->range, cell.range);
  facts_[*place] = {range.low <= range.high ? range : cell.range, is_copied ? value : Term()};
}

void Facts::forget(CellId id, const Range& range) {
  forget_readers([&](const Node& node) { return node.kind == Kind::Cell && node.index == id; });
  for (std::uint32_t position = 0; position < net_->cells[id].initial.size(); ++position)
    facts_[{id, position}] = {range};
}

void Facts::forget(const Statement& statement) {
  const bool is_of_timer = statement.kind == Statement::Kind::Start || statement.kind == Statement::Kind::Stop;
  if (!is_of_timer && statement.kind != Statement::Kind::Push && statement.kind != Statement::Kind::Pop) return;
  forget_readers([&](const Node& node) {
    return node.index == statement.index && (is_of_timer ? node.kind == Kind::Running || node.kind == Kind::Due
                                                         : node.kind == Kind::Length || node.kind == Kind::Arriving);
  });
}

void Facts::forget(const Block& block) {
  for (const CellId cell : cells_assigned_in(*net_, block)) forget(cell, net_->cells[cell].range);
  for_each_statement(block, [&](const Statement& statement) { forget(statement); });
}

void Facts::join(const Facts& other) {
  std::erase_if(truths_,
                [&](const Term& known) { return std::ranges::find(other.truths_, known) == other.truths_.end(); });
  for (const auto& [place, fact] : other.facts_)
    if (!facts_.contains(place)) facts_.emplace(place, fact_of(place));
  for (auto& [place, fact] : facts_) {
    const Fact theirs = other.fact_of(place);
    fact = {hull(fact.range, theirs.range), fact.copy == theirs.copy ? fact.copy : Term()};
  }
}

} // namespace archec::flat
