#include "interfaces/chart.hpp"

#include "diagrams/digest.hpp"
#include "interfaces/telling.hpp"

namespace archec::interfaces {

figures::Chart chart_of(const Assembly& assembly, const Clash& clash) {
  using Kind = figures::Chart::Row::Kind;
  std::vector<std::string> names{"(outside)"};
  for (const Player& player : assembly.players) names.push_back(assembly.name_of(player.part));
  diagrams::Digest digest;
  for (const std::uint32_t& number : clash.run) {
    const Action& action = assembly.actions[number];
    const std::size_t actor = action.is_input() ? 0 : action.actor + 1;
    const std::string& text =
        action.internal != nullptr ? action.internal->name : assembly.system.messages[action.message].name;
    if (action.arrivals.empty())
      digest.entries.push_back({{Kind::Message, text, actor, action.internal != nullptr ? actor : 0}});
    for (const Action::Arrival& arrival : action.arrivals) {
      const bool is_refused = &number == &clash.run.back() && arrival.player == clash.refuser;
      digest.entries.push_back({{is_refused ? Kind::Lost : Kind::Message, text, actor, arrival.player + 1}});
    }
  }
  for (const std::uint32_t player : {assembly.actions[clash.run.back()].actor, clash.refuser})
    digest.entries.back().row.states[player + 1] =
        assembly.players[player].behaviour->states[clash.places[player]].text;
  digest.entries.push_back({{Kind::Failure, tell_clash(assembly, clash)}});
  digest.thin();
  figures::Chart chart = digest.chart(names);
  chart.caption = "A shortest way to the clash" + chart.caption;
  return chart;
}

} // namespace archec::interfaces
