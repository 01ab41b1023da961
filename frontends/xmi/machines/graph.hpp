// A state machine as UML draws it, with a copy of a submachine inside each state that uses one.
#pragma once

#include "translation.hpp"

namespace archec::xmi {

struct Edge;

struct Vertex {
  enum class Kind : std::uint8_t {
    Region,
    State, ///< The machine itself is one too.
    Final,
    Initial,
    Junction,
    Choice,
    Fork, ///< With several ways out; any other is a junction.
    Join, ///< With several ways in, likewise.
    History,
    DeepHistory,
    EntryPoint,
    ExitPoint,
    Terminate,
  };

  Kind kind = Kind::State;
  const Element* element = nullptr;
  Vertex* parent = nullptr;      ///< A region; but a state for a region, and for an entry or exit point.
  std::vector<Vertex*> children; ///< A state's regions, or what is in a region.
  std::vector<const Edge*> incoming;
  std::vector<const Edge*> outgoing;

  model::State made;        ///< It gets a name only if the Arche machine has it.
  Vertex* start = nullptr;  ///< Of a region: where it is entered by default.
  std::optional<Name> last; ///< Of a region: the variable that has the number of the state that was last active in it.
  std::optional<Name> next; ///< Of a region: the variable that has the number of the state to start in, or 0.

  bool is_state() const { return kind == Kind::State || kind == Kind::Final; }
  bool is_point() const { return kind == Kind::EntryPoint || kind == Kind::ExitPoint; }
  /// The guards beyond it are tested before the transition to it is taken.
  bool is_static() const { return kind == Kind::Junction || is_point(); }
  /// The child that is `inner` or lies around it; or null.
  Vertex* child_towards(Vertex& inner) const;
  /// Its place in its region, from 1.
  std::int64_t number() const;
};

struct Edge {
  const Element* element = nullptr;
  Vertex* source = nullptr;
  Vertex* target = nullptr;
};

bool is_else(const Edge& edge);

struct Graph {
  std::deque<Vertex> vertices; ///< The machine comes first, and each vertex after its parent.
  std::deque<Edge> edges;

  Vertex& root() { return vertices.front(); }
  Vertex& add(Vertex::Kind kind, const Element& element, Vertex& parent);
};

Graph graph_of(Translation& t, const Element& machine);

/// Whether they lie in different regions of one state.
bool side_by_side(Vertex& a, Vertex& b);

} // namespace archec::xmi
