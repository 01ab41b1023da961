#include "figures/layout/layers.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>
#include <span>
#include <tuple>

namespace archec::figures {
namespace {

using Order = std::vector<std::vector<std::size_t>>; ///< Each row's items, from the left.

class Arranger {
public:
  explicit Arranger(Layers& layers)
      : layers_(layers), items_(layers.items), above_(items_.size()), below_(items_.size()) {
    for (std::size_t i = 0; i < items_.size(); ++i) {
      order_.resize(std::max(order_.size(), items_[i].row + 1));
      order_[items_[i].row].push_back(i);
    }
    for (const Layers::Tie& tie : layers.ties) {
      below_[tie.upper].push_back({tie.lower, tie.lower_offset - tie.upper_offset});
      above_[tie.lower].push_back({tie.upper, tie.upper_offset - tie.lower_offset});
    }
  }

  void arrange() {
    untangle();
    constexpr int rounds = 40;
    for (int round = 0; round < rounds; ++round) sweep(round, [&](std::vector<std::size_t>& row) { straighten(row); });
    for (int round = 0; round < 3; ++round) iron();
    move_to_left_edge();
    stack_rows();
  }

private:
  struct Neighbour {
    std::size_t item;
    double offset; ///< From that one's `x` to the `x` at which the tie would be straight.
  };

  /// Downwards in even rounds, and upwards in odd ones.
  template <class Visit>
  void sweep(int round, const Visit& visit) {
    for (std::size_t i = 0; i < order_.size(); ++i) visit(order_[round % 2 == 0 ? i : order_.size() - 1 - i]);
  }

  bool is_line(std::size_t item) const { return items_[item].left + items_[item].right == 0; }

  double gap_between(std::size_t a, std::size_t b) const {
    return items_[a].right + items_[b].left + (is_line(a) || is_line(b) ? 12 : 18);
  }

  /// Side by side around 0.
  void pack(const std::vector<std::size_t>& row) {
    double x = 0;
    for (std::size_t i = 0; i < row.size(); ++i) items_[row[i]].x = x += i > 0 ? gap_between(row[i - 1], row[i]) : 0;
    for (const std::size_t item : row) items_[item].x -= x / 2;
  }

  void untangle() {
    for (const std::vector<std::size_t>& row : order_) pack(row);
    Order best = order_;
    std::size_t fewest = crossings();
    constexpr int rounds = 12;
    for (int round = 0; round < rounds && fewest > 0; ++round) {
      sweep(round, [&](std::vector<std::size_t>& row) { sort_by(round % 2 == 0 ? above_ : below_, row); });
      if (const std::size_t count = crossings(); count < fewest) std::tie(best, fewest) = std::pair(order_, count);
    }
    order_ = std::move(best);
    for (const std::vector<std::size_t>& row : order_) pack(row);
  }

  void sort_by(const std::vector<std::vector<Neighbour>>& neighbours, std::vector<std::size_t>& row) {
    for (const std::size_t item : row) {
      double sum = 0;
      for (const Neighbour& other : neighbours[item]) sum += items_[other.item].x + other.offset;
      if (!neighbours[item].empty()) items_[item].x = sum / static_cast<double>(neighbours[item].size());
    }
    std::ranges::stable_sort(row, {},
                             [&](std::size_t item) { return std::pair(!items_[item].is_title, items_[item].x); });
    pack(row);
  }

  std::size_t crossings() const {
    std::vector<std::vector<std::pair<double, double>>> ends(order_.size());
    for (const Layers::Tie& tie : layers_.ties)
      ends[items_[tie.upper].row].emplace_back(items_[tie.upper].x + tie.upper_offset,
                                               items_[tie.lower].x + tie.lower_offset);
    std::size_t count = 0;
    for (const auto& row : ends)
      for (const auto& [a_top, a_foot] : row)
        for (const auto& [b_top, b_foot] : row) count += a_top < b_top && a_foot > b_foot ? 1 : 0;
    return count;
  }

  /// Moves each item towards its neighbours. A long line pulls hardest, since its bends would show most.
  void straighten(const std::vector<std::size_t>& row) {
    std::vector<double> wanted;
    std::vector<double> weights;
    std::vector<double> gaps;
    for (const std::size_t item : row) {
      double weight = 0.01;
      double sum = 0;
      for (const auto* side : {&above_[item], &below_[item]})
        for (const Neighbour& other : *side) {
          const double pull = is_passage(item) && is_passage(other.item) ? 8 : 1;
          sum += pull * (items_[other.item].x + other.offset);
          weight += pull;
        }
      if (!wanted.empty()) gaps.push_back(gap_between(row[wanted.size() - 1], item));
      wanted.push_back(sum / weight);
      weights.push_back(weight);
    }
    const std::vector<double> places = spread(wanted, weights, gaps);
    for (std::size_t i = 0; i < row.size(); ++i) items_[row[i]].x = places[i];
  }

