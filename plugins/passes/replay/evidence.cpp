#include "evidence.hpp"

#include "base/words.hpp"
#include "monitor/values.hpp"

#include <fmt/core.h>

namespace archec::replay {

using Kind = sys::Observable::Kind;

Evidence::Evidence(const sys::System& system, const log::Router& router)
    : system_(system), router_(router), members_(system), seen_(system.messages.size()),
      shown_(system.observables.size()), vague_(system.observables.size()), buses_of_(system.messages.size()),
      topics_(system.messages.size()), bus_named_(system.buses.size()) {
  for (const sys::Route& route : system.routes) buses_of_[route.message.index()].push_back(route.bus);
}

void Evidence::saw_by_name(sys::MessageId message) {
  const std::vector<sys::BusId>& buses = buses_of_[message.index()];
  if (buses.empty()) unrouted_logged_ = true;
  if (buses.size() == 1) bus_named_[buses[0].index()] = true;
}

std::string Evidence::why_unlogged(sys::MessageId message) const {
  const std::vector<sys::BusId>& buses = buses_of_[message.index()];
  const std::string& name = system_.messages[message].name;
  if (was_seen(message) || !topics_[message.index()].empty() || (buses.empty() && unrouted_logged_)) return {};
  if (buses.empty()) return fmt::format("`{}` has no route, and the logs do not name it", name);
  if (std::ranges::any_of(buses, [&](sys::BusId bus) { return bus_named_[bus.index()] || router_.logged(bus); }))
    return {};
  for (const sys::Route& route : system_.routes)
    if (route.message == message && !route.topic.empty())
      return fmt::format("`{}` is on the topic `{}`, which the logs do not have", name, route.topic);
  return fmt::format("`{}` is on the bus `{}`, which the logs do not cover", name, system_.buses[buses[0]].name);
}

std::string Evidence::why_mixed(sys::MessageId message) const {
  if (!message || topics_[message.index()].size() < 2) return {};
  std::vector<std::string> names;
  for (const std::string& topic : topics_[message.index()]) names.push_back("`" + topic + "`");
  return fmt::format(
      "`{}` is a mix of the topics {}; give each a message of its own, or import the bag and name the topic",
      system_.messages[message].name, listed(names));
}

std::string Evidence::why_blind_to(sys::ObservableId id) const {
  const sys::Observable& what = system_.observables[id];
  const bool counts_on_absence = what.is_event() || what.kind == Kind::Valid || what.kind == Kind::SentAt ||
                                 what.kind == Kind::SentCount || what.kind == Kind::ReceivedCount;
  return counts_on_absence ? why_unlogged(what.message) : "";
}

std::string Evidence::why_unknown(sys::ObservableId id) const {
  const sys::Observable& what = system_.observables[id];
  const bool starts_known = what.is_event() || what.kind == Kind::Valid || what.kind == Kind::Time ||
                            what.kind == Kind::SentCount || what.kind == Kind::ReceivedCount;
  if (starts_known || was_shown(id)) return {};
  if (what.kind == Kind::InState && !was_vague(id))
    return fmt::format("the logs never show the state of `{}`", system_.parts[what.part].name);
  if (what.kind == Kind::InState) return fmt::format("the logs never show whether `{}`", monitor::name_of(system_, id));
  const std::string reason =
      fmt::format("the logs never show {}`{}`", what.message && was_seen(what.message) ? "a value of " : "",
                  monitor::name_of(system_, id));
  const std::string unlogged = what.message ? why_unlogged(what.message) : "";
  return unlogged.empty() ? reason : reason + ": " + unlogged;
}

std::string Evidence::why_unknown(const sys::Formula& formula) const {
  std::string why;
  const auto is_lacking = [&](const sys::Expr& expr) {
    if (expr.op == sys::Op::Member && members_.lacks(system_.types[expr.operands[0].type], expr.index))
      why = fmt::format("the logs never show a value of `{}`", monitor::name_of(system_, expr));
    return !why.empty();
  };
  contains(formula, [&](const sys::Formula& inner) { return contains(inner.expr, is_lacking); });
  return why;
}

} // namespace archec::replay
