// From UML's graph to Arche's machine. Arche has no pseudostates, so those that cannot be folded into a transition
// become passing states: their transitions preempt all others, and they are left in the step that enters them.
#pragma once

#include "code/code.hpp"
#include "machines/graph.hpp"
#include "structure/block.hpp"

namespace archec::xmi {

struct Condition {
  std::optional<Expr> expr; ///< Nothing if it is in words.
  Name words;
  bool negated = false;
};

/// A way through junctions, from where a transition starts to where it may have to wait or decide.
struct Path {
  std::vector<const Edge*> edges;
  std::vector<Condition> conditions;
  bool takes_an_else = false;
};

/// How a transition starts.
struct Departure {
  Vertex* source = nullptr;
  Location where; ///< This also decides the order in which transitions are tried.
  std::vector<model::Trigger> triggers{{}};
  std::vector<Condition> conditions;
  model::Block first_actions;
  bool is_else = false;
  bool is_fallback = false; ///< It is meant only for when those before it are not taken, and is not an `else`.
};

class Machine {
public:
  Machine(Translation& t, Block& block) : t_(t), block_(block), graph_(graph_of(t, *block.machine)) {}
  void translate();

private:
  // machine.cpp
  void name_states();
  void add_state_actions(Vertex& state);
  void leave_state(Vertex& state);
  void leave_on_trigger(const Edge& edge);
  void leave_pseudostate(Vertex& vertex, bool is_fallback = false);
  void leave_join(Vertex& join);
  /// Gives a pseudostate a place in the Arche machine.
  Vertex& shown(Vertex& vertex, const std::string& what);
  Expr reference(const Vertex& state, Location where) const;
  Expr is_active(const Vertex& state, Location where) const;
  model::State assembled(Vertex& vertex);

  // entering.cpp
  void prepare_regions();
  void choose_start(Vertex& region);
  void leave_start(Vertex& region);
  void leave_history(Vertex& history);
  void remember(Vertex& region, bool steered, bool deeply);
  model::Block resumed_inside(const Vertex& state);
  /// The states that a fork enters at once. Empty if they are not in regions side by side.
  static std::vector<Vertex*> fork_targets(const Vertex& fork);
  static bool is_fork(const Vertex& vertex);
  static model::Block steered_by(const Vertex& fork);

  Name new_variable(const std::string& name, const char* type, Location where);

  // triggers.cpp
  std::vector<model::Trigger> triggers_of(const Element& transition, Vertex& source);
  void add_message_triggers(const Element& trigger, const Name& message, std::vector<model::Trigger>& triggers);
  model::Trigger change_trigger(const Element& event, Vertex& source);
  model::Trigger unknown_trigger(const Element& trigger, const std::string& why);
  Departure on_completion(Vertex& state, const std::vector<const Edge*>& ways);
  std::vector<Expr> regions_are_final(const Vertex& state, Location where) const;
  /// For its guard and its effect.
  Scope scope_of(const Edge& edge) const;
  Name new_event(const std::string& name, Location where);

  // paths.cpp

  std::optional<Condition> guard_of(const Edge& edge);
  /// Whether some way on is always open.
  bool always_leads_on(const std::vector<const Edge*>& ways);
  /// The paths that start with one of `ways`, in the order in which they are to be tried.
  std::vector<Path> paths_by(const std::vector<const Edge*>& ways, const Path& so_far = {});
  void follow(const Edge& edge, Path path, std::vector<Path>& paths);
  std::optional<Expr> all_of(const std::vector<Condition>& conditions);

  // transitions.cpp
  void add_path(const Departure& departure, const Path& path);
  void fall_back(Vertex& from, const Vertex* target, model::Block effect = {});
  model::Block effect_of(const Edge& edge);
  Vertex& arrival(const Edge& edge, model::Block& effect);
  void add_hop(const Departure& departure, const Vertex* target, model::Block effect, std::vector<Name> satisfies = {});

  Translation& t_;
  Block& block_;
  Graph graph_;
  Names names_;                                ///< Of the states, so that passing ones get others.
  std::map<std::string, std::size_t> bearers_; ///< How many states and regions have each name.
  std::vector<model::Transition> transitions_;
  std::map<const Element*, std::optional<Condition>> guards_;
  std::map<const Element*, model::Block> effects_;
  std::map<const Vertex*, bool> leads_on_;
  std::map<std::pair<const Vertex*, const Element*>, Name> changes_;
  std::optional<std::size_t> signal_port_;
};

} // namespace archec::xmi
