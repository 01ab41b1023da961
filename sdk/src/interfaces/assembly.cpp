#include "interfaces/assembly.hpp"

#include "analysis/flows.hpp"

namespace archec::interfaces {
namespace {

using sys::LinkEnd;
using sys::PartId;

class Wiring {
public:
  Wiring(Assembly& assembly, Behaviours& behaviours)
      : assembly_(assembly), system_(assembly.system), behaviours_(behaviours) {
    for (const sys::PartId part : system_.parts.ids()) children_[system_.parts[part].parent].push_back(part);
    for (const sys::Link& link : system_.links) {
      add_hop(link.from, link.to);
      if (link.both_ways) add_hop(link.to, link.from);
    }
  }

  void wire(bool is_unfinished) {
    if (assembly_.whole) add_player(assembly_.whole, behaviours_.of_code(system_.parts[assembly_.whole].component));
    add_parts_in(assembly_.whole);
    for (std::uint32_t player = 0; player < assembly_.players.size(); ++player) add_actions_of(player);
    for (const Player& player : assembly_.players)
      for (const sys::PortId port : system_.component_of(player.part).ports.ids())
        add_inputs_at({player.part, port}, is_unfinished);
  }

private:
  void add_hop(const LinkEnd& giver, const LinkEnd& taker) {
    takers_.emplace(giver, taker);
    givers_.emplace(taker, giver);
    linked_.insert({giver.part, taker.part});
  }

  void add_player(PartId part, const Behaviour& behaviour) {
    players_[part] = static_cast<std::uint32_t>(assembly_.players.size());
    assembly_.players.push_back({part, &behaviour});
  }

  void add_parts_in(PartId composite) {
    const auto inside = children_.find(composite);
    if (inside == children_.end()) return;
    for (const PartId part : inside->second) {
      const sys::Component& component = system_.component_of(part);
      if (component.protocol) {
        add_player(part, behaviours_.of_protocol(system_.parts[part].component));
      } else if (has_code(component) || children_.contains(part)) {
        add_player(part, behaviours_.of_code(system_.parts[part].component));
        add_parts_in(part);
      } else if (linked_.contains(part)) {
        assembly_.blanks.push_back(part);
      }
    }
  }

  void add_actions_of(std::uint32_t number) {
    const Player& player = assembly_.players[number];
    for (const auto& [kind, port, message] : player.behaviour->alphabet) {
      if (kind != Act::Kind::Send) continue;
      Action action{.actor = number, .message = message, .source = {player.part, port}};
      leave(action.source, action);
      assembly_.actions.push_back(std::move(action));
    }
    std::set<std::string_view> names;
    for (const Behaviour::State& state : player.behaviour->states)
      for (const auto& [act, to] : state.edges)
        if (act->kind == Act::Kind::Internal && names.insert(act->name).second)
          assembly_.actions.push_back({.actor = number, .internal = act});
  }

  void add_inputs_at(const LinkEnd& port, bool is_unfinished) {
    const bool has_links = port.part != assembly_.whole && givers_.contains(port);
    if (has_links && !is_unfinished) return;
    const auto [first, past] = givers_.equal_range(port);
    for (const sys::MessageId message : sys::given_at(system_, {port.part, port.port, true})) {
      if (has_links && std::any_of(first, past, [&](const auto& hop) { return gives(system_, hop.second, message); }))
        continue;
      Action action{.message = message, .source = port};
      enter(port, action);
      const auto ever_takes = [&](const Action::Arrival& arrival) {
        return assembly_.players[arrival.player].behaviour->ever(Act::Kind::Receive, arrival.port, message);
      };
      if (std::ranges::any_of(action.arrivals, ever_takes)) assembly_.actions.push_back(std::move(action));
    }
  }

  /// The message goes out of a part.
  void leave(const LinkEnd& port, Action& action) {
    if (port.part == assembly_.whole)
      action.leaves_by.push_back(port.port);
    else if (takers_.contains(port))
      follow_links(port, action);
    else
      action.is_open = true;
  }

  /// It comes to a part from outside. A composite that passes it on need not take it itself.
  void enter(const LinkEnd& port, Action& action) {
    const auto player = players_.find(port.part);
    action.reaches_a_blank = action.reaches_a_blank || player == players_.end();
    if (player == players_.end()) return;
    const Behaviour& behaviour = *assembly_.players[player->second].behaviour;
    const bool goes_on = !behaviour.is_protocol && follow_links({port.part, port.port, true}, action);
    if (!goes_on || behaviour.ever(Act::Kind::Receive, port.port, action.message))
      action.arrivals.push_back({player->second, port.port});
  }

  /// Gives whether any takes it. Links that lead round in a circle are followed once.
  bool follow_links(const LinkEnd& giver, Action& action) {
    if (!on_the_way_.insert(giver).second) return false;
    bool is_taken = false;
    for (auto [hop, past] = takers_.equal_range(giver); hop != past; ++hop) {
      const LinkEnd& taker = hop->second;
      if (!takes(system_, taker, action.message)) continue;
      if (++hops_ > most_hops) throw TooLarge("its links lead a message too many ways");
      is_taken = true;
      taker.own ? leave({taker.part, taker.port}, action) : enter(taker, action);
    }
    on_the_way_.erase(giver);
    return is_taken;
  }

  static constexpr std::size_t most_hops = 10'000'000;

  Assembly& assembly_;
  const sys::System& system_;
  Behaviours& behaviours_;
  std::map<PartId, std::vector<PartId>> children_;
  std::multimap<LinkEnd, LinkEnd> takers_;
  std::multimap<LinkEnd, LinkEnd> givers_;
  std::set<PartId> linked_;
  std::map<PartId, std::uint32_t> players_;
  std::set<LinkEnd> on_the_way_;
  std::size_t hops_ = 0;
};

} // namespace

Assembly::Assembly(Behaviours& behaviours, PartId whole, bool is_unfinished)
    : system(behaviours.system()), whole(whole) {
  Wiring(*this, behaviours).wire(is_unfinished);
}

std::string Assembly::name_of(PartId part) const {
  if (part == whole) return system.component_of(part).name;
  return system.parts[part].name.substr(whole ? system.parts[whole].name.size() + 1 : 0);
}

std::string Assembly::name_of(const LinkEnd& port) const {
  return (port.part == whole ? "" : name_of(port.part) + ".") + system.port_at(port).name;
}

} // namespace archec::interfaces
