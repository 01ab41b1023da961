// A component that has only a protocol runs its automaton.
#include "analysis/automaton.hpp"
#include "lower/component.hpp"
#include "lower/refusal.hpp"

#include <fmt/core.h>

namespace archec::lower {
namespace {

using Kind = sys::Interaction::Kind;

Transition transition_of(const sys::System& system, const sys::Interaction& action, Names& names) {
  constexpr std::array verbs{"send", "receive", "internal"};
  const std::string& what = action.message ? system.messages[action.message].name : action.name;
  return {.name = names.unique(fmt::format("{} {}", verbs.at(static_cast<std::size_t>(action.kind)), what)),
          .where = action.where,
          .action = what,
          .trigger = action.kind == Kind::Receive ? sys::Trigger::Kind::Message : sys::Trigger::Kind::Sometime};
}

Expr has_room(const sys::Interaction& send) {
  return {.kind = Expr::Kind::HasRoom,
          .type = sys::types::boolean,
          .index = send.port.index(),
          .value = Value::integer(send.message.index()),
          .range = {Value::integer(0), Value::integer(1)}};
}

} // namespace

Protocol::Protocol(Inside& inside) : inside_(inside) {
  const std::optional<sys::Automaton> automaton = automaton_of(*inside.written.protocol);
  if (!automaton)
    throw Refusal(inside.written.where,
                  fmt::format("this protocol has more than {} states", sys::Automaton::most_states),
                  "give the branches of a `par` to components of their own", "too-large");
  at_ = inside.unit.add_variable({.name = "protocol at",
                                  .role = Variable::Role::State,
                                  .type = inside.types.integer_in(0, std::ssize(automaton->may_end) - 1),
                                  .where = inside.written.where});
  inside.made.protocol_at = at_.index;
  for (std::size_t state = 0; state < automaton->may_end.size(); ++state)
    if (automaton->may_end[state]) inside.made.protocol_ends.push_back({at_.index, static_cast<std::int64_t>(state)});
  Names names;
  for (const auto& [from, to, action] : automaton->edges) {
    Transition& transition = inside.made.transitions.emplace_back(transition_of(inside.program.system, *action, names));
    Procedure fire{.name = "fire " + transition.name,
                   .role = Procedure::Role::Fire,
                   .element = static_cast<std::uint32_t>(enabled_.size()),
                   .where = action->where,
                   .body = {assign(at_, to)}};
    enabled_.push_back(both(equals(at_, from), action->kind == Kind::Send ? has_room(*action) : truth(true)));
    if (action->kind == Kind::Send) {
      const TypeId type = inside.types.of(action->message);
      if (!type)
        throw Refusal(action->where,
                      fmt::format("`{}` holds a string or a sequence, so it cannot be sent", transition.action));
      inside.send({.where = action->where, .port = action->port, .message = action->message}, zero(inside.types, type),
                  fire.body);
    }
    transition.fire = inside.unit.add(std::move(fire));
    if (action->kind == Kind::Receive) receives_[{action->port, action->message}][from].push_back(transition.fire);
  }
}

Block Protocol::receive(sys::PortId port, sys::MessageId message, Procedure& step) const {
  const auto takers = receives_.find({port, message});
  if (takers == receives_.end()) return {};
  Statement by_state = switch_on(at_);
  for (const auto& [from, branches] : takers->second) {
    Block& taking = add_case(by_state, from, {call({branches[0]})});
    if (branches.size() == 1) continue;
    const Expr branch = inside_.unit.add_local(step, "branch", inside_.types.integer_in(0, std::ssize(branches) - 1));
    taking = {choose(branch, Choice::Branch, {branch.range}), switch_on(branch)};
    for (const ProcedureId fire : branches) add_case(taking.back(), std::ssize(taking.back().blocks), {call({fire})});
  }
  return {std::move(by_state)};
}

} // namespace archec::lower
