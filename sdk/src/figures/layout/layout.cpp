// All of this works downwards. A graph that reads across is mirrored on its diagonal before and after.
#include "figures/layout/layout.hpp"

#include "figures/layout/layers.hpp"
#include "figures/layout/legs.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace archec::figures {
namespace {

constexpr double padding = 12;
constexpr double port_spacing = 14;
constexpr double loop_reach = 24;
constexpr double widest_row = 820;

/// The inside of one box. Row 0 is its top border, nodes are in the even rows from 2 on, and labels between them.
struct Interior {
  Layers layers;
  std::vector<std::vector<std::size_t>> chains; ///< By leg: its item in each row that it touches.
  std::map<std::size_t, double> crossings;      ///< By edge: where it meets the border, from the box's left.
  double left = 0;                              ///< Of its contents.
  double top = 0;
};

class Placer {
public:
  Placer(const Graph& graph, Sizes sizes, bool reads_across)
      : graph_(graph), legs_(graph), sizes_(std::move(sizes)), reads_across_(reads_across), root_(graph.nodes.size()),
        interiors_(root_ + 1), items_(root_), boxes_(root_ + 1), routes_(graph.edges.size()) {
    sizes_.nodes.emplace_back();
  }

  Layout lay_out() {
    measure(root_);
    place(root_);
    for (std::size_t edge = 0; edge < routes_.size(); ++edge) {
      std::ranges::stable_sort(routes_[edge].points, {}, &Point::y);
      if (legs_.runs_upwards[edge]) std::ranges::reverse(routes_[edge].points);
    }
    const Box whole = boxes_.back();
    boxes_.pop_back();
    return {std::move(boxes_), std::move(routes_), {whole.width, whole.height}, reads_across_};
  }

private:
  void measure(std::size_t box) {
    boxes_[box] = {.width = sizes_.nodes[box].width, .height = sizes_.nodes[box].height};
    if (legs_.children[box].empty()) return;
    for (const std::size_t child : legs_.children[box]) measure(child);
    Interior& interior = interiors_[box];
    // The heading is at the top in either direction of reading.
    const Size heading = sizes_.nodes[box];
    if (!reads_across_ && box != root_)
      interior.layers.add({.right = heading.width - padding, .height = heading.height - padding, .is_title = true});
    const std::size_t last_row = add_children(box) + 1;
    for (const Leg& leg : legs_.inside[box]) interior.chains.push_back(add_chain(box, leg, last_row));
    interior.layers.arrange();

    const double margin = box == root_ ? 2 : padding;
    const double contents = interior.layers.rows.back().bottom;
    interior.left = reads_across_ ? std::max(heading.width, margin) : margin;
    interior.top = reads_across_ ? std::max(margin, (heading.height - contents) / 2) : 0;
    if (box == root_) interior.top = margin;
    boxes_[box].width = interior.left + interior.layers.width + margin;
    boxes_[box].height = std::max(heading.height, interior.top + contents + margin);
    for (std::size_t i = 0; i < interior.chains.size(); ++i)
      if (const Leg& leg = legs_.inside[box][i]; !leg.has_label)
        interior.crossings[leg.edge] =
            interior.left + interior.layers.items[leg.upper ? interior.chains[i].back() : interior.chains[i][0]].x;
  }

  /// Gives the last row that has any.
  std::size_t add_children(std::size_t box) {
    std::vector<double> filled; ///< By level. A node with no edge goes in the first that has room.
    std::size_t last_row = 0;
    for (const bool is_joined : {true, false})
      for (const std::size_t child : legs_.children[box]) {
        if (is_joined != (legs_at(box, child) > 0)) continue;
        Layers::Item item = item_for(box, child);
        const double width = item.left + item.right + padding;
        std::size_t level = legs_.levels[child];
        while (!is_joined && !reads_across_ && level < filled.size() && filled[level] + width > widest_row) ++level;
        filled.resize(std::max(filled.size(), level + 1));
        filled[level] += width;
        item.row = 2 + 2 * level;
        last_row = std::max(last_row, item.row);
        items_[child] = interiors_[box].layers.add(item);
      }
    return last_row;
  }

  /// On the side that has more.
  std::size_t legs_at(std::size_t box, std::size_t child) const {
    return static_cast<std::size_t>(std::max(std::ranges::count(legs_.inside[box], child, &Leg::upper),
                                             std::ranges::count(legs_.inside[box], child, &Leg::lower)));
  }

