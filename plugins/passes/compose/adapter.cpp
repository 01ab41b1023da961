#include "adapter.hpp"

#include "analysis/automaton.hpp"

#include <fmt/ranges.h>

namespace archec::compose {
namespace {

using interfaces::Act;
using interfaces::Behaviour;

/// A larger one is of no use to a reader, and is a sign that more than the order differs.
constexpr std::size_t most_states = 200;

/// The states that a part may be in, for all that the adapter has seen.
using Belief = std::set<std::uint32_t>;

class Synthesis {
public:
  Synthesis(Adapter adapter, std::array<const Behaviour*, 2> behaviours, std::size_t room)
      : adapter_(std::move(adapter)), behaviours_(behaviours), room_(room) {
    for (std::size_t link = 0; link < adapter_.links.size(); ++link)
      for (const sys::MessageId message : adapter_.links[link].messages) adapter_.cargoes.push_back({link, message});
  }

  std::optional<Adapter> run() {
    number_of({{widened(0, {0}), widened(1, {0})}, std::vector<std::size_t>(adapter_.cargoes.size())});
    for (std::size_t state = 0; state < states_.size(); ++state) {
      if (states_.size() > most_states) return std::nullopt;
      for (std::size_t cargo = 0; cargo < adapter_.cargoes.size(); ++cargo) {
        if (states_[state].held[cargo] < room_) add_move(state, cargo, false);
        if (states_[state].held[cargo] > 0) add_move(state, cargo, true);
      }
    }
    merge_states();
    return std::move(adapter_);
  }

private:
  struct State {
    std::array<Belief, 2> beliefs;
    std::vector<std::size_t> held;

    bool operator==(const State&) const = default;
  };

  std::size_t number_of(State state) {
    const auto number = static_cast<std::size_t>(std::ranges::find(states_, state) - states_.begin());
    if (number == states_.size()) states_.push_back(std::move(state));
    return number;
  }

  const Link::End& end_of(const Adapter::Cargo& cargo, bool delivers) const {
    return delivers ? adapter_.links[cargo.link].to : adapter_.links[cargo.link].from;
  }

  bool is_passing(std::size_t side, const Act& act, const Adapter::Cargo& cargo, bool delivers) const {
    return act.kind == (delivers ? Act::Kind::Receive : Act::Kind::Send) && act.message == cargo.message &&
           end_of(cargo, delivers) == Link::End{adapter_.parts.at(side), act.port};
  }

  /// With wherever the part can go unseen.
  Belief widened(std::size_t side, Belief belief) const {
    const auto is_seen = [&](const Act& act) {
      return std::ranges::any_of(adapter_.cargoes, [&](const Adapter::Cargo& cargo) {
        return is_passing(side, act, cargo, false) || is_passing(side, act, cargo, true);
      });
    };
    std::vector<std::uint32_t> pending(belief.begin(), belief.end());
    for (std::size_t done = 0; done < pending.size(); ++done)
      for (const auto& [act, to] : behaviours_.at(side)->states[pending[done]].edges)
        if (!is_seen(*act) && belief.insert(to).second) pending.push_back(to);
    return belief;
  }

  void add_move(std::size_t from, std::size_t cargo, bool delivers) {
    State next = states_[from];
    const std::size_t side = end_of(adapter_.cargoes[cargo], delivers).part == adapter_.parts[0] ? 0 : 1;
    Belief after;
    for (const std::uint32_t state : next.beliefs.at(side))
      for (const auto& [act, to] : behaviours_.at(side)->states[state].edges)
        if (is_passing(side, *act, adapter_.cargoes[cargo], delivers)) after.insert(to);
    if (after.empty()) return;
    next.beliefs.at(side) = widened(side, std::move(after));
    delivers ? --next.held[cargo] : ++next.held[cargo];
    adapter_.moves.push_back({from, number_of(std::move(next)), cargo, delivers});
  }

  /// Beliefs often differ in ways that change no move. An internal action for what each state holds keeps the rest
  /// apart.
  void merge_states() {
    std::deque<Act> acts;
    sys::Automaton automaton{std::vector<bool>(states_.size())};
    const auto add_edge = [&](std::size_t from, std::size_t to, std::string name) {
      automaton.edges.push_back({static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to),
                                 &acts.emplace_back(Act{.name = std::move(name)})});
    };
    for (std::size_t state = 0; state < states_.size(); ++state)
      add_edge(state, state, fmt::format("{}", states_[state].held));
    for (const Adapter::Move& move : adapter_.moves)
      add_edge(move.from, move.to, fmt::format("{} {}", move.cargo, move.delivers));
    const std::vector<std::uint32_t> classes = sys::classes_of(automaton);
    adapter_.held.resize(std::ranges::max(classes) + 1);
    for (std::size_t state = 0; state < states_.size(); ++state) adapter_.held[classes[state]] = states_[state].held;
    std::vector<Adapter::Move> moves;
    for (Adapter::Move move : adapter_.moves) {
      move.from = classes[move.from];
      move.to = classes[move.to];
      if (std::ranges::count(moves, move) == 0) moves.push_back(move);
    }
    adapter_.moves = std::move(moves);
  }

  Adapter adapter_;
  std::array<const Behaviour*, 2> behaviours_;
  std::size_t room_;
  std::vector<State> states_;
};

} // namespace

std::optional<Adapter> adapter_for(std::array<std::size_t, 2> parts, std::array<const Behaviour*, 2> behaviours,
                                   std::vector<Link> links, std::size_t room) {
  return Synthesis({.parts = parts, .links = std::move(links)}, behaviours, room).run();
}

} // namespace archec::compose
