// Boxes, boxes inside them, and lines between them: a block, internal block, state machine or requirement diagram.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace archec::figures {

/// What test cases made of an element.
enum class Tone : std::uint8_t { Plain, Reached, Missed };

struct Graph {
  enum class Kind : std::uint8_t { Blocks, InternalBlocks, Machine, Requirements };

  struct Line {
    std::string text;
    Tone tone = Tone::Plain;
  };

  struct Node {
    enum class Shape : std::uint8_t {
      Block,
      Port,
      State,
      Final,
      Region,
      Start, ///< The dot that points to an initial state.
      Any,   ///< The `*` of a transition.
    };

    Shape shape = Shape::Block;
    std::string title;
    std::string stereotype;
    std::vector<Line> lines;
    std::optional<std::size_t> parent; ///< It comes before its children.
    Tone tone = Tone::Plain;
    std::string anchor; ///< Of its element, in the specification.
    std::string port;   ///< Of a port: its name alone.
  };

  /// `from` is laid out before `to`. The comments say what `from` is to `to`.
  struct Edge {
    enum class Kind : std::uint8_t {
      Flow,
      BothWays,
      Jump,         ///< A `goto`.
      Composition,  ///< the whole
      Extension,    ///< the base
      Containment,  ///< the requirement around it
      Derivation,   ///< the requirement that it is derived from
      Satisfaction, ///< the requirement that it satisfies
      Verification, ///< the requirement that it verifies
    };

    std::size_t from = 0;
    std::size_t to = 0;
    Kind kind = Kind::Flow;
    std::vector<std::string> label; ///< Each starts a line.
    Tone tone = Tone::Plain;

    bool is_dashed() const { return kind == Kind::Jump || kind >= Kind::Derivation; }
    /// Its mark is at `from`, as SysML draws these.
    bool points_back() const { return kind >= Kind::Composition; }
  };

  std::size_t add(Node node) {
    nodes.push_back(std::move(node));
    return nodes.size() - 1;
  }
  /// For each node, and last for the graph itself.
  std::vector<std::vector<std::size_t>> children() const {
    std::vector<std::vector<std::size_t>> all(nodes.size() + 1);
    for (std::size_t i = 0; i < nodes.size(); ++i) all[nodes[i].parent.value_or(nodes.size())].push_back(i);
    return all;
  }
  /// For a page that is not the specification.
  Graph without_anchors() && {
    for (Node& node : nodes) node.anchor.clear();
    return std::move(*this);
  }
  /// From left to right, rather than downwards.
  bool reads_across() const { return kind == Kind::InternalBlocks || kind == Kind::Requirements; }

  Kind kind = Kind::Blocks;
  std::string caption;
  std::vector<Node> nodes;
  std::vector<Edge> edges;
};

/// Of one that is too large to read, it gives only a line that says so.
std::string svg_of(const Graph& graph);

} // namespace archec::figures
