// Where a graph's nodes, edges and labels go. Graphviz is not asked, since a report must come out the same on every
// machine, and on one that has nothing but archec.
#pragma once

#include "figures/graph.hpp"
#include "figures/svg.hpp"

namespace archec::figures {

struct Size {
  double width = 0;
  double height = 0;
};

/// What the texts take.
struct Sizes {
  std::vector<Size> nodes; ///< Of a node with children, its heading.
  std::vector<Size> labels;
};

struct Layout {
  struct Route {
    /// From the edge's `from` to its `to`. It passes each in the direction of reading, or against it.
    /// A loop has three: its ends, and between them its furthest point.
    std::vector<Point> points;
    Point label; ///< Its centre.
  };

  std::vector<Box> nodes;
  std::vector<Route> edges;
  Size size;
  bool reads_across = false;
};

Layout lay_out(const Graph& graph, Sizes sizes, bool reads_across);

} // namespace archec::figures
