#include "interfaces/composition.hpp"

#include "base/words.hpp"

#include <fmt/core.h>
#include <unordered_map>

namespace archec::interfaces {
namespace {

constexpr std::size_t most_states = 200'000;
constexpr std::size_t most_transitions = 4'000'000;

/// What the players on one side of a product have to do with an action.
enum class Share : std::uint8_t { None, Takes, Does };

using Pair = std::pair<std::uint32_t, std::uint32_t>;

struct Side {
  const Graph& graph;
  const std::vector<Share>& shares;
};

class Product {
public:
  Product(const Side& left, const Side& right) : left_(left), right_(right) {
    number_of({0, 0});
    std::vector<Move> moves;
    while (graph_.states() < pairs_.size()) {
      if (pairs_.size() > most_states || graph_.transitions() > most_transitions)
        throw TooLarge(fmt::format("the composition has more than {} or {}", counted_in_groups(most_states, "state"),
                                   counted_in_groups(most_transitions, "transition")));
      const auto [a, b] = pairs_[graph_.states()];
      is_illegal_.push_back(!can_take_all(left, a, right, b) || !can_take_all(right, b, left, a));
      if (!is_illegal_.back()) add_moves(a, b, moves);
      graph_.add_state(moves);
    }
    spread_illegality();
  }

  bool is_compatible() const { return !is_illegal_[0]; }

  /// What is still reached without the inputs that can lead to an illegal state. The environment cannot pick among
  /// the moves for one input, so it must hold that back if any of them does.
  Graph pruned(std::vector<Pair>& pairs) const {
    Graph graph;
    std::vector<std::uint32_t> numbers(pairs_.size(), none);
    std::vector<std::uint32_t> kept{numbers[0] = 0};
    std::vector<Move> moves;
    while (graph.states() < kept.size()) {
      const std::uint32_t state = kept[graph.states()];
      pairs.push_back(pairs_[state]);
      for (const Move& move : graph_.from(state)) {
        const auto is_illegal = [&](const Move& alike) { return is_illegal_[alike.to]; };
        if (!is_own(move.action) && std::ranges::any_of(graph_.from(state, move.action), is_illegal)) continue;
        if (numbers[move.to] == none) {
          numbers[move.to] = static_cast<std::uint32_t>(kept.size());
          kept.push_back(move.to);
        }
        moves.push_back({move.action, numbers[move.to]});
      }
      graph.add_state(moves);
    }
    return graph;
  }

private:
  bool is_own(std::uint32_t action) const {
    return left_.shares[action] == Share::Does || right_.shares[action] == Share::Does;
  }

  static bool can_take_all(const Side& sender, std::uint32_t from, const Side& taker, std::uint32_t at) {
    return std::ranges::all_of(sender.graph.from(from), [&](const Move& move) {
      const bool is_sent_over = sender.shares[move.action] == Share::Does && taker.shares[move.action] == Share::Takes;
      return move.to != none && !(is_sent_over && taker.graph.from(at, move.action).empty());
    });
  }

  std::uint32_t number_of(Pair pair) {
    const auto [entry, is_new] =
        numbers_.try_emplace(std::uint64_t{pair.first} << 32U | pair.second, static_cast<std::uint32_t>(pairs_.size()));
    if (is_new) pairs_.push_back(pair);
    return entry->second;
  }

  void add_moves(std::uint32_t a, std::uint32_t b, std::vector<Move>& moves) {
    for (const auto& [action, to] : left_.graph.from(a)) {
      if (right_.shares[action] == Share::None) moves.push_back({action, number_of({to, b})});
      for (const Move& other : right_.graph.from(b, action)) moves.push_back({action, number_of({to, other.to})});
    }
    for (const auto& [action, to] : right_.graph.from(b))
      if (left_.shares[action] == Share::None) moves.push_back({action, number_of({a, to})});
  }

  /// To each state that reaches an illegal one by sends and internal moves alone.
  void spread_illegality() {
    std::vector<std::uint32_t> pending;
    for (std::uint32_t state = 0; state < graph_.states(); ++state)
      if (is_illegal_[state]) pending.push_back(state);
    if (pending.empty()) return;
    std::vector<Pair> backwards;
    for (std::uint32_t state = 0; state < graph_.states(); ++state)
      for (const Move& move : graph_.from(state))
        if (is_own(move.action)) backwards.emplace_back(move.to, state);
    std::ranges::sort(backwards);
    for (std::size_t done = 0; done < pending.size(); ++done)
      for (const auto& [to, from] : std::ranges::equal_range(backwards, pending[done], {}, &Pair::first)) {
        if (!is_illegal_[from]) pending.push_back(from);
        is_illegal_[from] = true;
      }
  }

  Side left_;
  Side right_;
  Graph graph_;
  std::vector<Pair> pairs_;
  std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
  std::vector<bool> is_illegal_;
};

} // namespace

Places Composition::places_in(std::uint32_t state, const Cast& cast) const {
  Places places(cast.graphs.size());
  for (std::size_t i = stages.size(); i-- > 0;)
    std::tie(state, places[stages[i].player]) = Pair(stages[i].pairs[state]);
  return places;
}

std::optional<Composition> compose(const Cast& cast, std::span<const std::uint32_t> players) {
  Composition whole;
  std::vector<Move> no_moves;
  whole.graph.add_state(no_moves);
  std::vector<Share> shares(cast.assembly.actions.size());
  for (const std::uint32_t player : players) {
    std::vector<Share> own(shares.size());
    for (const std::uint32_t action : cast.actions_of[player])
      own[action] = cast.assembly.actions[action].actor == player ? Share::Does : Share::Takes;
    const Product product({whole.graph, shares}, {cast.graphs[player], own});
    if (!product.is_compatible()) return std::nullopt;
    whole.graph = product.pruned(whole.stages.emplace_back(Composition::Stage{player}).pairs);
    for (const std::uint32_t action : cast.actions_of[player]) shares[action] = std::max(shares[action], own[action]);
  }
  return whole;
}

std::vector<std::vector<std::uint32_t>> groups_in(const Cast& cast) {
  std::vector<std::vector<std::uint32_t>> groups;
  std::vector<bool> is_placed(cast.graphs.size());
  for (std::uint32_t first = 0; first < is_placed.size(); ++first) {
    if (is_placed[first]) continue;
    std::vector<std::uint32_t>& group = groups.emplace_back(1, first);
    is_placed[first] = true;
    for (std::size_t done = 0; done < group.size(); ++done)
      for (const std::uint32_t action : cast.actions_of[group[done]])
        for (const std::uint32_t other : cast.players_of[action]) {
          if (!is_placed[other]) group.push_back(other);
          is_placed[other] = true;
        }
  }
  return groups;
}

} // namespace archec::interfaces
