#include "interfaces/refinement/structure.hpp"

#include "base/words.hpp"

#include <fmt/core.h>

namespace archec::interfaces {
namespace {

/// A machine's internal moves have no names of their own, and so none to share.
std::set<std::string> names_of(const sys::System& system, const Behaviour& behaviour, Act::Kind kind) {
  std::set<std::string> names;
  for (const Behaviour::State& state : behaviour.states)
    for (const auto& [act, to] : state.edges)
      if (act->kind == kind && (act->message || behaviour.is_protocol))
        names.insert("`" + (act->message ? system.messages[act->message].name : act->name) + "`");
  return names;
}

void add_shared_actions(const Assembly& assembly, std::vector<std::string>& broken) {
  std::set<std::pair<std::uint32_t, std::uint32_t>> linked;
  for (const Action& action : assembly.actions)
    for (const Action::Arrival& arrival : action.arrivals)
      if (!action.is_input() && action.actor != arrival.player)
        linked.insert(std::minmax(action.actor, arrival.player));
  for (const auto& [a, b] : linked)
    for (const auto& [kind, noun, verb] :
         {std::tuple(Act::Kind::Receive, "input", "receive"), std::tuple(Act::Kind::Send, "output", "send"),
          std::tuple(Act::Kind::Internal, "internal action", "do")}) {
      std::vector<std::string> shared;
      std::ranges::set_intersection(names_of(assembly.system, *assembly.players[a].behaviour, kind),
                                    names_of(assembly.system, *assembly.players[b].behaviour, kind),
                                    std::back_inserter(shared));
      if (!shared.empty())
        broken.push_back(fmt::format("linked parts must share no {}: `{}` and `{}` both {} {}", noun,
                                     assembly.name_of(a), assembly.name_of(b), verb, some_of(shared)));
    }
}

void add_missing_inputs(const Assembly& assembly, const Behaviour& protocol, std::vector<std::string>& broken) {
  for (const auto& [kind, port, message] : protocol.alphabet) {
    const sys::LinkEnd own{assembly.whole, port};
    const auto is_it = [&, wanted = message](const Action& action) {
      return action.is_input() && action.source == own && action.message == wanted;
    };
    if (kind == Act::Kind::Receive && std::ranges::none_of(assembly.actions, is_it))
      broken.push_back(fmt::format("its parts must accept at least its inputs: no link brings `{}` from `{}` to a part "
                                   "that receives it",
                                   assembly.system.messages[message].name, assembly.name_of(own)));
  }
}

void add_extra_outputs(const Assembly& assembly, const Behaviour& protocol, std::vector<std::string>& broken) {
  for (const Action& action : assembly.actions) {
    const auto add = [&](const std::string& how) {
      broken.push_back(fmt::format("its parts must produce at most its outputs: `{}` sends `{}` {}",
                                   assembly.name_of(action.source), assembly.system.messages[action.message].name,
                                   how));
    };
    if (action.is_open) add("and no link takes that to a part or to a port of its own");
    for (const sys::PortId port : action.leaves_by)
      if (!protocol.ever(Act::Kind::Send, port, action.message))
        add(fmt::format("out of `{}`, where its protocol never does", assembly.name_of({assembly.whole, port})));
  }
}

} // namespace

std::vector<std::string> broken_conditions(const Assembly& assembly, const Behaviour& protocol) {
  std::vector<std::string> broken;
  add_shared_actions(assembly, broken);
  add_missing_inputs(assembly, protocol, broken);
  add_extra_outputs(assembly, protocol, broken);
  return broken;
}

} // namespace archec::interfaces
