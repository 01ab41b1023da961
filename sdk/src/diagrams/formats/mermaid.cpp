#include "diagrams/formats/formats.hpp"

#include "figures/svg.hpp"

#include <array>
#include <fmt/format.h>

namespace archec::diagrams {
namespace {

using figures::Chart;
using figures::Graph;
using Shape = Graph::Node::Shape;
using Relation = Graph::Edge::Kind;

/// Mermaid reads its own syntax, Markdown and HTML in a label. So all but plain words go by their numbers: `#60;`.
std::string plain(std::string_view raw) {
  constexpr double longest = 6000;
  const std::string text = figures::cut_to(raw, longest);
  const auto is_letter = [&](std::size_t i) {
    return i < text.size() && (std::isalnum(static_cast<unsigned char>(text[i])) != 0 || text[i] < 0);
  };
  std::string label;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool joins_words =
        std::string_view("_-.").find(text[i]) != std::string_view::npos && is_letter(i - 1) && is_letter(i + 1);
    // It looks for "direction LR" anywhere in a line, even in quotes.
    const bool is_space = text[i] == ' ' && i > 0 && !std::string_view(text).substr(0, i).ends_with("irection");
    label += is_letter(i) || joins_words || is_space || text[i] == ',' ? std::string(1, text[i])
                                                                       : fmt::format("#{};", static_cast<int>(text[i]));
  }
  return label.empty() ? "#32;" : label;
}

std::string label_of(const std::vector<std::string>& lines) {
  std::string label;
  for (const std::string& line : lines) label += (label.empty() ? "" : "<br>") + plain(line);
  return label;
}

std::vector<std::string> texts_of(const Graph::Node& node) {
  std::vector<std::string> texts;
  if (!node.stereotype.empty()) texts.push_back("«" + node.stereotype + "»");
  for (const Graph::Line& line : node.lines) texts.push_back(line.text);
  return texts;
}

std::string class_diagram(const Graph& graph) {
  std::string text = "classDiagram\n";
  for (std::size_t i = 0; i < graph.nodes.size(); ++i) {
    text +=
        fmt::format("  class n{}[\"{}\"] {{\n    <<{}>>\n", i, plain(graph.nodes[i].title), graph.nodes[i].stereotype);
    for (const Graph::Line& line : graph.nodes[i].lines) text += fmt::format("    {}\n", plain(line.text));
    text += "  }\n";
  }
  for (const Graph::Edge& edge : graph.edges)
    text += fmt::format("  n{} {} n{}{}\n", edge.from, edge.kind == Relation::Composition ? "*--" : "<|--", edge.to,
                        edge.label.empty() ? "" : " : " + label_of(edge.label));
  return text;
}

/// A part's ports are lines in its box, since Mermaid tangles the links between subgraphs.
std::string flowchart(const Graph& graph) {
  const std::vector<std::vector<std::size_t>> children = graph.children();
  std::string text = "flowchart LR\n";
  for (const std::size_t node : children.back()) {
    std::vector<std::string> lines{graph.nodes[node].title};
    for (const std::size_t port : children[node]) lines.push_back(graph.nodes[port].title);
    const bool is_port = graph.nodes[node].shape == Shape::Port;
    text += fmt::format("  n{}{}\"{}\"{}\n", node, is_port ? "([" : "[", label_of(lines), is_port ? "])" : "]");
  }
  for (const Graph::Edge& edge : graph.edges) {
    const Graph::Node& from = graph.nodes[edge.from];
    const Graph::Node& to = graph.nodes[edge.to];
    const bool both_ways = edge.kind == Relation::BothWays;
    std::vector<std::string> label = edge.label;
    label.insert(label.begin(), from.port + (both_ways ? " ↔ " : " → ") + to.port);
    text += fmt::format("  n{} {}|\"{}\"| n{}\n", from.parent.value_or(edge.from), both_ways ? "<-->" : "-->",
                        label_of(label), to.parent.value_or(edge.to));
  }
  return text;
}

std::string requirement_diagram(const Graph& graph) {
  // An element goes by the name that is shown, so equal names are told apart by spaces after them.
  std::map<std::string, std::size_t> uses;
  std::vector<std::string> names;
  std::string text = "requirementDiagram\n  direction RL\n";
  for (const Graph::Node& node : graph.nodes) {
    std::string name = plain(node.title);
    for (std::size_t earlier = uses[node.title]++; earlier > 0; --earlier) name += "#32;";
    names.push_back('"' + name + '"');
    const std::vector<std::string> texts = texts_of(node);
    if (node.stereotype != "requirement")
      text += fmt::format("  element {} {{\n    type: \"{}\"\n  }}\n", names.back(), node.stereotype);
    else
      text +=
          fmt::format("  requirement {} {{\n{}  }}\n", names.back(),
                      node.lines.empty() ? "" : "    text: \"" + label_of({texts.begin() + 1, texts.end()}) + "\"\n");
  }
  constexpr std::array verbs{"contains", "derives", "satisfies", "verifies"};
  for (const Graph::Edge& edge : graph.edges) {
    const bool is_forwards = edge.kind == Relation::Containment;
    text += fmt::format("  {} - {} -> {}\n", names[is_forwards ? edge.from : edge.to],
                        verbs.at(static_cast<std::size_t>(edge.kind) - static_cast<std::size_t>(Relation::Containment)),
                        names[is_forwards ? edge.to : edge.from]);
  }
  return text;
}

std::string states_in(const Graph& graph, const std::vector<std::vector<std::size_t>>& children, std::size_t box,
                      const std::string& indent) {
  std::string text;
  for (const std::size_t i : children[box]) {
    const Graph::Node& node = graph.nodes[i];
    std::vector<std::string> texts = texts_of(node);
    if (node.shape == Shape::Region && i != children[box][0] && box != graph.nodes.size()) text += indent + "--\n";
    if (node.shape == Shape::Start) continue;
    if (children[i].empty()) {
      text += fmt::format("{}state \"{}\" as n{}\n", indent, plain(node.title), i);
      for (const std::string& line : texts) text += fmt::format("{}n{} : {}\n", indent, i, plain(line));
      continue;
    }
    text += fmt::format("{0}state \"{1}\" as n{2} {{\n{3}{0}}}\n", indent, plain(node.title), i,
                        states_in(graph, children, i, indent + "  "));
    if (!texts.empty()) text += fmt::format("{}note right of n{} : {}\n", indent, i, label_of(texts));
  }
  for (const Graph::Edge& edge : graph.edges)
    if (graph.nodes[edge.from].shape == Shape::Start &&
        graph.nodes[edge.from].parent.value_or(graph.nodes.size()) == box)
      text += fmt::format("{}[*] --> n{}\n", indent, edge.to);
  return text;
}

std::string state_diagram(const Graph& graph) {
  std::string text = "stateDiagram-v2\n" + states_in(graph, graph.children(), graph.nodes.size(), "  ");
  // To name a state inside another's block would move it there.
  for (const Graph::Edge& edge : graph.edges)
    if (graph.nodes[edge.from].shape != Shape::Start)
      text +=
          fmt::format("  n{} --> n{}{}\n", edge.from, edge.to, edge.label.empty() ? "" : " : " + label_of(edge.label));
  return text;
}

std::string statement_of(const Chart::Row& row, std::size_t lifelines) {
  constexpr std::array arrows{"->>", "-x", "--)"};
  const std::string label = plain(row.time ? format_duration(*row.time) + ": " + row.text : row.text);
  if (row.is_arrow())
    return fmt::format("n{}{}n{}: {}", row.from, arrows.at(static_cast<std::size_t>(row.kind)), row.to, label);
  if (row.kind == Chart::Row::Kind::Note || lifelines < 2) return fmt::format("Note over n{}: {}", row.from, label);
  return fmt::format("Note over n0,n{}: {}", lifelines - 1, label);
}

} // namespace

