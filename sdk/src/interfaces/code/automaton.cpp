#include "interfaces/code/automaton.hpp"

#include "analysis/automaton.hpp"
#include "base/words.hpp"
#include "interfaces/code/stepper.hpp"

#include <bit>
#include <fmt/ranges.h>

namespace archec::interfaces {
namespace {

using Role = prog::Variable::Role;
using Key = std::vector<std::pair<Value::Kind, std::uint64_t>>;

/// Beyond these, a variable that counts is taken to be anything.
constexpr std::size_t most_with_every_value = 2'000;

Key key_of(std::span<const Value> values) {
  Key key;
  for (const Value& value : values)
    key.emplace_back(value.kind(), value.is_real() ? std::bit_cast<std::uint64_t>(value.as_real()) : value.as_bits());
  return key;
}

class Exploration {
public:
  Exploration(const prog::Program& program, const prog::Component& component)
      : program_(program), component_(component), written_(program.system.components[component.element]),
        stepper_(program, component), initial_(stepper_.initial()) {}

  void finish(Behaviour& behaviour) {
    while (!explore()) forgotten_.insert(busiest_variable());
    const std::vector<std::uint32_t> classes = sys::classes_of(automaton_);
    behaviour.states.resize(std::ranges::max(classes) + 1);
    for (const auto& [from, to, act] : sys::merged(automaton_, classes).edges)
      behaviour.states[from].edges.push_back({act, to});
    std::vector<std::vector<std::string>> texts(behaviour.states.size());
    for (std::size_t node = 0; node < nodes_.size(); ++node)
      if (std::vector<std::string>& alike = texts[classes[node]]; alike.size() < 3)
        if (std::string text = text_of(nodes_[node]); std::ranges::count(alike, text) == 0) alike.push_back(text);
    for (std::size_t state = 0; state < texts.size(); ++state)
      behaviour.states[state].text = listed(texts[state], "or");
    for (const std::uint32_t variable : forgotten_) behaviour.forgotten.push_back(component_.variables[variable].name);
    behaviour.may_discard = may_discard_;
    behaviour.own_acts = std::move(acts_);
  }

private:
  /// Between two steps, or in one that still has these sends to make.
  struct Node {
    Snapshot snapshot;
    std::vector<const prog::Statement*> sends;
  };

  /// False if it has too many states, and a variable can be forgotten.
  bool explore() {
    nodes_.clear();
    numbers_.clear();
    automaton_ = {};
    std::vector<Outcome> starts = stepper_.outcomes_of(component_.start, initial_);
    const bool is_plain = starts.size() == 1;
    if (is_plain) node_for(starts[0].after, starts[0].sends);
    if (!is_plain) nodes_.push_back({initial_});
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
      if (nodes_.size() > most_with_every_value && busiest_variable() != none) return false;
      if (nodes_.size() > sys::Automaton::most_states)
        throw TooLarge(fmt::format("`{}` has more than {}", component_.name,
                                   counted_in_groups(sys::Automaton::most_states, "state")));
      if (node == 0 && !is_plain)
        add_own_step(node, "start", written_.where, starts);
      else
        expand(node);
    }
    automaton_.may_end.resize(nodes_.size());
    return true;
  }

  /// Of those that can be forgotten, the one that has had most values.
  std::uint32_t busiest_variable() {
    std::pair<std::size_t, std::uint32_t> busiest{0, none};
    for (std::uint32_t i = 0; i < component_.variables.size(); ++i) {
      const auto [first, past] = stepper_.scalars_of(i);
      const Role role = component_.variables[i].role;
      if (first == past || role == Role::State || role == Role::Transient || forgotten_.contains(i)) continue;
      std::set<Key> values;
      for (const Node& node : nodes_)
        values.insert(key_of(std::span(node.snapshot.scalars).subspan(first, past - first)));
      if (values.size() > busiest.first) busiest = {values.size(), i};
    }
    return busiest.second;
  }

  std::uint32_t node_for(Snapshot snapshot, std::span<const prog::Statement* const> sends = {}) {
    for (std::uint32_t i = 0; i < component_.variables.size(); ++i)
      for (auto [at, past] = stepper_.scalars_of(i); at < past; ++at) {
        if (component_.variables[i].role == Role::Transient) snapshot.scalars[at] = initial_.scalars[at];
        if (forgotten_.contains(i)) snapshot.scalars[at] = {};
      }
    Node node{std::move(snapshot), {sends.begin(), sends.end()}};
    const auto [entry, is_new] = numbers_.try_emplace({key_of(node.snapshot.scalars), node.snapshot.timers, node.sends},
                                                      static_cast<std::uint32_t>(nodes_.size()));
    if (is_new) nodes_.push_back(std::move(node));
    return entry->second;
  }

  void add_edge(std::uint32_t from, Act act, std::uint32_t to) {
    const Act*& kept = acts_by_label_[{act.kind, act.port, act.message, act.name}];
    if (kept == nullptr) kept = &acts_.emplace_back(std::move(act));
    automaton_.edges.push_back({from, to, kept});
  }

