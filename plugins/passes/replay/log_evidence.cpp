#include "log_evidence.hpp"

#include "base/words.hpp"
#include "system/logic.hpp"

#include <fmt/core.h>

namespace archec::replay {

using Kind = sys::Observable::Kind;

LogEvidence::LogEvidence(const sys::System& system, const log::Router& router, const judge::Traffic& traffic)
    : Evidence(system), router_(router), traffic_(traffic), buses_of_(system.messages.size()),
      topics_(system.messages.size()), bus_named_(system.buses.size()) {
  for (const sys::Route& route : system.routes) buses_of_[route.message.index()].push_back(route.bus);
}

void LogEvidence::saw_by_name(sys::MessageId message) {
  const std::vector<sys::BusId>& buses = buses_of_[message.index()];
  if (buses.empty()) unrouted_logged_ = true;
  if (buses.size() == 1) bus_named_[buses[0].index()] = true;
}

std::string LogEvidence::why_unlogged(sys::MessageId message) const {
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

std::string LogEvidence::why_mixed(sys::MessageId message) const {
  if (!message || topics_[message.index()].size() < 2) return {};
  std::vector<std::string> names;
  for (const std::string& topic : topics_[message.index()]) names.push_back("`" + topic + "`");
  return fmt::format(
      "`{}` is a mix of the topics {}; give each a message of its own, or import the bag and name the topic",
      system_.messages[message].name, listed(names));
}

std::string LogEvidence::why_sender_unsure(const monitor::Monitor& monitor, sys::ObservableId id) const {
  const sys::Observable& what = system_.observables[id];
  if (what.kind != Kind::Sent || !what.part || !was_seen(what.message)) return {};
  const bool violated = monitor.outcome().first.has_value();
  if (!violated && also_reads_as_received(monitor.property(), what))
    return fmt::format("`{}` both receives and sends `{}`, and a log does not say which way one went",
                       system_.parts[what.part].name, system_.messages[what.message].name);
  // Counting it as this part's is the worst case, unless it is an answer.
  const sys::PartId other = traffic_.other_sender(what.part, what.message);
  if (!other || (!violated && !could_excuse(monitor.property(), id))) return {};
  return fmt::format("`{}` may have come from `{}` rather than `{}`, and a log does not say which",
                     system_.messages[what.message].name, system_.parts[other].name, system_.parts[what.part].name);
}

bool LogEvidence::also_reads_as_received(const sys::Property& property, const sys::Observable& sent) const {
  return traffic_.sends(sent.part, sent.port, sent.message) &&
         std::ranges::any_of(observables_of(property), [&](sys::ObservableId id) {
           const sys::Observable& what = system_.observables[id];
           return what.kind == Kind::Received && what.part == sent.part && what.message == sent.message &&
                  traffic_.receives(what.part, what.port, what.message);
         });
}

std::string LogEvidence::why_no_bytes(sys::MessageId message) const {
  if (!was_seen(message)) return {};
  return never_shows(fmt::format("the bytes of a `{}` that has it", system_.messages[message].name));
}

} // namespace archec::replay
