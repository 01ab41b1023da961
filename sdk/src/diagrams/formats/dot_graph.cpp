#include "diagrams/formats/dot.hpp"
#include "diagrams/formats/formats.hpp"

#include <array>
#include <fmt/format.h>

namespace archec::diagrams {
namespace {

using dot::defaults;
using dot::lines_of;
using figures::Graph;
using Shape = Graph::Node::Shape;

std::string label_of(const Graph::Node& node) {
  const std::string stereotype = node.stereotype.empty() ? "" : "«" + lines_of(node.stereotype, 300) + "»<br/>";
  const bool is_bold = node.shape == Shape::Block || node.shape == Shape::State || node.shape == Shape::Final;
  std::string heading = stereotype + (is_bold ? "<b>" + lines_of(node.title, 300) + "</b>" : lines_of(node.title, 300));
  if (node.lines.empty()) return heading;
  std::vector<std::string> lines;
  lines.reserve(node.lines.size());
  for (const Graph::Line& line : node.lines) lines.push_back(lines_of(line.text, 260));
  return fmt::format(
      R"(<table border="0" cellspacing="0"><tr><td>{}</td></tr><hr/><tr><td align="left" balign="left">{}</td></tr></table>)",
      heading, fmt::join(lines, "<br/>"));
}

class GraphWriter {
public:
  explicit GraphWriter(const Graph& graph) : graph_(graph), children_(graph.children()) {}

  std::string write() {
    text_ = fmt::format("digraph {{\n{}  graph [compound=true, rankdir={}, labelloc=t, label=<{}>]\n", defaults,
                        graph_.reads_across() ? "LR" : "TB", lines_of(graph_.caption, 900));
    for (const std::size_t node : children_.back()) add_node(node, "  ");
    for (const Graph::Edge& edge : graph_.edges) add_edge(edge);
    return text_ + "}\n";
  }

private:
  void add_node(std::size_t index, const std::string& indent) {
    constexpr std::array looks{"shape=box, style=filled",
                               "shape=box, style=filled, height=0.25",
                               R"(shape=box, style="rounded,filled")",
                               R"(shape=box, style="rounded,filled", peripheries=2)",
                               R"(shape=box, style="rounded,dashed")",
                               R"(shape=point, width=0.14, fillcolor="#4d586a")",
                               R"(shape=box, style="rounded,dashed", height=0.25)"};
    const Graph::Node& node = graph_.nodes[index];
    if (children_[index].empty()) {
      text_ += fmt::format("{}n{} [{}, label=<{}>]\n", indent, index, looks.at(static_cast<std::size_t>(node.shape)),
                           label_of(node));
      return;
    }
    const char* style =
        node.shape == Shape::Region ? "rounded,dashed" : (node.shape == Shape::Block ? "solid" : "rounded");
    text_ += fmt::format("{0}subgraph cluster_n{1} {{\n{0}  graph [style=\"{2}\", label=<{3}>]\n", indent, index, style,
                         label_of(node));
    // An edge cannot end at a cluster, but can be cut off at its border.
    if (std::ranges::any_of(graph_.edges,
                            [&](const Graph::Edge& edge) { return edge.from == index || edge.to == index; }))
      text_ += fmt::format("{}  n{} [shape=point, width=0.05]\n", indent, index);
    for (const std::size_t child : children_[index]) add_node(child, indent + "  ");
    text_ += indent + "}\n";
  }

  bool is_cluster_without(std::size_t node, std::size_t other) const {
    for (std::optional<std::size_t> at = other; at; at = graph_.nodes[*at].parent)
      if (at == node) return false;
    return !children_[node].empty();
  }

  void add_edge(const Graph::Edge& edge) {
    constexpr std::array ends{"",
                              "dir=both",
                              "",
                              "dir=back, arrowtail=diamond",
                              "dir=back, arrowtail=empty",
                              "dir=back, arrowtail=odot",
                              "dir=back, arrowtail=vee",
                              "dir=back, arrowtail=vee",
                              "dir=back, arrowtail=vee"};
    std::vector<std::string> attributes{ends.at(static_cast<std::size_t>(edge.kind))};
    std::erase(attributes, "");
    if (edge.is_dashed()) attributes.emplace_back("style=dashed");
    if (is_cluster_without(edge.from, edge.to)) attributes.push_back(fmt::format("ltail=cluster_n{}", edge.from));
    if (is_cluster_without(edge.to, edge.from)) attributes.push_back(fmt::format("lhead=cluster_n{}", edge.to));
    std::vector<std::string> label;
    label.reserve(edge.label.size());
    for (const std::string& line : edge.label) label.push_back(lines_of(line, 220));
    if (!label.empty())
      attributes.push_back(
          fmt::format(R"(label=<<table border="0"><tr><td>{}</td></tr></table>>)", fmt::join(label, "<br/>")));
    text_ += fmt::format("  n{} -> n{}{}\n", edge.from, edge.to,
                         attributes.empty() ? "" : fmt::format(" [{}]", fmt::join(attributes, ", ")));
  }

  const Graph& graph_;
  std::vector<std::vector<std::size_t>> children_;
  std::string text_;
};

} // namespace

std::string dot_of(const Graph& graph) { return GraphWriter(graph).write(); }

} // namespace archec::diagrams
