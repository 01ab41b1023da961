#include "search/components.hpp"

namespace archec::verify {

/// By Gabow's path-based method, with no recursion.
Components::Components(const Graph& graph, const EdgeFilter& counts) : numbers_(graph.size(), none) {
  constexpr std::uint32_t is_open = 1U << 31U; // Until a state has its component, its number is its place in `open`.
  struct Visit {
    StateId id;
    std::uint32_t next_edge;
  };
  std::vector<Visit> visits;
  std::vector<StateId> open;
  std::vector<std::uint32_t> roots;
  const auto enter = [&](StateId id) {
    roots.push_back(numbers_[id] = is_open | static_cast<std::uint32_t>(open.size()));
    open.push_back(id);
    visits.push_back({id, 0});
    for (const Edge& edge : graph.edges_of(id))
      if (edge.to != none) __builtin_prefetch(&numbers_[edge.to]);
  };
  const auto leave = [&](StateId id) {
    visits.pop_back();
    if (roots.back() != numbers_[id]) return;
    for (const std::size_t first = roots.back() & ~is_open; open.size() > first; open.pop_back())
      numbers_[members_.emplace_back(open.back())] = static_cast<std::uint32_t>(ends_.size());
    ends_.push_back(static_cast<std::uint32_t>(members_.size()));
    roots.pop_back();
  };
  members_.reserve(graph.size());
  for (StateId first = 0; first < graph.size(); ++first) {
    if (numbers_[first] == none) enter(first);
    while (!visits.empty()) {
      const StateId id = visits.back().id;
      const std::span<const Edge> edges = graph.edges_of(id);
      if (visits.back().next_edge == edges.size()) {
        leave(id);
      } else if (const Edge& edge = edges[visits.back().next_edge++]; edge.to != none && counts(id, edge)) {
        if (numbers_[edge.to] == none)
          enter(edge.to);
        else if (numbers_[edge.to] >= is_open)
          while (roots.back() > numbers_[edge.to]) roots.pop_back();
      }
    }
  }
}

} // namespace archec::verify
