#include "sweep.hpp"

namespace archec::uppaal {
namespace {

using Cells = std::set<CellId>;

bool drop_dead_ends(Automaton& automaton) {
  std::vector<bool> is_left(automaton.sites.size());
  std::vector<bool> is_entered(automaton.sites.size());
  is_entered[0] = true;
  for (const Edge& edge : automaton.edges) is_left[edge.from] = is_entered[edge.to] = true;
  return std::erase_if(automaton.edges, [&](const Edge& edge) {
           return (automaton.is_inside_step(edge.to) && !is_left[edge.to]) ||
                  (automaton.is_inside_step(edge.from) && !is_entered[edge.from]);
         }) > 0;
}

void drop_lone_sites(Automaton& automaton) {
  std::vector<SiteId> numbers(automaton.sites.size(), none);
  numbers[0] = 0;
  for (const Edge& edge : automaton.edges) numbers[edge.from] = 0;
  std::vector<Site> kept;
  for (SiteId site = 0; site < numbers.size(); ++site) {
    if (numbers[site] == none && automaton.is_inside_step(site)) continue;
    numbers[site] = static_cast<SiteId>(kept.size());
    kept.push_back(automaton.sites[site]);
  }
  automaton.sites = std::move(kept);
  for (Edge& edge : automaton.edges) std::tie(edge.from, edge.to) = std::pair(numbers[edge.from], numbers[edge.to]);
  if (automaton.broken != none) automaton.broken = numbers[automaton.broken];
}

bool are_opposite(const Term& a, const Term& b) { return a == !b; }
bool are_opposite(const Timing& a, const Timing& b) {
  return a.clock == b.clock && a.ticks == b.ticks &&
         std::minmax(a.op, b.op) == std::minmax<Op>(Op::Less, Op::GreaterEqual);
}

/// If the two differ only in one test and its opposite, takes that out of the first.
template <class Test>
bool cancel(std::vector<Test>& tests, const std::vector<Test>& others) {
  if (tests.size() != others.size()) return false;
  const auto [own, other] = std::ranges::mismatch(tests, others);
  if (own == tests.end() || !are_opposite(*own, *other) || !std::equal(own + 1, tests.end(), other + 1)) return false;
  tests.erase(own);
  return true;
}

bool absorb(Edge& edge, const Edge& other) {
  const auto effect = [](const Edge& each) {
    return std::tie(each.to, each.sync, each.deed, each.move, each.picks, each.updates);
  };
  if (effect(edge) != effect(other)) return false;
  if (edge.timings != other.timings) return edge.conditions == other.conditions && cancel(edge.timings, other.timings);
  return edge.conditions == other.conditions || cancel(edge.conditions, other.conditions);
}

bool merge_edges(Automaton& automaton) {
  std::vector<Edge> kept;
  std::map<SiteId, std::vector<std::size_t>> leaving;
  const std::size_t before = automaton.edges.size();
  for (Edge& edge : automaton.edges) {
    std::vector<std::size_t>& siblings = leaving[edge.from];
    if (std::ranges::any_of(siblings, [&](std::size_t each) { return absorb(kept[each], edge); })) continue;
    siblings.push_back(kept.size());
    kept.push_back(std::move(edge));
  }
  automaton.edges = std::move(kept);
  return automaton.edges.size() < before;
}

void add_with_conjuncts(const Term& condition, std::vector<Term>& known) {
  known.push_back(condition);
  if (!condition->is(Op::And)) return;
  for (const Term& operand : condition->operands) add_with_conjuncts(operand, known);
}

class Sweep {
public:
  Sweep(const Net& net, Automaton& automaton) : net_(net), automaton_(automaton), live_(automaton.sites.size()) {}

