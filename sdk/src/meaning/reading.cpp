#include "meaning/reading.hpp"

#include "system/logic.hpp"

namespace archec::meaning {

using Kind = sys::Formula::Kind;

Reading::Reading(const sys::System& bare, Atoms events, std::span<const sys::Property> properties)
    : bare_(bare), events_(events), observed_(bare.observables.size()), evaluator_(bare, observed_) {
  for (const sys::Property& property : properties)
    statements_.push_back({property.trigger ? std::optional(add(*property.trigger)) : std::nullopt, add(property.claim),
                           property.scope == sys::Property::Scope::AtStart});
}

Reading::NodeId Reading::add(const sys::Formula& formula) {
  Node node{{.formula = &formula, .kind = formula.kind}, has_future(formula)};
  if (!formula.operands.empty()) {
    node.left = add(formula.operands.front());
    node.right = formula.operands.size() > 1 ? add(formula.operands[1]) : node.left;
  }
  const auto known = std::ranges::find_if(nodes_, [&](const Node& other) {
    return other.left == node.left && other.right == node.right && same(*other.formula, formula);
  });
  if (known != nodes_.end()) return static_cast<NodeId>(known - nodes_.begin());
  if (formula.looks_back() && !formula.operands.empty()) node.learn_operands(bare_, settling_);
  nodes_.push_back(node);
  return static_cast<NodeId>(nodes_.size() - 1);
}

void Reading::read(const Run& run) {
  cells_.assign(nodes_.size(), {});
  std::ranges::fill(observed_, Value());
  moments_.clear();
  truths_.clear();
  for (std::size_t i = 0; i < run.steps.size(); ++i) {
    const Run::Step& step = run.steps[i];
    if (i == run.last_round) last_round_ = moments_.size();
    show(step, events_, observed_);
    const monitor::GatePass pass = observe({step.time});
    show({step.holding & ~events_, step.time}, events_, observed_);
    look_until(i + 1 < run.steps.size() ? run.steps[i + 1].time : run.end, pass, (step.holding & events_) != 0);
  }
  truths_read_ += truths_.size();
  period_ = run.end - run.steps[run.last_round].time;
  for (NodeId id = 0; id < nodes_.size(); ++id)
    for (std::size_t at = 0; at < moments_.size() && nodes_[id].has_future; ++at)
      truths_[at * nodes_.size() + id] = look_ahead(nodes_[id], at);
}

/// As the monitors' engine does: once in a lull that is long enough to matter, and whenever a duration runs out.
void Reading::look_until(Nanoseconds time, const monitor::GatePass& step, bool had_event) {
  const Nanoseconds now = moments_.back().time;
  const bool lulls = (had_event || step.has_edge) && monitor::after(now, settling_.lull) < time;
  for (Nanoseconds due = lulls ? now : step.due; due < time;) due = observe({due, false}).due;
}

monitor::GatePass Reading::observe(monitor::Moment moment) {
  monitor::GatePass pass;
  moments_.push_back(moment);
  for (NodeId id = 0; id < nodes_.size(); ++id) {
    const Node& node = nodes_[id];
    monitor::Cell& cell = cells_[id];
    if (node.kind == Kind::Atom)
      cell.value = monitor::truth_of(evaluator_.evaluate(node.formula->expr));
    else if (node.kind == Kind::Elapsed)
      elapsed(cell, *node.formula, evaluator_.evaluate(node.formula->expr), moment, pass.due);
    else if (node.kind == Kind::Changes)
      changes(cell, evaluator_.evaluate(node.formula->expr));
    else if (!node.has_future)
      update(node, cell, cells_, moment, pass);
    pass.has_edge = pass.has_edge || (is_edge(node.kind) && cell.value == Truth::True);
    truths_.push_back(cell.value);
  }
  return pass;
}

Truth Reading::look_ahead(const Node& node, std::size_t at) const {
  const Truth left = truth(node.left, at);
  const Truth right = truth(node.right, at);
  switch (node.kind) {
  case Kind::Not: return !left;
  case Kind::And: return std::min(left, right);
  case Kind::Or: return std::max(left, right);
  case Kind::Implies: return std::max(!left, right);
  case Kind::Next: return truth(node.left, next_step(at));
  default: return until(node, at);
  }
}

/// `a release b` is `not (not a until not b)`.
Truth Reading::until(const Node& node, std::size_t at) const {
  const auto seen = [&](Truth truth) { return node.kind == Kind::Until ? truth : !truth; };
  Nanoseconds deadline = monitor::after(moments_[at].time, node.formula->bound.value_or(monitor::never));
  Truth reached = Truth::False;
  Truth kept = Truth::True;
  for (std::size_t count = 0; count < moments_.size() && reached < kept && moments_[at].time <= deadline; ++count) {
    reached = std::max(reached, std::min(kept, seen(truth(node.right, at))));
    kept = std::min(kept, seen(truth(node.left, at)));
    if (++at < moments_.size()) continue;
    at = last_round_;
    deadline -= period_;
  }
  return seen(reached);
}

std::size_t Reading::next_step(std::size_t at) const {
  while (++at < moments_.size())
    if (moments_[at].is_step) return at;
  return last_round_;
}

bool Reading::is_claimed(const Statement& statement, std::size_t at) const {
  return (!statement.at_start || at == 0) && (!statement.trigger || truth(*statement.trigger, at) == Truth::True);
}

std::optional<std::size_t> Reading::first_broken(const Statement& statement) const {
  for (std::size_t at = 0; at < moments_.size(); ++at)
    if (truth(statement.claim, at) == Truth::False && is_claimed(statement, at)) return at;
  return std::nullopt;
}

} // namespace archec::meaning