std::string mermaid_of(const Graph& graph) {
  constexpr std::array writers{class_diagram, flowchart, state_diagram, requirement_diagram};
  return writers.at(static_cast<std::size_t>(graph.kind))(graph);
}

std::string mermaid_of(const Chart& chart) {
  using Kind = Chart::Row::Kind;
  std::string text = "sequenceDiagram\n";
  for (std::size_t i = 0; i < chart.lifelines.size(); ++i)
    text += fmt::format("  participant n{} as {}\n", i, plain(chart.lifelines[i]));
  if (chart.lifelines.empty()) text += "  participant n0 as #32;\n";
  std::vector<std::string> open;
  const auto add = [&](const std::string& line) { text += std::string(2 * open.size() + 2, ' ') + line + "\n"; };
  for (const Chart::Row& row : chart.rows) {
    if (row.kind == Kind::Open) {
      add(row.text);
      open.push_back(row.text);
    } else if (row.kind == Kind::Branch) {
      add(open.back() == "par" ? "and" : "else");
    } else if (row.kind == Kind::Close) {
      open.pop_back();
      add("end");
    } else {
      add(statement_of(row, chart.lifelines.size()));
    }
    for (const auto& [lifeline, states] : row.states) add(fmt::format("Note over n{}: in {}", lifeline, plain(states)));
  }
  return text;
}

} // namespace archec::diagrams