  void run(const std::map<ChannelId, std::vector<CellId>>& given_on) {
    // What a link gives on one edge can be cleared only on the next.
    for (const Edge& edge : automaton_.edges)
      if (const auto given = edge.sync ? given_on.find(edge.sync->channel) : given_on.end(); given != given_on.end())
        live_[edge.to].insert(given->second.begin(), given->second.end());
    find_live();
    for (Edge& edge : automaton_.edges) {
      Cells live = live_[edge.to];
      edge.updates = needed(edge, live);
      Cells used = live_[edge.from];

      for (const Update& update : edge.updates)
        if (is_scratch(update)) used.insert(update.target);
      for (const CellId cell : used)
        if (!live_[edge.to].contains(cell)) clear(cell, edge);
    }
  }

private:
  bool is_scratch(CellId cell) const { return net_.cells[cell].role == Cell::Role::Scratch; }
  bool is_scratch(const Update& update) const { return !update.is_of_clock && is_scratch(update.target); }

  void find_live() {
    for (bool has_grown = true; std::exchange(has_grown, false);) {
      // Backward, as liveness flows, so that few rounds are needed.
      for (std::size_t i = automaton_.edges.size(); i-- > 0;) {
        const Edge& edge = automaton_.edges[i];
        if (!automaton_.is_inside_step(edge.from)) continue;
        Cells live = live_[edge.to];
        needed(edge, live);
        for (const CellId cell : live) has_grown = live_[edge.from].insert(cell).second || has_grown;
      }
    }
  }

  /// Takes `live` from after the edge to before it.
  std::vector<Update> needed(const Edge& edge, Cells& live) const {
    std::vector<Update> kept;
    std::set<std::pair<bool, std::uint32_t>> overwritten;
    const auto read = [&](CellId cell) {
      overwritten.erase({false, cell});
      if (is_scratch(cell)) live.insert(cell);
    };
    for (const Update& update : std::vector(edge.updates.rbegin(), edge.updates.rend())) {
      const bool is_whole = !update.position.exists();
      if (is_scratch(update) && !live.contains(update.target)) continue;
      if (is_whole && !overwritten.emplace(update.is_of_clock, update.target).second) continue;
      if (is_scratch(update) && is_whole) live.erase(update.target);
      for_each_read(update, read);
      kept.push_back(update);
    }
    for (const Term& condition : edge.conditions) for_each_read(condition, read);
    std::ranges::reverse(kept);
    return kept;
  }

  void clear(CellId id, Edge& edge) const {
    const Cell& cell = net_.cells[id];
    for (std::uint32_t i = 0; i < cell.initial.size(); ++i)
      edge.updates.push_back({id, cell.at_first(i), cell.length > 0 ? flat::number(i) : Term()});
  }

  const Net& net_;
  Automaton& automaton_;
  std::vector<Cells> live_; ///< At each site, the scratch cells that may be read before they are assigned.
};

} // namespace

void use_guard(Edge& edge) {
  std::vector<Term> known;
  for (const Term& condition : edge.conditions) add_with_conjuncts(condition, known);
  for (Update& update : std::exchange(edge.updates, {})) {
    update.value = flat::Substitution([&](const Term& node, const std::vector<Term>& /*operands*/) {
      if (node->sort != flat::Sort::Bool) return Term();
      if (std::ranges::count(known, node) > 0) return flat::truth(true);
      return std::ranges::count(known, !node) > 0 ? flat::truth(false) : Term();
    })(update.value);
    const auto is_target = [&](const flat::Node& node) {
      return !update.is_of_clock && node.kind == flat::Node::Kind::Cell && node.index == update.target;
    };
    if (is_target(*update.value) && !update.position.exists()) continue;
    std::erase_if(known, [&](const Term& each) { return contains(each, is_target); });
    edge.updates.push_back(std::move(update));
  }
}

void prune(Automaton& automaton) {
  for (Edge& edge : automaton.edges) std::erase_if(edge.conditions, [](const Term& each) { return each.is(true); });
  while (drop_dead_ends(automaton) || merge_edges(automaton)) {
  }
  drop_lone_sites(automaton);
}

void sweep(const Net& net, Automaton& automaton, const std::set<CellId>& unread,
           const std::map<ChannelId, std::vector<CellId>>& given_on) {
  for (Edge& edge : automaton.edges)
    std::erase_if(edge.updates, [&](const Update& each) { return !each.is_of_clock && unread.contains(each.target); });
  std::ranges::for_each(automaton.edges, use_guard);
  Sweep(net, automaton).run(given_on);
}

} // namespace archec::uppaal
