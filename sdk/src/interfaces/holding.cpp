#include "interfaces/holding.hpp"

namespace archec::interfaces {
namespace {

/// Those that need several players to tell them are many, and hard to read.
constexpr std::size_t most_of_several_players = 4;

/// For one input: where it is held back, and each player's states in which it is sometimes given.
struct Survey {
  std::vector<std::uint32_t> held;
  std::set<std::pair<std::uint32_t, std::uint32_t>> given_with;
};

std::map<std::uint32_t, Survey> survey(const Cast& cast, const Composition& composition) {
  std::map<std::uint32_t, Survey> surveys;
  for (const Composition::Stage& stage : composition.stages)
    for (const std::uint32_t action : cast.actions_of[stage.player])
      if (cast.assembly.actions[action].is_input()) surveys[action];
  for (std::uint32_t state = 0; state < composition.graph.states() && !surveys.empty(); ++state) {
    const Places places = composition.places_in(state, cast);
    for (auto& [input, found] : surveys) {
      const auto can_take = [&, action = input](std::uint32_t player) {
        return !cast.graphs[player].from(places[player], action).empty();
      };
      if (!composition.graph.from(state, input).empty())
        for (const Composition::Stage& stage : composition.stages)
          found.given_with.emplace(stage.player, places[stage.player]);
      else if (std::ranges::any_of(cast.players_of[input], can_take))
        found.held.push_back(state);
    }
  }
  return surveys;
}

/// One player's state if that is enough, and otherwise all of them.
Holding::Situation situation_of(const Composition& composition, const Places& places, const Survey& found) {
  Holding::Situation all;
  for (const Composition::Stage& stage : composition.stages) {
    all.emplace_back(stage.player, places[stage.player]);
    if (!found.given_with.contains(all.back())) return {all.back()};
  }
  return all;
}

void add_situations(const Cast& cast, const Composition& composition, const Survey& found, Holding& holding) {
  std::set<Holding::Situation> told;
  std::size_t of_several = 0;
  for (const std::uint32_t state : found.held) {
    Holding::Situation situation = situation_of(composition, composition.places_in(state, cast), found);
    if (situation.size() > 1 && ++of_several > most_of_several_players)
      ++holding.further_states;
    else if (told.insert(situation).second)
      holding.situations.push_back(std::move(situation));
  }
}

} // namespace

std::optional<Clash> clash_after(const Cast& cast, const Composition& composition, std::uint32_t state,
                                 std::uint32_t input) {
  std::vector<std::uint32_t> players;
  players.reserve(composition.stages.size());
  for (const Composition::Stage& stage : composition.stages) players.push_back(stage.player);
  try {
    for (const Places& given : cast.after(composition.places_in(state, cast), input))
      if (std::optional<Clash> clash = clash_from(cast, given, players)) return clash;
  } catch (const TooLarge&) {
    return std::nullopt;
  }
  return std::nullopt;
}

std::vector<Holding> holdings_in(const Cast& cast, const Composition& composition) {
  std::vector<Holding> holdings;
  for (const auto& [input, found] : survey(cast, composition)) {
    if (found.held.empty()) continue;
    Holding& holding = holdings.emplace_back(Holding{input, found.given_with.empty()});
    if (!holding.is_for_ever) add_situations(cast, composition, found, holding);
    holding.otherwise = clash_after(cast, composition, found.held[0], input);
  }
  return holdings;
}

} // namespace archec::interfaces
