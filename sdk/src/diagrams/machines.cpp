#include "diagrams/diagrams.hpp"

#include <fmt/format.h>

namespace archec::diagrams {
namespace {

using figures::Tone;
using Shape = Graph::Node::Shape;
using Hits = std::optional<std::uint64_t>;

Hits hits_at(const std::vector<Hits>& all, std::uint32_t index) {
  return index < all.size() ? all[index] : std::nullopt;
}

Tone tone_of(Hits hits) {
  if (!hits) return Tone::Plain;
  return *hits > 0 ? Tone::Reached : Tone::Missed;
}

/// In words too, since colour alone is lost on some readers and on paper.
std::string count_of(std::uint64_t hits, const char* verb) {
  return hits > 0 ? fmt::format("{} {}×", verb, hits) : fmt::format("never {}", verb);
}

std::string marks_of(const sys::State& state) {
  std::vector<std::string> marks;
  if (state.final) marks.emplace_back("final");
  if (state.end) marks.emplace_back("end");
  if (state.progress) marks.emplace_back("progress");
  if (state.history != sys::History::None)
    marks.emplace_back(state.history == sys::History::Deep ? "deep history" : "history");
  return fmt::format("{}", fmt::join(marks, ", "));
}

class Draughtsman {
public:
  Draughtsman(const sys::System& system, const sys::Component& component, const Reach& reach)
      : system_(system), component_(component), machine_(component.machine), reach_(reach) {}

  Graph draw() {
    graph_.caption = "The state machine of " + component_.name;
    add_inside(sys::Machine::root);
    for (const sys::TransitionId id : machine_.transitions.ids())
      add_transition(machine_.transitions[id], hits_at(reach_.transitions, id.index()));
    add_jumps();
    return std::move(graph_);
  }

private:
  std::optional<std::size_t> box_of(sys::StateId id) const {
    return id == sys::Machine::root ? std::nullopt : std::optional(nodes_.at(id));
  }

  void add_inside(sys::StateId id) {
    const sys::State& outer = machine_.states[id];
    const std::size_t start = outer.initial ? graph_.add({.shape = Shape::Start, .parent = box_of(id)}) : 0;
    for (const sys::StateId child : outer.children) {
      nodes_[child] = graph_.add(node_of(machine_.states[child], hits_at(reach_.states, child.index())));
      add_inside(child);
    }
    if (outer.initial) graph_.edges.push_back({start, nodes_.at(outer.initial)});
  }

  Graph::Node node_of(const sys::State& state, Hits hits) const {
    Graph::Node node{.shape = state.final ? Shape::Final : Shape::State,
                     .title = state.name,
                     .stereotype = marks_of(state),
                     .parent = box_of(state.parent),
                     .tone = tone_of(hits)};
    if (state.kind == sys::State::Kind::Region) node.shape = Shape::Region;
    if (hits) node.lines.push_back({count_of(*hits, "entered"), node.tone});
    for (const auto& [word, body] : {std::pair("entry / ", &state.entry), std::pair("exit / ", &state.exit)})
      if (const std::string deeds = deeds_of(system_, component_, *body); !deeds.empty() && reach_.states.empty())
        node.lines.push_back({word + deeds});
    return node;
  }

  std::size_t any_state_in(sys::StateId block) {
    const auto [known, is_new] = any_states_.try_emplace(block);
    if (is_new) known->second = graph_.add({.shape = Shape::Any, .title = "any state", .parent = box_of(block)});
    return known->second;
  }

  std::size_t source_of(const sys::Transition& transition) {
    return transition.from_any || transition.source == sys::Machine::root ? any_state_in(transition.source)
                                                                          : nodes_.at(transition.source);
  }

  void add_transition(const sys::Transition& transition, Hits hits) {
    std::vector<std::string> label = cause_of(transition);
    if (const std::string deeds = deeds_of(system_, component_, transition.effect); !deeds.empty() && !hits)
      label.push_back("/ " + deeds);
    if (hits) label.push_back("(" + count_of(*hits, "taken") + ")");
    const std::size_t source = source_of(transition);
    if (transition.target)
      graph_.edges.push_back({source, nodes_.at(transition.target), Graph::Edge::Kind::Flow, label, tone_of(hits)});
    else
      graph_.nodes[source].lines.push_back({fmt::format("{}", fmt::join(label, " ")), tone_of(hits)});
  }

  /// Without these, a state that only a `goto` leads to would look as if it could not be reached.
  void add_jumps() {
    std::map<const sys::Body*, std::pair<sys::StateId, std::string>> homes;
    homes[&component_.init] = {{}, " in init"};
    for (const sys::StateId id : machine_.states.ids()) {
      homes[&machine_.states[id].entry] = {id, " on entry"};
      homes[&machine_.states[id].exit] = {id, " on exit"};
    }
    for (const sys::Transition& transition : machine_.transitions)
      homes[&transition.effect] = {transition.target ? transition.target : transition.source,
                                   transition.trigger.text.empty() ? "" : " " + transition.trigger.text};
    for (const sys::Handler& handler : component_.handlers) homes[&handler.body] = {{}, " " + handler.trigger.text};
    for (const sys::Function& function : component_.functions)
      homes[&function.body] = {{}, " in " + function.name + "()"};
    for (const sys::Task& task : component_.tasks) homes[&task.body] = {{}, " in " + task.name};
    for_each_body(component_, [&](const sys::Body& body) {
      const auto& [home, cause] = homes[&body];
      std::set<sys::StateId> targets;
      for_each_action(body.actions, [&](const sys::Action& action) {
        if (action.kind == sys::Action::Kind::Goto) targets.insert(action.state);
      });
      for (const sys::StateId target : targets)
        graph_.edges.push_back({nodes_.contains(home) ? nodes_.at(home) : any_state_in(sys::Machine::root),
                                nodes_.at(target),
                                Graph::Edge::Kind::Jump,
                                {"goto" + cause}});
    });
  }

  const sys::System& system_;
  const sys::Component& component_;
  const sys::Machine& machine_;
  const Reach& reach_;
  Graph graph_{.kind = Graph::Kind::Machine};
  std::map<sys::StateId, std::size_t> nodes_;
  std::map<sys::StateId, std::size_t> any_states_; ///< By block.
};

} // namespace

Graph machine_diagram(const sys::System& system, const sys::Component& component, const Reach& reach) {
  return Draughtsman(system, component, reach).draw();
}

} // namespace archec::diagrams
