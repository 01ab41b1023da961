#include "interfaces/refinement/outside.hpp"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/strong_components.hpp>

namespace archec::interfaces {

Outside::Outside(const Behaviour& protocol) {
  for (const Behaviour::State& state : protocol.states) {
    std::vector<Edge>& edges = edges_.emplace_back();
    for (const auto& [act, to] : state.edges) {
      edges.push_back({.to = to});
      if (act->kind != Act::Kind::Internal)
        edges.back().passing = {act->kind == Act::Kind::Receive, act->port, act->message};
    }
  }
  find_settled();
}

Outside::Outside(const Assembly& assembly, const Graph& composition) : edges_(composition.states()) {
  for (std::uint32_t state = 0; state < composition.states(); ++state)
    for (const Move& move : composition.from(state)) {
      const Action& action = assembly.actions[move.action];
      Edge edge{.to = move.to};
      for (std::size_t i = action.leaves_by.size(); i-- > 0;) {
        edge.passing = {false, action.leaves_by[i], action.message};
        if (i == 0 && !action.is_input()) break;
        edges_.push_back({edge});
        edge = {.to = static_cast<std::uint32_t>(edges_.size() - 1)};
      }
      if (action.is_input()) edge.passing = {true, action.source.port, action.message};
      edge.action = move.action;
      // The protocol's environment knows nothing of the open ports inside.
      if (!action.is_input() || action.source.part == assembly.whole) edges_[state].push_back(edge);
    }
  find_settled();
}

void Outside::find_settled() {
  boost::adjacency_list<> silent(edges_.size());
  for (std::size_t state = 0; state < edges_.size(); ++state)
    for (const Edge& edge : edges_[state])
      if (!edge.passing) boost::add_edge(state, edge.to, silent);
  std::vector<std::size_t> knots(edges_.size());
  std::vector<bool> can_be_left(boost::strong_components(silent, knots.data()));
  for (std::size_t state = 0; state < edges_.size(); ++state)
    for (const Edge& edge : edges_[state])
      if (!edge.passing && knots[edge.to] != knots[state]) can_be_left[knots[state]] = true;
  for (const std::size_t knot : knots) is_settled_.push_back(!can_be_left[knot]);
}

const std::set<std::uint32_t>* Outside::Prospect::after(const Passing& passing) const {
  for (const auto* known : {&passings, &unsure})
    if (const auto found = known->find(passing); found != known->end()) return &found->second;
  return nullptr;
}

const Outside::Prospect& Outside::prospect(std::uint32_t state) {
  constexpr std::size_t most_work = 30'000'000;
  Prospect& prospect = prospects_[state];
  if (!prospect.closure.empty()) return prospect;
  std::set<std::uint32_t> seen{state};
  std::map<Passing, std::set<std::uint32_t>> takers;
  prospect.closure = {state};
  for (std::size_t done = 0; done < prospect.closure.size(); ++done)
    for (const Edge& edge : edges_[prospect.closure[done]]) {
      if (++work_ > most_work) throw TooLarge("there are too many silent moves");
      if (!edge.passing && seen.insert(edge.to).second) prospect.closure.push_back(edge.to);
      if (edge.passing) prospect.passings[*edge.passing].insert(edge.to);
      if (edge.passing && edge.passing->is_input) takers[*edge.passing].insert(prospect.closure[done]);
    }
  for (const auto& [input, states] : takers)
    if (states.size() < prospect.closure.size()) prospect.unsure.insert(prospect.passings.extract(input));
  return prospect;
}

std::pair<std::vector<std::uint32_t>, std::uint32_t>
Outside::silent_way(std::uint32_t state, const std::function<bool(std::uint32_t)>& wanted) const {
  std::map<std::uint32_t, std::pair<std::uint32_t, std::uint32_t>> came_by{{state, {none, none}}};
  std::deque<std::uint32_t> pending{state};
  for (; !wanted(pending.at(0)); pending.pop_front())
    for (const Edge& edge : edges_[pending[0]])
      if (!edge.passing && came_by.try_emplace(edge.to, pending[0], edge.action).second) pending.push_back(edge.to);
  std::vector<std::uint32_t> way;
  for (std::uint32_t at = pending[0]; at != state; at = came_by.at(at).first) way.push_back(came_by.at(at).second);
  std::ranges::reverse(way);
  return {way, pending[0]};
}

} // namespace archec::interfaces
