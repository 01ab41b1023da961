#include "machines/graph.hpp"

#include "code/code.hpp"

#include "base/text.hpp"

namespace archec::xmi {
namespace {

using Kind = Vertex::Kind;

std::optional<Kind> kind_of(const Element& vertex) {
  static const std::map<std::string, Kind> pseudostates{{"", Kind::Initial},
                                                        {"initial", Kind::Initial},
                                                        {"junction", Kind::Junction},
                                                        {"choice", Kind::Choice},
                                                        {"fork", Kind::Fork},
                                                        {"join", Kind::Join},
                                                        {"shallowHistory", Kind::History},
                                                        {"deepHistory", Kind::DeepHistory},
                                                        {"entryPoint", Kind::EntryPoint},
                                                        {"exitPoint", Kind::ExitPoint},
                                                        {"terminate", Kind::Terminate}};
  if (vertex.is("State")) return Kind::State;
  if (vertex.is("FinalState")) return Kind::Final;
  const auto known = pseudostates.find(vertex.value("kind"));
  return vertex.is("Pseudostate") && known != pseudostates.end() ? std::optional(known->second) : std::nullopt;
}

bool lies_in(const Vertex& state, Vertex& inner) {
  const Vertex* child = state.child_towards(inner);
  return child != nullptr && child->kind == Kind::Region;
}

/// An entry point leads from outside its state into it, and an exit point leads out.
bool goes_against_a_point(Vertex& source, Vertex& target) {
  if (target.kind == Kind::EntryPoint && (target.parent->parent == nullptr || lies_in(*target.parent, source)))
    return true;
  return source.is_point() && lies_in(*source.parent, target) != (source.kind == Kind::EntryPoint);
}

/// One use of a machine.
class Copy {
public:
  Copy(Translation& t, Graph& graph, const Element& machine, const Copy* outer)
      : t_(t), graph_(graph), machine_(machine), outer_(outer) {}

  void put_in(Vertex& state) {
    t_.ledger.take(machine_);
    for (const Element* general : machine_.all("generalization"))
      t_.ledger.skip(*general, "a machine is read as it stands, without the one that it extends");
    fill_state(machine_, state);
    for (const Element* transition : transitions_) add_edge(*transition);
  }

private:
  void fill_state(const Element& written, Vertex& state) {
    const Nested nested(t_, written);
    for (const Element* region : written.all("region")) {
      t_.ledger.take(*region);
      append(transitions_, region->all("transition"));
      if (region->all("subvertex").empty()) continue;
      Vertex& made = graph_.add(Kind::Region, *region, state);
      for (const Element* vertex : region->all("subvertex")) add_vertex(*vertex, made);
    }
    if (const Element* submachine = written.one("submachine")) add_submachine(written, *submachine, state);
    // A pseudostate of another kind that was dropped on the border belongs to the region beside it.
    Vertex* beside = state.parent != nullptr || state.children.empty() ? state.parent : state.children.front();
    for (const Element* point : written.all("connectionPoint"))
      if (beside != nullptr) add_vertex(*point, *beside, &state);
  }

  void add_vertex(const Element& written, Vertex& region, Vertex* border = nullptr) {
    std::optional<Kind> kind = kind_of(written);
    if (!kind || written.external) return;
    t_.spend(written);
    Vertex* parent = &region;
    if (kind == Kind::EntryPoint || kind == Kind::ExitPoint) parent = border != nullptr ? border : region.parent;
    if (kind == Kind::ExitPoint && parent == &graph_.root()) kind = Kind::Terminate; // Nothing lies beyond it.
    if (kind == Kind::Terminate) parent = graph_.root().child_towards(region);
    Vertex& vertex = graph_.add(*kind, written, *parent);
    vertices_[&written] = &vertex;
    t_.ledger.take(written);
    if (kind == Kind::State) fill_state(written, vertex);
  }

  void add_submachine(const Element& written, const Element& submachine, Vertex& state) {
    if (submachine.external) return t_.ledger.lose("submachine", written, "it is in another file");
    for (const Copy* around = this; around != nullptr; around = around->outer_)
      if (&around->machine_ == &submachine) return t_.ledger.lose("submachine", written, "it would contain itself");
    Copy inner(t_, graph_, submachine, this);
    inner.put_in(state);
    for (const Element* reference : written.all("connection")) {
      const auto point = inner.vertices_.find(reference->one(reference->all("entry").empty() ? "exit" : "entry"));
      if (point == inner.vertices_.end()) continue;
      vertices_[reference] = point->second;
      t_.ledger.take(*reference);
    }
  }