  bool is_passage(std::size_t item) const { return is_line(item) || items_[item].row % 2 == 1; }

  /// Averaging leaves a line with a small bend in every row. This keeps each straight for as far as there is room.
  void iron() {
    for (std::size_t node = 0; node < items_.size(); ++node)
      for (const Neighbour& first :
           is_passage(node) && !above_[node].empty() ? std::vector<Neighbour>() : below_[node]) {
        std::vector<std::size_t> line;
        if (is_passage(node)) line.push_back(node);
        for (std::size_t at = first.item; is_passage(at); at = below_[at][0].item) {
          line.push_back(at);
          if (below_[at].empty()) break;
        }
        if (!line.empty()) iron(line);
      }
  }

  void iron(std::span<const std::size_t> line) {
    const auto end_at = [&](const std::vector<Neighbour>& side) {
      return side.empty() ? std::nullopt : std::optional(items_[side[0].item].x + side[0].offset);
    };
    const double goal = end_at(below_[line.back()]).value_or(end_at(above_[line[0]]).value_or(0));
    std::optional<double> x = end_at(above_[line[0]]);
    while (!line.empty()) {
      auto [low, high] = room_of(line[0]);
      std::size_t run = 1;
      for (; run < line.size() && room_of(line[run]).first <= high && room_of(line[run]).second >= low; ++run)
        std::tie(low, high) =
            std::pair(std::max(low, room_of(line[run]).first), std::min(high, room_of(line[run]).second));
      const bool can_stay = x && *x >= low && *x <= high;
      const double wanted = run == line.size() || !x ? goal : *x;
      if (!can_stay) x = std::max(low, std::min(wanted, high));
      for (const std::size_t item : line.first(run)) items_[item].x = *x;
      line = line.subspan(run);
    }
  }

  /// Between its neighbours in its row.
  std::pair<double, double> room_of(std::size_t item) const {
    constexpr double far = std::numeric_limits<double>::infinity();
    const std::vector<std::size_t>& row = order_[items_[item].row];
    const auto at = std::ranges::find(row, item);
    return {at == row.begin() ? -far : items_[at[-1]].x + gap_between(at[-1], item),
            at + 1 == row.end() ? far : items_[at[1]].x - gap_between(item, at[1])};
  }

  void move_to_left_edge() {
    double least = std::numeric_limits<double>::max();
    for (const Layers::Item& item : items_)
      // A title with nothing beside it need not push the rest aside.
      if (!item.is_title || order_[item.row].size() > 1) least = std::min(least, item.x - item.left);
    for (Layers::Item& item : items_) {
      item.x = item.is_title ? item.left : item.x - least;
      layers_.width = std::max(layers_.width, item.x + item.right);
    }
  }

  /// The further a line moves sideways between two rows, the more room it gets.
  void stack_rows() {
    double y = 0;
    for (const std::vector<std::size_t>& row : order_) {
      double height = 0;
      double travel = 0;
      for (const std::size_t item : row) {
        height = std::max(height, items_[item].height);
        for (const Neighbour& next : below_[item])
          travel = std::max(travel, std::abs(items_[next.item].x + next.offset - items_[item].x));
      }
      layers_.rows.push_back({y, y + height});
      if (!row.empty()) y += height + 12 + std::min(2.6 * std::sqrt(travel), 64.0);
    }
  }

  Layers& layers_;
  std::vector<Layers::Item>& items_;
  std::vector<std::vector<Neighbour>> above_;
  std::vector<std::vector<Neighbour>> below_;
  Order order_;
};

} // namespace

void Layers::arrange() { Arranger(*this).arrange(); }

/// With the gaps taken out, this is isotonic regression: neighbours that are out of order move as one.
std::vector<double> spread(const std::vector<double>& wanted, const std::vector<double>& weights,
                           const std::vector<double>& gaps) {
  struct Pool {
    double place;
    double weight;
    std::size_t size;
  };
  std::vector<double> starts(gaps.size() + 1);
  std::partial_sum(gaps.begin(), gaps.end(), starts.begin() + 1);
  std::vector<Pool> pools;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    Pool pool{wanted[i] - starts[i], weights[i], 1};
    for (; !pools.empty() && pools.back().place > pool.place; pools.pop_back()) {
      const Pool& last = pools.back();
      const double weight = last.weight + pool.weight;
      pool = {(last.place * last.weight + pool.place * pool.weight) / weight, weight, last.size + pool.size};
    }
    pools.push_back(pool);
  }
  std::vector<double> places;
  for (const Pool& pool : pools)
    for (std::size_t i = 0; i < pool.size; ++i) places.push_back(pool.place + starts[places.size()]);
  return places;
}

} // namespace archec::figures