  /// Makes the node large enough for its edges. Its loops stand at its right.
  Layers::Item item_for(std::size_t box, std::size_t child) {
    Size loops;
    for (const std::size_t edge : legs_.loops[child])
      loops = {std::max(loops.width, loop_reach + 4 + sizes_.labels[edge].width), loops.height + loop_height(edge)};
    Box& own = boxes_[child];
    if (const std::size_t legs = legs_at(box, child); legs > 1)
      own.width = std::max(own.width, port_spacing * static_cast<double>(legs + 1));
    own.height = std::max(own.height, loops.height);
    return {.left = own.width / 2, .right = own.width / 2 + loops.width, .height = own.height};
  }

  double loop_height(std::size_t edge) const { return std::max(sizes_.labels[edge].height + 12, 28.0); }

  /// From the node's middle to where the edge goes on inside it. Nothing if it ends there.
  std::optional<double> offset_at(std::optional<std::size_t> node, std::size_t edge) const {
    if (!node) return 0;
    const auto found = interiors_[*node].crossings.find(edge);
    if (found == interiors_[*node].crossings.end()) return std::nullopt;
    return found->second - boxes_[*node].width / 2;
  }

  static std::size_t label_row(std::size_t upper, std::size_t lower) { return upper + (lower - upper - 1) / 4 * 2 + 1; }

  std::vector<std::size_t> add_chain(std::size_t box, const Leg& leg, std::size_t last_row) {
    Layers& layers = interiors_[box].layers;
    std::vector<std::size_t> chain{leg.upper ? items_[*leg.upper] : layers.add({.row = 0})};
    const std::size_t end = leg.lower ? items_[*leg.lower] : layers.add({.row = last_row});
    const std::size_t first = layers.items[chain[0]].row;
    const std::size_t last = layers.items[end].row;
    for (std::size_t row = first + 1; row < last; ++row) {
      const Size size = leg.has_label && row == label_row(first, last) ? sizes_.labels[leg.edge] : Size();
      chain.push_back(layers.add({row, size.width / 2, size.width / 2, size.height}));
    }
    chain.push_back(end);
    for (std::size_t i = 1; i < chain.size(); ++i)
      layers.ties.push_back({chain[i - 1], chain[i], i == 1 ? offset_at(leg.upper, leg.edge).value_or(0) : 0,
                             i + 1 == chain.size() ? offset_at(leg.lower, leg.edge).value_or(0) : 0});
    return chain;
  }

  /// The box itself has its place by now.
  void place(std::size_t box) {
    const Interior& interior = interiors_[box];
    for (const std::size_t child : legs_.children[box]) {
      const Layers::Item& item = interior.layers.items[items_[child]];
      const Layers::Row row = row_in(box, item.row);
      Box& own = boxes_[child];
      if (graph_.nodes[child].shape == Graph::Node::Shape::Region) own.height = row.bottom - row.top;
      own.x = x_of(box, items_[child]) - own.width / 2;
      own.y = (row.top + row.bottom - own.height) / 2;
      route_loops(child);
      place(child);
    }
    std::vector<std::pair<double, double>> ends(interior.chains.size());
    for (std::size_t i = 0; i < ends.size(); ++i)
      ends[i] = {x_of(box, interior.chains[i].front()), x_of(box, interior.chains[i].back())};
    for (const std::size_t child : legs_.children[box])
      for (const bool is_upper : {true, false}) attach(box, child, is_upper, ends);
    for (std::size_t i = 0; i < ends.size(); ++i) route(box, legs_.inside[box][i], interior.chains[i], ends[i]);
  }

  double x_of(std::size_t box, std::size_t item) const {
    return boxes_[box].x + interiors_[box].left + interiors_[box].layers.items[item].x;
  }

  Layers::Row row_in(std::size_t box, std::size_t row) const {
    const double top = boxes_[box].y + interiors_[box].top;
    return {top + interiors_[box].layers.rows[row].top, top + interiors_[box].layers.rows[row].bottom};
  }