  void add_first_send(std::uint32_t from, const Snapshot& after, std::span<const prog::Statement* const> sends) {
    add_edge(from, {Act::Kind::Send, sends[0]->where, sends[0]->port, sends[0]->message},
             node_for(after, sends.subspan(1)));
  }

  void expand(std::uint32_t number) {
    const Node& node = nodes_[number];
    if (!node.sends.empty()) return add_first_send(number, node.snapshot, node.sends);
    for (const prog::Reaction& reaction : component_.reactions) add_reaction(number, reaction);
    for (const prog::TimerId id : component_.timers.ids()) {
      if (!node.snapshot.timers[id.index()]) continue;
      Snapshot expired = node.snapshot;
      expired.timers[id.index()] = false;
      const prog::Timer& timer = component_.timers[id];
      add_own_step(number, timer.name, timer.where, stepper_.outcomes_of(timer.expiry, expired));
    }
    for (const prog::Transition& transition : component_.transitions)
      if (transition.attempt)
        add_own_step(number, transition.name, transition.where,
                     stepper_.outcomes_of(transition.attempt, node.snapshot));
  }

  void add_own_step(std::uint32_t from, const std::string& name, Location where, const std::vector<Outcome>& outcomes) {
    for (const Outcome& outcome : outcomes) {
      if (outcome.result.is_false()) continue;
      if (!outcome.sends.empty())
        add_first_send(from, outcome.after, outcome.sends);
      else if (const std::uint32_t to = node_for(outcome.after); to != from)
        add_edge(from, {.where = where, .name = name}, to);
    }
  }

  void add_reaction(std::uint32_t from, const prog::Reaction& reaction) {
    const std::vector<Outcome> outcomes = stepper_.outcomes_of(reaction.step, nodes_[from].snapshot);
    const auto taken = static_cast<std::size_t>(std::ranges::count(outcomes, true, &Outcome::was_taken));
    if (taken == 0 && !only_watches(reaction, nodes_[from].snapshot)) return;
    may_discard_ = may_discard_ || (taken > 0 && taken < outcomes.size());
    for (const Outcome& outcome : outcomes)
      add_edge(from, {Act::Kind::Receive, written_.ports[reaction.port].where, reaction.port, reaction.message},
               node_for(outcome.after, outcome.sends));
  }

  /// Whether the message has its use though nothing fires: it is a heartbeat, or a debounced guard looks at it.
  bool only_watches(const prog::Reaction& reaction, const Snapshot& snapshot) const {
    const auto names_it = [&](const sys::Trigger& on) {
      return on.kind == sys::Trigger::Kind::Message && (!on.port || on.port == reaction.port) &&
             (!on.message || on.message == reaction.message);
    };
    const sys::Table<sys::Transition>& transitions = written_.machine.transitions;
    if (std::ranges::none_of(transitions, names_it, &sys::Transition::trigger))
      return written_.ports[reaction.port].stale_after.has_value() && !component_.protocol_at;
    return std::ranges::any_of(transitions, [&](const sys::Transition& transition) {
      return names_it(transition.trigger) && transition.guard.debounce && is_active(transition.source, snapshot);
    });
  }

  bool is_active(sys::StateId state, const Snapshot& snapshot) const {
    const std::optional<prog::Activity>& activity = component_.activity[state.index()];
    return !activity ||
           snapshot.scalars[stepper_.scalars_of(activity->variable).first] == Value::integer(activity->value);
  }

  std::string text_of(const Node& node) const {
    if (!node.sends.empty())
      return fmt::format("in a step, before `send {}` (line {})", program_.system.messages[node.sends[0]->message].name,
                         node.sends[0]->where.line());
    std::vector<std::string> states;
    for (const sys::StateId id : written_.machine.states.ids())
      if (const sys::State& state = written_.machine.states[id];
          state.kind == sys::State::Kind::State && state.children.empty() && is_active(id, node.snapshot))
        states.push_back(state.path);
    std::vector<std::string> values;
    for (std::size_t i = 0; i < written_.variables.size(); ++i) {
      const auto [first, past] = stepper_.scalars_of(i);
      if (const prog::Variable& variable = component_.variables[i];
          past == first + 1 && node.snapshot.scalars[first].known() && !program_.types.is_compound(variable.type))
        values.push_back(variable.name + " = " + program_.types.text_of(variable.type, node.snapshot.scalars[first]));
    }
    return (states.empty() ? "between steps" : "in " + listed(states)) +
           (values.empty() ? "" : " with " + listed(values));
  }

  const prog::Program& program_;
  const prog::Component& component_;
  const sys::Component& written_;
  Stepper stepper_;
  Snapshot initial_;
  std::set<std::uint32_t> forgotten_;
  bool may_discard_ = false;

  std::deque<Node> nodes_;
  std::map<std::tuple<Key, std::vector<bool>, std::vector<const prog::Statement*>>, std::uint32_t> numbers_;
  sys::Automaton automaton_;
  std::deque<Act> acts_;
  std::map<std::tuple<Act::Kind, sys::PortId, sys::MessageId, std::string>, const Act*> acts_by_label_;
};

} // namespace

void add_code(const prog::Program& program, const prog::Component& component, Behaviour& behaviour) {
  Exploration(program, component).finish(behaviour);
}

} // namespace archec::interfaces
