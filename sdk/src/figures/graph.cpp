#include "figures/graph.hpp"

#include "base/words.hpp"
#include "figures/layout/layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/core.h>
#include <utility>

namespace archec::figures {
namespace {

using Shape = Graph::Node::Shape;
using Lines = std::vector<Graph::Line>;

constexpr double page_width = 960;
constexpr std::size_t most_nodes = 400;
constexpr std::size_t most_edges = 600;

std::string with_tone(std::string_view classes, Tone tone) {
  constexpr std::array names{"", " reached", " missed"};
  return fmt::format("{}{}", classes, names.at(static_cast<std::size_t>(tone)));
}

/// A node's texts, broken into lines.
struct Face {
  std::string stereotype;
  std::vector<std::string> title;
  Lines lines;

  double heading_height() const {
    return line_height * static_cast<double>(title.size() + (stereotype.empty() ? 0 : 1));
  }
};

Face face_of(const Graph::Node& node) {
  Face face{node.stereotype.empty() ? "" : "«" + node.stereotype + "»", wrapped(node.title, 220, 3)};
  for (const Graph::Line& line : node.lines)
    for (const char* indent = ""; const std::string& piece : wrapped(line.text, 230, 5))
      face.lines.push_back({std::exchange(indent, "   ") + piece, line.tone});
  return face;
}

Size size_of(const Graph::Node& node, const Face& face) {
  if (node.shape == Shape::Start) return {12, 12};
  double width = text_width(face.stereotype);
  for (const std::string& line : face.title) width = std::max(width, text_width(line) * bold_widening);
  for (const Graph::Line& line : face.lines) width = std::max(width, text_width(line.text));
  const double lines = face.lines.empty() ? 0 : 8 + line_height * static_cast<double>(face.lines.size());
  if (node.shape == Shape::Port || node.shape == Shape::Any) return {width + 16, face.heading_height() + lines + 8};
  return {std::max(width + 24, 60.0), face.heading_height() + lines + 16};
}

class Painter {
public:
  explicit Painter(const Graph& graph) : graph_(graph), children_(graph.children()) {
    for (const Graph::Node& node : graph.nodes)
      sizes_.nodes.push_back(size_of(node, faces_.emplace_back(face_of(node))));
    for (const Graph::Edge& edge : graph.edges) add_label(edge);
    layout_ = lay_out(graph, sizes_, graph.reads_across());
    if (layout_.size.width <= page_width) return;
    if (Layout turned = lay_out(graph, sizes_, !graph.reads_across()); turned.size.width < 0.9 * layout_.size.width)
      layout_ = std::move(turned);
  }

  std::string paint() {
    for (std::size_t node = 0; node < graph_.nodes.size(); ++node) paint_node(node);
    for (std::size_t edge = 0; edge < graph_.edges.size(); ++edge) paint_edge(graph_.edges[edge], layout_.edges[edge]);
    for (std::size_t edge = 0; edge < graph_.edges.size(); ++edge) paint_label(edge);
    return svg_.finish(layout_.size.width, layout_.size.height, graph_.caption);
  }

private:
  void add_label(const Graph::Edge& edge) {
    std::vector<std::string>& lines = labels_.emplace_back();
    for (const std::string& line : edge.label) std::ranges::move(wrapped(line, 170, 4), std::back_inserter(lines));
    Size& size = sizes_.labels.emplace_back();
    for (const std::string& line : lines)
      size = {std::max(size.width, text_width(line) + 4), size.height + line_height};
  }

  void paint_node(std::size_t index) {
    const Graph::Node& node = graph_.nodes[index];
    const Box box = layout_.nodes[index];
    if (node.shape == Shape::Start) return svg_.circle(box.centre(), 6, "tip");
    constexpr std::array classes{"node", "node port", "node", "node", "region", "", "region"};
    const bool is_outer = !children_[index].empty();
    const double radius = node.shape == Shape::Block || node.shape == Shape::Port ? 3 : 10;
    svg_.begin_link(node.anchor);
    svg_.rect(box, with_tone(classes.at(static_cast<std::size_t>(node.shape)), node.tone) + (is_outer ? " outer" : ""),
              radius);
    if (node.shape == Shape::Final)
      svg_.rect({box.x + 3, box.y + 3, box.width - 6, box.height - 6}, with_tone("node", node.tone), radius - 3);
    paint_face(index, is_outer);
    svg_.end_link();
  }

  /// Around other nodes, it stands in the corner, where the layout keeps lines away from it.
  void paint_face(std::size_t index, bool is_outer) {
    const Face& face = faces_[index];
    const Box box = layout_.nodes[index];
    const Shape shape = graph_.nodes[index].shape;
    const bool is_faint = shape == Shape::Region || shape == Shape::Any;
    const Svg::Align align = is_outer ? Svg::Align::Start : Svg::Align::Middle;
    Point at{is_outer ? box.x + 12 : box.centre().x, is_outer || !face.lines.empty()
                                                         ? box.y + 8 + line_height / 2
                                                         : box.centre().y - (face.heading_height() - line_height) / 2};
    const auto write = [&](std::string_view text, std::string_view classes, Svg::Align how) {
      svg_.text(at, text, classes, how);
      at.y += line_height;
    };
    if (!face.stereotype.empty()) write(face.stereotype, "faint", align);
    for (const std::string& line : face.title)
      write(line, is_faint ? "faint" : (shape == Shape::Port ? "" : "name"), align);
    if (!face.lines.empty() && !is_outer) svg_.line({box.x, at.y - 3}, {box.right(), at.y - 3}, "rule");
    at = {box.x + 12, at.y + (is_outer ? 2 : 8)};
    for (const Graph::Line& line : face.lines) write(line.text, with_tone("detail", line.tone), Svg::Align::Start);
  }