  /// Spreads the edges along one side of a node, each as near as it can be to where it goes next.
  void attach(std::size_t box, std::size_t child, bool is_upper, std::vector<std::pair<double, double>>& ends) const {
    std::vector<std::pair<double, double*>> free;
    std::vector<double> passing;
    for (std::size_t i = 0; i < ends.size(); ++i) {
      const Leg& leg = legs_.inside[box][i];
      const std::vector<std::size_t>& chain = interiors_[box].chains[i];
      if ((is_upper ? leg.upper : leg.lower) != child) continue;
      double& end = is_upper ? ends[i].first : ends[i].second;
      if (const std::optional<double> offset = offset_at(child, leg.edge))
        passing.push_back(end += *offset);
      else
        free.emplace_back(x_of(box, chain[is_upper ? 1 : chain.size() - 2]), &end);
    }
    if (free.empty()) return;
    std::ranges::sort(free);
    const Box& own = boxes_[child];
    const double inset = std::min(port_spacing, own.width / 2);
    std::vector<double> wanted;
    for (const auto& [next, end] : free) {
      const double before = port_spacing * static_cast<double>(wanted.size());
      const double after = port_spacing * static_cast<double>(free.size() - wanted.size() - 1);
      wanted.push_back(std::max(own.x + inset + before, std::min(next, own.right() - inset - after)));
    }
    const std::vector<double> places =
        spread(wanted, std::vector(free.size(), 1.0), std::vector(free.size() - 1, port_spacing));
    for (std::size_t i = 0; i < free.size(); ++i) *free[i].second = clear_of(passing, places[i]);
  }

  /// An edge that ends at a border must not be taken for one that goes on through it.
  static double clear_of(const std::vector<double>& passing, double x) {
    constexpr double least = 10;
    const auto near = std::ranges::find_if(passing, [&](double other) { return std::abs(other - x) < least; });
    return near != passing.end() ? *near + std::copysign(least, x - *near) : x;
  }

  void route(std::size_t box, const Leg& leg, const std::vector<std::size_t>& chain, std::pair<double, double> ends) {
    const std::vector<Layers::Item>& items = interiors_[box].layers.items;
    Layout::Route& route = routes_[leg.edge];
    for (const std::size_t item : chain) {
      auto [top, bottom] = row_in(box, items[item].row);
      double x = x_of(box, item);
      if (item == chain.front())
        std::tie(x, top) = std::pair(ends.first, leg.upper ? boxes_[*leg.upper].bottom() : boxes_[box].y);
      if (item == chain.back())
        std::tie(x, bottom) = std::pair(ends.second, leg.lower ? boxes_[*leg.lower].y : boxes_[box].bottom());
      route.points.insert(route.points.end(), {{x, top}, {x, bottom}});
      if (leg.has_label && items[item].row == label_row(items[chain.front()].row, items[chain.back()].row))
        route.label = {x, (top + bottom) / 2};
    }
  }

  void route_loops(std::size_t node) {
    const Box& own = boxes_[node];
    double y = own.centre().y;
    for (const std::size_t edge : legs_.loops[node]) y -= loop_height(edge) / 2;
    for (const std::size_t edge : legs_.loops[node]) {
      const double middle = y + loop_height(edge) / 2;
      routes_[edge] = {{{own.right(), middle - 7}, {own.right() + loop_reach, middle}, {own.right(), middle + 7}},
                       {own.right() + loop_reach + 4 + sizes_.labels[edge].width / 2, middle}};
      y += loop_height(edge);
    }
  }

  const Graph& graph_;
  Legs legs_;
  Sizes sizes_;
  bool reads_across_;
  std::size_t root_;
  std::vector<Interior> interiors_;
  std::vector<std::size_t> items_; ///< By node: its item in the box around it.
  std::vector<Box> boxes_;
  std::vector<Layout::Route> routes_;
};

void mirror(Size& size) { std::swap(size.width, size.height); }
void mirror(Point& point) { std::swap(point.x, point.y); }

} // namespace

Layout lay_out(const Graph& graph, Sizes sizes, bool reads_across) {
  if (!reads_across) return Placer(graph, std::move(sizes), false).lay_out();
  for (Size& size : sizes.nodes) mirror(size);
  for (Size& size : sizes.labels) mirror(size);
  Layout layout = Placer(graph, std::move(sizes), true).lay_out();
  mirror(layout.size);
  for (Box& box : layout.nodes) box = {box.y, box.x, box.height, box.width};
  for (Layout::Route& route : layout.edges) {
    mirror(route.label);
    for (Point& point : route.points) mirror(point);
  }
  return layout;
}

} // namespace archec::figures
