#include "interfaces/moves.hpp"

namespace archec::interfaces {
namespace {

bool is_done_by(const Act& act, const Action& action) {
  if (action.internal != nullptr) return act.kind == Act::Kind::Internal && act.name == action.internal->name;
  return act.kind == Act::Kind::Send && act.port == action.source.port && act.message == action.message;
}

/// A player takes a message once for each link that brings it, and after it has sent it.
void add_moves(const Assembly& assembly, std::uint32_t player, std::uint32_t state, std::uint32_t number,
               std::vector<Move>& moves) {
  const Action& action = assembly.actions[number];
  std::set<std::uint32_t> reached{state};
  const auto follow = [&](const auto& is_meant) {
    std::set<std::uint32_t> next;
    bool all_can = true;
    for (const std::uint32_t from : reached) {
      bool can = false;
      for (const auto& [act, to] : assembly.players[player].behaviour->states[from].edges) {
        if (!is_meant(*act)) continue;
        next.insert(to);
        can = true;
      }
      all_can = all_can && can;
    }
    reached = std::move(next);
    return all_can;
  };
  if (action.actor == player && !follow([&](const Act& act) { return is_done_by(act, action); })) return;
  for (const Action::Arrival& arrival : action.arrivals) {
    const auto takes_it = [&](const Act& act) {
      return act.kind == Act::Kind::Receive && act.port == arrival.port && act.message == action.message;
    };
    if (arrival.player != player || follow(takes_it)) continue;
    if (action.actor == player) moves.push_back({number, none});
    return;
  }
  for (const std::uint32_t to : reached) moves.push_back({number, to});
}

} // namespace

void Graph::add_state(std::vector<Move>& moves) {
  std::ranges::sort(moves);
  std::ranges::unique_copy(moves, std::back_inserter(moves_));
  ends_.push_back(moves_.size());
  moves.clear();
}

Cast::Cast(const Assembly& of) : assembly(of), graphs(of.players.size()), actions_of(of.players.size()) {
  for (const Action& action : of.actions) {
    std::set<std::uint32_t> involved;
    if (!action.is_input()) involved.insert(action.actor);
    for (const Action::Arrival& arrival : action.arrivals) involved.insert(arrival.player);
    for (const std::uint32_t player : involved)
      actions_of[player].push_back(static_cast<std::uint32_t>(players_of.size()));
    players_of.emplace_back(involved.begin(), involved.end());
  }
  std::vector<Move> moves;
  for (std::uint32_t player = 0; player < graphs.size(); ++player)
    for (std::uint32_t state = 0; state < of.players[player].behaviour->states.size(); ++state) {
      for (const std::uint32_t action : actions_of[player]) add_moves(of, player, state, action, moves);
      graphs[player].add_state(moves);
    }
}

std::uint32_t Cast::refuser(const Places& places, std::uint32_t action) const {
  for (const std::uint32_t player : players_of[action])
    if (const auto moves = graphs[player].from(places[player], action); moves.empty() || moves[0].to == none)
      return player;
  return none;
}

std::vector<Places> Cast::after(const Places& places, std::uint32_t action) const {
  std::vector<Places> all{places};
  for (const std::uint32_t player : players_of[action]) {
    std::vector<Places> next;
    for (Places& each : all)
      for (const Move& move : graphs[player].from(places[player], action)) {
        each[player] = move.to;
        next.push_back(each);
      }
    all = std::move(next);
  }
  return all;
}

} // namespace archec::interfaces