  std::string commands_for(const std::vector<Point>& points, bool is_loop) const {
    const auto at = [](double x, double y) { return pixels(x) + " " + pixels(y); };
    std::string commands = "M" + at(points[0].x, points[0].y);
    if (is_loop) {
      const Point start = points[0];
      const Point end = points[2];
      const Point out{(points[1].x - (start.x + end.x) / 2) * 1.3, (points[1].y - (start.y + end.y) / 2) * 1.3};
      return commands + fmt::format("C{} {} {}", at(start.x + out.x, start.y + out.y), at(end.x + out.x, end.y + out.y),
                                    at(end.x, end.y));
    }
    for (std::size_t i = 1; i < points.size(); ++i) {
      const Point a = points[i - 1];
      const Point b = points[i];
      const Point middle{(a.x + b.x) / 2, (a.y + b.y) / 2};
      if (a.x == b.x && a.y == b.y) continue;
      commands += layout_.reads_across ? fmt::format("C{} {} {}", at(middle.x, a.y), at(middle.x, b.y), at(b.x, b.y))
                                       : fmt::format("C{} {} {}", at(a.x, middle.y), at(b.x, middle.y), at(b.x, b.y));
    }
    return commands;
  }

  /// One pixel along the line, away from its end.
  Point heading_from(Point end, Point other, bool is_loop) const {
    if (layout_.reads_across != is_loop) return {other.x > end.x ? 1.0 : -1.0, 0};
    return {0, other.y > end.y ? 1.0 : -1.0};
  }

  void paint_edge(const Graph::Edge& edge, const Layout::Route& route) {
    const bool is_loop = edge.from == edge.to;
    std::vector<Point> points = route.points;
    if (edge.points_back()) std::ranges::reverse(points);
    const Point first = points.front();
    const Point last = points.back();
    const Point outwards = heading_from(first, is_loop ? points[1] : last, is_loop);
    const Point backwards = heading_from(last, is_loop ? points[1] : first, is_loop);
    const bool has_tail = edge.kind == Graph::Edge::Kind::BothWays;
    if (!is_loop) straighten_end(points, backwards);
    std::ranges::reverse(points);
    if (!is_loop && has_tail) straighten_end(points, outwards);
    svg_.path(commands_for(points, is_loop), with_tone(edge.is_dashed() ? "edge dashed" : "edge", edge.tone));
    paint_tip(edge, last, backwards);
    if (has_tail) paint_tip(edge, first, outwards);
  }

  /// So that the line runs into its arrowhead from behind.
  static void straighten_end(std::vector<Point>& points, Point backwards) {
    constexpr double length = 8;
    const Point end = points.back();
    const auto distance = [&](Point point) {
      return (point.x - end.x) * backwards.x + (point.y - end.y) * backwards.y;
    };
    while (points.size() > 1 && distance(points.back()) < length) points.pop_back();
    points.insert(points.end(), {{end.x + length * backwards.x, end.y + length * backwards.y}, end});
  }

  void paint_tip(const Graph::Edge& edge, Point end, Point backwards) {
    const auto at = [&](double along, double aside) {
      return Point{end.x + along * backwards.x + aside * backwards.y,
                   end.y + along * backwards.y + aside * backwards.x};
    };
    switch (edge.kind) {
    case Graph::Edge::Kind::Composition: return svg_.polygon({end, at(6, 4), at(12, 0), at(6, -4)}, "tip");
    case Graph::Edge::Kind::Extension: return svg_.polygon({end, at(10, 6), at(10, -6)}, "tip hollow");
    case Graph::Edge::Kind::Containment:
      svg_.circle(at(5, 0), 5, "tip hollow");
      svg_.line(at(5, -5), at(5, 5), "edge");
      return svg_.line(end, at(10, 0), "edge");
    default: return svg_.arrowhead(end, at(1, 0), with_tone("tip", edge.tone));
    }
  }

  void paint_label(std::size_t edge) {
    if (labels_[edge].empty()) return;
    const auto [width, height] = sizes_.labels[edge];
    const Point centre = layout_.edges[edge].label;
    svg_.rect({centre.x - width / 2, centre.y - height / 2, width, height}, "backing", 3);
    double y = centre.y - (height + line_height) / 2;
    for (const std::string& line : labels_[edge])
      svg_.text({centre.x, y += line_height}, line, with_tone("detail", graph_.edges[edge].tone), Svg::Align::Middle);
  }

  const Graph& graph_;
  std::vector<std::vector<std::size_t>> children_;
  std::vector<Face> faces_;
  std::vector<std::vector<std::string>> labels_;
  Sizes sizes_;
  Layout layout_;
  Svg svg_;
};

} // namespace

std::string svg_of(const Graph& graph) {
  if (graph.nodes.size() <= most_nodes && graph.edges.size() <= most_edges) return Painter(graph).paint();
  const std::string excuse = fmt::format("It is too large to draw here, with {} and {}.",
                                         counted(graph.nodes.size(), "element"), counted(graph.edges.size(), "line"));
  Svg svg;
  svg.text({0, line_height}, excuse, "faint");
  return svg.finish(text_width(excuse), 2 * line_height, excuse);
}

} // namespace archec::figures