  void add_edge(const Element& transition) {
    Vertex* source = vertices_[transition.one("source")];
    Vertex* target = vertices_[transition.one("target")];
    if (source == nullptr || target == nullptr)
      return t_.ledger.skip(transition, "one of its ends is not in its machine");
    if (side_by_side(*source, *target)) return t_.ledger.skip(transition, "it joins regions that run side by side");
    if (goes_against_a_point(*source, *target))
      return t_.ledger.skip(transition, "it passes an entry or exit point the wrong way");
    t_.spend(transition);
    t_.ledger.excuse(transition, "it is on no way from a state to a state");
    const Edge& edge = graph_.edges.emplace_back(&transition, source, target);
    source->outgoing.push_back(&edge);
    target->incoming.push_back(&edge);
  }

  Translation& t_;
  Graph& graph_;
  const Element& machine_;
  const Copy* outer_;
  std::map<const Element*, Vertex*> vertices_;
  Elements transitions_;
};

bool runs_on_leaving(const Vertex& vertex) {
  return vertex.element->one("exit") != nullptr ||
         std::ranges::any_of(vertex.children, [](const Vertex* child) { return runs_on_leaving(*child); });
}

/// If nothing runs before a choice, and a way on is always open, it is no different from a junction. As one, it is
/// still in the step of its trigger, and can read that message's fields.
bool is_as_good_as_static(const Vertex& choice) {
  const auto comes_idle = [&](const Edge* edge) {
    return edge->source->kind == Kind::State && edge->source->parent == choice.parent &&
           edge->element->one("effect") == nullptr && !runs_on_leaving(*edge->source);
  };
  const auto goes_plainly = [](const Edge* edge) {
    const Element* guard = edge->element->one("guard");
    const bool may_test_a_state = guard != nullptr && (" " + code_of(*guard).text).find(" in ") != std::string::npos;
    return !may_test_a_state && (edge->target->is_state() || edge->target->kind == Kind::Choice);
  };
  return std::ranges::all_of(choice.incoming, comes_idle) && std::ranges::all_of(choice.outgoing, goes_plainly) &&
         std::ranges::any_of(choice.outgoing, [](const Edge* edge) { return is_else(*edge); });
}

} // namespace

Vertex* Vertex::child_towards(Vertex& inner) const {
  Vertex* child = &inner;
  while (child != nullptr && child->parent != this) child = child->parent;
  return child;
}

std::int64_t Vertex::number() const { return std::ranges::find(parent->children, this) - parent->children.begin() + 1; }

Vertex& Graph::add(Kind kind, const Element& element, Vertex& parent) {
  Vertex& vertex = vertices.emplace_back(Vertex{kind, &element, &parent});
  if (!vertex.is_point()) parent.children.push_back(&vertex);
  return vertex;
}

bool is_else(const Edge& edge) {
  const Element* guard = edge.element->one("guard");
  if (guard == nullptr) return false;
  const Element* value = guard->one("specification");
  const std::string text = lower_case(code_of(*guard).text);
  return text == "else" || (text.empty() && guard->name == "else") ||
         (value != nullptr && value->value("symbol") == "else");
}

Graph graph_of(Translation& t, const Element& machine) {
  Graph graph;
  Copy(t, graph, machine, nullptr).put_in(graph.vertices.emplace_back(Vertex{Kind::State, &machine}));
  for (Vertex& vertex : graph.vertices) {
    if (vertex.kind == Kind::Fork && vertex.outgoing.size() < 2) vertex.kind = Kind::Junction;
    if (vertex.kind == Kind::Join && vertex.incoming.size() < 2) vertex.kind = Kind::Junction;
    if (vertex.kind == Kind::Choice && is_as_good_as_static(vertex)) vertex.kind = Kind::Junction;
  }
  return graph;
}

bool side_by_side(Vertex& a, Vertex& b) {
  for (const Vertex* around = a.parent; around != nullptr; around = around->parent)
    if (const Vertex* towards_b = around->child_towards(b))
      return towards_b->kind == Kind::Region && around->child_towards(a)->kind == Kind::Region &&
             towards_b != around->child_towards(a);
  return false;
}

} // namespace archec::xmi
