// Sugiyama's method for one level of a graph: given each item's row, it finds their order in it and their places.
#pragma once

#include <cstddef>
#include <vector>

namespace archec::figures {

struct Layers {
  struct Item {
    std::size_t row = 0;
    double left = 0; ///< How far it reaches from `x`.
    double right = 0;
    double height = 0;
    bool is_title = false; ///< It stays at the left edge.
    double x = 0;
  };

  /// A piece of a line, between items of neighbouring rows. It meets each so far from its `x`.
  struct Tie {
    std::size_t upper = 0;
    std::size_t lower = 0;
    double upper_offset = 0;
    double lower_offset = 0;
  };

  struct Row {
    double top = 0;
    double bottom = 0;
  };

  std::size_t add(Item item) {
    items.push_back(item);
    return items.size() - 1;
  }
  /// Sets each item's `x`, and the rest below.
  void arrange();

  std::vector<Item> items;
  std::vector<Tie> ties;

  std::vector<Row> rows;
  double width = 0;
};

/// The places nearest to those `wanted` that keep their order, with at least `gaps[i]` between i and the next.
std::vector<double> spread(const std::vector<double>& wanted, const std::vector<double>& weights,
                           const std::vector<double>& gaps);

} // namespace archec::figures
