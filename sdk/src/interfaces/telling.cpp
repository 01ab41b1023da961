#include "interfaces/telling.hpp"

#include "base/words.hpp"
#include "figures/drawing.hpp"
#include "interfaces/chart.hpp"
#include "interfaces/holding.hpp"

#include <fmt/core.h>

namespace archec::interfaces {
namespace {

std::string tell_action(const Assembly& assembly, const Action& action) {
  if (action.internal != nullptr) return "does " + action.internal->name;
  std::vector<std::string> takers;
  takers.reserve(action.arrivals.size());
  for (const Action::Arrival& arrival : action.arrivals) takers.push_back(assembly.name_of(arrival.player));
  if (!action.leaves_by.empty() || action.is_open) takers.emplace_back("the environment");
  return "sends " + assembly.system.messages[action.message].name + (takers.empty() ? "" : " to " + listed(takers));
}

void add_holding(const Assembly& assembly, const Holding& holding, std::vector<std::string>& lines) {
  lines.push_back(fmt::format("hold back {} {}", tell_input(assembly, assembly.actions[holding.input]),
                              holding.is_for_ever ? "for ever" : "while"));
  for (const Holding::Situation& situation : holding.situations) {
    std::vector<std::string> places;
    for (const auto& [player, state] : situation)
      if (assembly.players[player].behaviour->states.size() > 1) places.push_back(tell_place(assembly, player, state));
    lines.push_back((&situation == holding.situations.data() ? "     " : "  or ") + listed(places));
  }
  if (holding.further_states > 0)
    lines.push_back("  and in " + counted_in_groups(holding.further_states, "further state"));
  if (holding.otherwise) lines.push_back("  otherwise " + tell_clash(assembly, *holding.otherwise));
}

/// Gives how the message goes on.
std::string add_holdings(const Cast& cast, const Compatibility& found, std::vector<std::string>& lines) {
  std::vector<std::string> at_times;
  std::vector<std::string> for_ever;
  for (const Composition& group : found.groups)
    for (const Holding& holding : holdings_in(cast, group)) {
      add_holding(cast.assembly, holding, lines);
      const std::string name =
          "`" + cast.assembly.system.messages[cast.assembly.actions[holding.input].message].name + "`";
      if (auto& names = holding.is_for_ever ? for_ever : at_times; std::ranges::count(names, name) == 0)
        names.push_back(name);
    }
  std::vector<std::string> duties;
  if (!for_ever.empty()) duties.push_back("never gives " + some_of(for_ever));
  if (!at_times.empty()) duties.push_back("holds back " + some_of(at_times) + " at times");
  if (!found.limit.empty()) return ", but what the environment must hold back is not all known, since " + found.limit;
  return duties.empty() ? "; the environment need only keep to what each part is ready for"
                        : ", if the environment " + listed(duties);
}

Result incompatible(Result result, const Assembly& assembly, const Compatibility& found) {
  if (!found.clash)
    return result.set_message("a part can send a message that cannot be taken; the way there was not found, since " +
                              found.limit);
  std::vector<std::string> lines =
      tell_run(assembly, fmt::format("a shortest way there, of {}:", counted(found.clash->run.size(), "move")),
               found.clash->run);
  lines.back() += ", where it cannot be taken";
  return result.set_message(tell_clash(assembly, *found.clash))
      .set_details(std::move(lines))
      .set_figures({figures::drawing_of(chart_of(assembly, *found.clash))});
}

} // namespace

std::string tell_place(const Assembly& assembly, std::uint32_t player, std::uint32_t state) {
  return fmt::format("`{}` is {}", assembly.name_of(player), assembly.players[player].behaviour->states[state].text);
}

std::string tell_input(const Assembly& assembly, const Action& input) {
  return fmt::format("`{}` at `{}`", assembly.system.messages[input.message].name, assembly.name_of(input.source));
}

std::vector<std::string> tell_run(const Assembly& assembly, const std::string& heading,
                                  std::span<const std::uint32_t> run) {
  const auto actor_of = [&](std::uint32_t number) {
    const Action& action = assembly.actions[number];
    return action.is_input() ? "the environment" : assembly.name_of(action.actor);
  };
  std::size_t width = 0;
  for (const std::uint32_t action : run) width = std::max(width, actor_of(action).size());
  std::vector<std::string> lines(run.empty() ? 0 : 1, heading);
  for (const std::uint32_t action : run)
    lines.push_back(
        fmt::format("  {:{}}  {}", actor_of(action), width, tell_action(assembly, assembly.actions[action])));
  return lines;
}

std::string tell_clash(const Assembly& assembly, const Clash& clash) {
  const Action& action = assembly.actions[clash.run.back()];
  const std::string sending =
      fmt::format("`{}` can send `{}`", assembly.name_of(action.actor), assembly.system.messages[action.message].name);
  if (const auto times = std::ranges::count(action.arrivals, clash.refuser, &Action::Arrival::player); times > 1)
    return fmt::format("{}, which `{}` gets by {} links, and cannot take that often", sending,
                       assembly.name_of(clash.refuser), times);
  if (clash.refuser == action.actor) return sending + " to itself, and cannot take it next";
  return fmt::format("{}, which `{}` cannot take: it is {}", sending, assembly.name_of(clash.refuser),
                     assembly.players[clash.refuser].behaviour->states[clash.places[clash.refuser]].text);
}

std::string remark_on_guards(const Assembly& assembly) {
  std::vector<std::string> names;
  for (const Player& player : assembly.players)
    if (player.behaviour->may_discard) names.push_back("`" + assembly.name_of(player.part) + "`");
  return names.empty()
             ? ""
             : "; a guard of " + some_of(names) + " may still discard a message, by values that were not followed";
}

std::string remark_on_values(const Assembly& assembly) {
  std::vector<std::string> names;
  for (const Player& player : assembly.players)
    for (const std::string& variable : player.behaviour->forgotten)
      names.push_back(fmt::format("`{}.{}`", assembly.name_of(player.part), variable));
  return names.empty() ? ""
                       : "; a real run may be longer, or impossible, since any value was taken for " + some_of(names);
}

std::string tell_blanks(const Assembly& assembly) {
  std::vector<std::string> names;
  names.reserve(assembly.blanks.size());
  for (const sys::PartId part : assembly.blanks) names.push_back("`" + assembly.name_of(part) + "`");
  return "no protocol, machine or handler says what " + some_of(names) + " can take and send";
}

Result compatibility_result(const std::string& pass, const std::string& name, const Cast& cast,
                            const Compatibility& found) {
  const Assembly& assembly = cast.assembly;
  const auto result = [&](Verdict verdict, std::string message = {}) {
    return Result(pass, "compatible " + name, verdict, std::move(message));
  };
  if (found.answer == Compatibility::Answer::No)
    return incompatible(result(Verdict::Fail), assembly, found).set_count("states", 0).set_count("transitions", 0);
  if (found.answer == Compatibility::Answer::Unknown)
    return result(Verdict::Inconclusive, "no clash was found, but " + found.limit);
  if (!assembly.blanks.empty()) return result(Verdict::NotCheckable, tell_blanks(assembly));
  if (std::ranges::all_of(assembly.players, [](const Player& player) { return player.behaviour->alphabet.empty(); }))
    return result(Verdict::NotCheckable, "none of its parts is said to send, take or do anything");
  Result passed = result(Verdict::Pass);
  std::string message = "no part sends what another cannot take";
  std::vector<std::string> lines;
  message += add_holdings(cast, found, lines) + remark_on_guards(assembly);
  if (const auto size = found.size()) {
    passed.set_count("states", size->first).set_count("transitions", size->second);
    message += fmt::format(" ({}, {})", counted_in_groups(size->first, "state"),
                           counted_in_groups(size->second, "transition"));
  }
  return passed.set_message(std::move(message)).set_details(std::move(lines));
}

} // namespace archec::interfaces
