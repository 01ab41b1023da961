#include "codegen/deployment.hpp"

#include "system/logic.hpp"

#include <fmt/core.h>

namespace archec::codegen {
namespace {

using Kind = sys::Observable::Kind;

sys::Binary binary_of_all(const sys::System& system) {
  sys::Thread thread{.name = "main"};
  for (const sys::PartId part : system.parts.ids())
    if (!system.parts[part].parent) thread.runs.push_back(part);
  return {.name = system.name.empty() ? "app" : system.name, .threads = {std::move(thread)}};
}

} // namespace

Deployment::Deployment(const prog::Program& program, Implied implied)
    : program_(program), system_(program.system), binaries_(system_.binaries), ways_(ways_of(program)) {
  const bool is_implied = implied == Implied::OneBinary && binaries_.empty() && !system_.parts.empty();
  if (is_implied) binaries_.push_back(binary_of_all(system_));
  for (const sys::PartId part : system_.parts.ids()) seats_.push_back(is_implied ? Seat() : seat_of(system_, part));
  carriers_.resize(system_.messages.size());
  for (std::size_t way = 0; way < ways_.size(); ++way)
    for (const sys::MessageId message : std::set(ways_[way].messages.begin(), ways_[way].messages.end()))
      carriers_[message.index()].push_back(way);
  find_senders();
}

bool Deployment::is_fed(const Way& way, sys::MessageId message) const {
  return way.carries(message) &&
         (!way.from.sending ||
          std::ranges::count(sent_at(program_.component_of(way.from.part), way.from.port), message) > 0);
}

bool Deployment::could_come_by_bus(const Way& way, sys::MessageId message) const {
  return !way.to.sending && seat(way.to.part) && way.carries(message) && is_routed(message) &&
         !(way.from.sending && is_local(way));
}

bool Deployment::is_by_bus(const Way& way, sys::MessageId message) const {
  for (const Way& each : carriers_of(message))
    if (each.to == way.to && could_come_by_bus(each, message)) return &each == &way;
  return false;
}

bool Deployment::is_for_driver(const prog::Gate& from, sys::MessageId message) const {
  return from.sending && seat(from.part) && std::ranges::any_of(carriers_of(message), [&](const Way& way) {
           return way.from == from && is_fed(way, message) &&
                  (way.to.sending || (!is_local(way) && !is_routed(message)));
         });
}

std::set<prog::Gate> Deployment::outlets() const {
  std::set<prog::Gate> all;
  for (const Way& way : ways_)
    for (const sys::MessageId message : way.messages)
      if (is_for_driver(way.from, message)) all.insert(way.from);
  return all;
}

void Deployment::find_senders() {
  senders_.resize(system_.messages.size());
  std::set<std::pair<sys::MessageId, prog::Gate>> known;
  const auto add = [&](sys::MessageId message, const prog::Gate& gate) {
    if (known.emplace(message, gate).second) senders_[message.index()].push_back(gate);
  };
  for (const sys::PartId part : system_.parts.ids())
    for (const sys::PortId port : system_.component_of(part).ports.ids())
      for (const sys::MessageId message : sent_at(program_.component_of(part), port)) add(message, {part, port, true});
  for (const Way& way : ways_)
    for (const sys::MessageId message : way.messages)
      if (way.from.sending) add(message, way.from);
}

bool Deployment::shows_all_sends(const Seat& thread, sys::MessageId message) const {
  const bool hears_bus = std::ranges::any_of(
      carriers_of(message), [&](const Way& way) { return seat(way.to.part) == thread && is_by_bus(way, message); });
  std::vector<prog::Gate> origins = senders_of(message);
  for (const Way& way : carriers_of(message))
    if (!way.from.sending) origins.push_back(way.from);
  return !origins.empty() && std::ranges::all_of(origins, [&](const prog::Gate& origin) {
    return seat(origin.part) == thread || (hears_bus && origin.sending && !is_in(origin.part, thread.binary));
  });
}

/// A composite sends what a part inside it does. The thread knows when, if it runs both and no time lies between.
bool Deployment::shows_sends_on(const Seat& thread, const sys::Observable& what) const {
  const auto is_slow = [&](const prog::Channel& channel) {
    return channel.to.own && !channel.is_immediate && std::ranges::count(channel.messages, what.message) > 0;
  };
  return std::ranges::all_of(carriers_of(what.message), [&](const Way& way) {
    return std::ranges::count(way.through, what.part, &prog::Gate::part) == 0 ||
           (way.from.sending && seat(way.from.part) == thread && std::ranges::none_of(program_.channels, is_slow));
  });
}

bool Deployment::shows(const Seat& thread, const sys::Observable& what) const {
  if (what.part)
    return seat(what.part) == thread && (what.kind == Kind::Received || !what.message || shows_sends_on(thread, what));
  if (what.kind != Kind::ReceivedCount) return what.kind == Kind::Time || shows_all_sends(thread, what.message);
  return std::ranges::all_of(carriers_of(what.message),
                             [&](const Way& way) { return way.to.sending || seat(way.to.part) == thread; });
}

bool Deployment::shows(const Seat& thread, const sys::Check& check) const {
  return std::ranges::all_of(check.properties, [&](const sys::Property& property) {
    return std::ranges::all_of(observables_of(property),
                               [&](sys::ObservableId id) { return shows(thread, system_.observables[id]); });
  });
}

std::optional<Diagnostic> Deployment::doubt_about(const Way& way, sys::MessageId message) const {
  const std::string& name = system_.messages[message].name;
  if (way.to.sending || !way.from.sending) return std::nullopt;
  // A part in no binary is mostly the plant, which is reached by pins and not by frames.
  const bool joins_binaries = seat(way.from.part) && seat(way.to.part);
  if (!is_local(way) && !is_routed(message) && (seat(way.to.part) || (seat(way.from.part) && is_fed(way, message))))
    return Diagnostic(joins_binaries ? Severity::Warning : Severity::Hint, "unrouted-message", way.where,
                      fmt::format("on {}, `{}` must pass into or out of a binary, and no CAN frame carries it",
                                  way.name, name))
        .suggest(
            "give it a `route` with an `id`; or carry it yourself, from the sender's driver to the receiver's wiring");
  if (!is_by_bus(way, message)) return std::nullopt;
  const auto is_rival = [&](const Way& other) {
    return other.to == way.to && other.from != way.from && could_come_by_bus(other, message);
  };
  if (std::ranges::any_of(system_.messages[message].fields,
                          [](const sys::Field& field) { return field.counter.has_value(); }) &&
      std::ranges::any_of(carriers_of(message), is_rival))
    return Diagnostic(Severity::Warning, "ambiguous-route", way.where,
                      fmt::format("{} gets `{}` from several senders under one id, so their counters mix, and "
                                  "defensive code will reject sound frames",
                                  prog::port_name(system_, way.to.part, way.to.port), name))
        .suggest("give each sender a message and an id of its own");
  for (const prog::Gate& sender : senders_of(message)) {
    const auto links_them = [&](const Way& other) { return other.from == sender && other.to == way.to; };
    if (!is_in(sender.part, seat(way.to.part).value_or(Seat()).binary) &&
        std::ranges::none_of(carriers_of(message), links_them))
      return Diagnostic(Severity::Warning, "ambiguous-route", way.where,
                        fmt::format("{} will also get the `{}` of {}, since nothing in a frame says who sent it",
                                    prog::port_name(system_, way.to.part, way.to.port), name,
                                    prog::port_name(system_, sender.part, sender.port)))
          .suggest("give each sender a message and an id of its own");
  }
  return std::nullopt;
}

std::vector<Diagnostic> Deployment::doubts() const {
  std::vector<Diagnostic> all;
  for (const Way& way : ways_)
    for (const sys::MessageId message : way.messages)
      if (std::optional<Diagnostic> doubt = doubt_about(way, message)) all.push_back(std::move(*doubt));
  for (const sys::MessageId message : system_.messages.ids()) {
    const std::vector<const sys::Route*> routes = frames_of(system_, message);
    if (routes.size() > 1 && std::ranges::any_of(carriers_of(message), [&](const Way& way) {
          return way.from.sending && seat(way.from.part) && is_fed(way, message);
        }))
      all.push_back(
          Diagnostic(Severity::Warning, "ambiguous-route", routes[1]->where,
                     fmt::format("every binary sends `{}` on its first route, and so none sends it on this one",
                                 system_.messages[message].name))
              .suggest(fmt::format("for a gateway, give each bus a message of its own, as `message OTHER = {}` does",
                                   system_.messages[message].name)));
  }
  return all;
}

} // namespace archec::codegen
