#include "slice/flows.hpp"

#include "slice/wiring.hpp"

#include <numeric>
#include <unordered_set>

namespace archec::verify {

bool Test::holds_for(const Value& value) const {
  eval::RunError ignored{};
  if (value.is_real() || constant.is_real())
    return eval::apply(op, Value::real(value.as_real()), Value::real(constant.as_real()), ignored).is_true();
  return eval::apply(op, value, constant, ignored).is_true();
}

Flows::Flows(const Stage& stage) : stage_(stage), longest_waits_(stage.image.slots.size()) {
  add_nodes(stage.image.memory.size());
  first_slot_ = add_nodes(stage.image.slots.size());
  first_move_ = add_nodes(stage.moves.size());
  first_failure_ = add_nodes(stage.system.parts.size() + 1);
  thaw_ = add_nodes();
  for (const engine::Crossing& crossing : stage.image.crossings)
    for (Passing& passing : passings_.emplace_back()) passing = {add_nodes(), add_nodes(crossing.words)};
  Wiring(*this).wire();
  forward_.build(added_, size_, &Flow::from);
  backward_.build(std::move(added_), size_, &Flow::to);
}

void Flows::Index::build(std::vector<Flow> all, std::size_t nodes, Node Flow::* key) {
  flows = std::move(all);
  std::ranges::stable_sort(flows, {}, key);
  firsts.assign(nodes + 1, 0);
  for (const Flow& flow : flows) ++firsts[flow.*key + 1];
  std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
}

void Flows::add(Node from, Node to, const Test& test) {
  added_.push_back({from, to, Flow::Kind::Test, static_cast<std::uint32_t>(tests_.size())});
  tests_.push_back(test);
}

void Flows::add_copies(Node from, Node to, std::size_t count) {
  for (Node i = 0; i < count; ++i) add(from + i, to + i, Flow::Kind::Copy);
}

Node Flows::runs(sys::PartId part, prog::ProcedureId procedure) const {
  const auto found = runs_.find({part, procedure});
  return found != runs_.end() ? found->second : none;
}

Node Flows::choice(const engine::Site& site) const {
  const auto found = choices_.find({site.part, site.statement});
  return found != choices_.end() ? found->second : none;
}

bool Flows::stays_in(Node node, const Range& range) const {
  std::unordered_set<Node> seen{node};
  for (Nodes open{node}; !open.empty();) {
    const Node next = open.back();
    open.pop_back();
    const auto known = ranges_.find(next);
    if (known != ranges_.end() && range.contains(known->second.low) && range.contains(known->second.high)) continue;
    // What is copied may be held to this node's own range.
    if (known != ranges_.end() && (known->second.high < range.low || known->second.low > range.high)) return false;
    if (is_variable(next) || std::ranges::count(into(next), Flow::Kind::Copy, &Flow::kind) == 0) return false;
    for (const Flow& flow : into(next))
      if (flow.kind == Flow::Kind::Copy && seen.insert(flow.from).second) open.push_back(flow.from);
  }
  return true;
}

} // namespace archec::verify
