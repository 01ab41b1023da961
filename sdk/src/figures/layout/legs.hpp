// An edge that leaves or enters a box is cut at its border, so that each box's inside can be laid out by itself.
#pragma once

#include "figures/graph.hpp"

namespace archec::figures {

/// The piece of an edge that lies directly in one box. It runs downwards.
struct Leg {
  std::size_t edge = 0;
  std::optional<std::size_t> upper; ///< A child of the box; nothing for its top border.
  std::optional<std::size_t> lower; ///< The same; nothing for its bottom border.
  bool has_label = false;
};

/// Its lists by node have one more entry, last, for the graph itself.
struct Legs {
  explicit Legs(const Graph& graph);

  std::vector<std::vector<std::size_t>> children;
  std::vector<std::vector<Leg>> inside;        ///< By node.
  std::vector<std::vector<std::size_t>> loops; ///< By node: the edges from it to itself.
  std::vector<std::size_t> levels;             ///< By node: every leg goes from a lower number to a higher.
  std::vector<bool> runs_upwards;              ///< By edge: it had to be turned round, to break a circle.
};

} // namespace archec::figures
