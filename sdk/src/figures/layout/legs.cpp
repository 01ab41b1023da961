#include "figures/layout/legs.hpp"

#include <algorithm>

namespace archec::figures {
namespace {

using Lineage = std::vector<std::size_t>; ///< From the outermost box down to a node.

/// An edge, below the innermost box that has both of its ends. An end that is that box itself has no lineage.
struct Span {
  std::size_t box = 0;
  Lineage from;
  Lineage to;

  bool joins_siblings() const { return !from.empty() && !to.empty(); }
};

Lineage lineage_of(const Graph& graph, std::size_t node) {
  Lineage lineage;
  for (std::optional<std::size_t> at = node; at; at = graph.nodes[*at].parent) lineage.insert(lineage.begin(), *at);
  return lineage;
}

Span span_of(const Graph& graph, const Graph::Edge& edge) {
  const Lineage from = lineage_of(graph, edge.from);
  const Lineage to = lineage_of(graph, edge.to);
  const auto [own_from, own_to] = std::ranges::mismatch(from, to);
  return {
      own_from == from.begin() ? graph.nodes.size() : *std::prev(own_from), {own_from, from.end()}, {own_to, to.end()}};
}

/// The nodes, so that as few edges as it easily can run from a later one to an earlier: in reverse postorder.
std::vector<std::size_t> reading_order(const std::vector<std::vector<std::size_t>>& successors) {
  std::vector<std::size_t> order;
  std::vector<bool> is_seen(successors.size());
  const auto visit = [&](const auto& self, std::size_t node) -> void {
    if (is_seen[node]) return;
    is_seen[node] = true;
    for (const std::size_t next : successors[node]) self(self, next);
    order.push_back(node);
  };
  for (std::size_t node = 0; node < successors.size(); ++node) visit(visit, node);
  std::ranges::reverse(order);
  return order;
}

/// As high as each can be, but a node with nothing above it sits right over what it leads to.
std::vector<std::size_t> levels_of(const std::vector<std::size_t>& order,
                                   const std::vector<std::vector<std::size_t>>& below) {
  std::vector<std::size_t> levels(order.size());
  for (const std::size_t node : order)
    for (const std::size_t next : below[node]) levels[next] = std::max(levels[next], levels[node] + 1);
  const auto level_of = [&](std::size_t node) { return levels[node]; };
  for (const std::size_t node : order)
    if (levels[node] == 0 && !below[node].empty())
      levels[node] = level_of(std::ranges::min(below[node], {}, level_of)) - 1;
  return levels;
}

void add_legs(std::size_t edge, const Span& span, Legs& legs) {
  const auto [upper, lower] = legs.runs_upwards[edge] ? std::tie(span.to, span.from) : std::tie(span.from, span.to);
  for (std::size_t i = 1; i < upper.size(); ++i) legs.inside[upper[i - 1]].push_back({edge, upper[i], std::nullopt});
  legs.inside[span.box].push_back({edge, upper.empty() ? std::nullopt : std::optional(upper[0]), lower[0], true});
  for (std::size_t i = 1; i < lower.size(); ++i) legs.inside[lower[i - 1]].push_back({edge, std::nullopt, lower[i]});
}

} // namespace

Legs::Legs(const Graph& graph)
    : children(graph.children()), inside(children.size()), loops(children.size()), runs_upwards(graph.edges.size()) {
  std::vector<Span> spans;
  std::vector<std::vector<std::size_t>> successors(graph.nodes.size());
  for (const Graph::Edge& edge : graph.edges)
    if (const Span& span = spans.emplace_back(span_of(graph, edge)); span.joins_siblings())
      successors[span.from[0]].push_back(span.to[0]);
  const std::vector<std::size_t> order = reading_order(successors);
  std::vector<std::size_t> positions(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) positions[order[i]] = i;

  std::vector<std::vector<std::size_t>> below(graph.nodes.size());
  for (std::size_t edge = 0; edge < spans.size(); ++edge) {
    const Span& span = spans[edge];
    if (span.from.empty() && span.to.empty()) {
      loops[span.box].push_back(edge);
      continue;
    }
    runs_upwards[edge] = span.joins_siblings() ? positions[span.from[0]] > positions[span.to[0]] : span.to.empty();
    if (span.joins_siblings())
      runs_upwards[edge] ? below[span.to[0]].push_back(span.from[0]) : below[span.from[0]].push_back(span.to[0]);
    add_legs(edge, span, *this);
  }
  levels = levels_of(order, below);
}

} // namespace archec::figures
