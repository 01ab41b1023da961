#include "sources.hpp"

#include "system/logic.hpp"

#include <fmt/core.h>

namespace archec::verify::conflicts {
namespace {

using Kind = sys::Observable::Kind;

bool is_open(const sys::System& system, const sys::LinkEnd& port) {
  return std::ranges::none_of(system.links,
                              [&](const sys::Link& link) { return link.from == port || link.to == port; });
}

/// Of all the model's requirements, so that naming a few of them does not change who sends what.
std::set<sys::MessageId> messages_in_claims(const sys::System& system) {
  std::set<sys::MessageId> claimed;
  for (const sys::Check& check : system.checks)
    for (const sys::Property& property : check.properties)
      for_each_observable(property.claim,
                          [&](sys::ObservableId id) { claimed.insert(system.observables[id].message); });
  return claimed;
}

} // namespace

Sources::Sources(const sys::System& system) : system_(system) {
  const std::set<sys::MessageId> claimed = messages_in_claims(system);
  for (const sys::Observable& what : system.observables) {
    if (!what.message || !by_message_.try_emplace(what.message).second) continue;
    const std::size_t first = sources_.size();
    add_ports(what.message, true);
    add_ports(what.message, false);
    // A DBC file's nodes have no links, but what one of them sends is no input from outside.
    if (system.name.empty() && sources_.size() > first && !sources_.back().is_input)
      for (Source& source : std::span(sources_).subspan(first)) source.is_sent = !source.is_input;
    // Left to the implementation, a message that only sets off requirements would never come, and nothing would
    // conflict.
    if (std::ranges::none_of(std::span(sources_).subspan(first), &Source::is_sent))
      sources_.push_back({.message = what.message, .is_input = !claimed.contains(what.message)});
    for (std::size_t id = first; id < sources_.size(); ++id)
      by_message_[what.message].push_back(static_cast<SourceId>(id));
  }
  for (const sys::Check& check : system.checks)
    for (const sys::Property& property : check.properties) note_pooled_fields(property);
}

void Sources::note_pooled_fields(const sys::Property& property) {
  const auto note = [&](const sys::Observable& what, const SourceIds& read) {
    if (what.field && std::ranges::count_if(read, [&](SourceId id) { return !sources_[id].is_input; }) > 1)
      pooled_.emplace(what.message, what.field);
  };
  for_each_in_trigger(property, note);
  for_each_in_claim(property, note);
}

SourceId Sources::alike_with(SourceId send, sys::FieldId field) const {
  const sys::MessageId message = sources_[send].message;
  return pooled_.contains({message, field}) ? by_message_.at(message).back() : send;
}

void Sources::add_ports(sys::MessageId message, bool inputs) {
  for (const sys::PartId part : system_.parts.ids()) {
    const sys::Table<sys::Port>& ports = system_.component_of(part).ports;
    for (const sys::PortId port : ports.ids())
      if (inputs ? ports[port].can_receive(message) : ports[port].can_send(message))
        sources_.push_back({message, part, port, inputs, !inputs || is_open(system_, {part, port})});
  }
}

SourceIds Sources::senders_of(sys::MessageId message) const {
  SourceIds senders = by_message_.at(message);
  std::erase_if(senders, [&](SourceId id) { return !sources_[id].is_sent; });
  return senders;
}

SourceIds Sources::behind(const sys::Observable& what) const {
  if (!what.part) return senders_of(what.message);
  SourceIds found = by_message_.at(what.message);
  std::erase_if(found, [&](SourceId id) {
    const Source& source = sources_[id];
    return source.part != what.part || (what.port && source.port != what.port) ||
           what.kind == (source.is_input ? Kind::Sent : Kind::Received);
  });
  return found;
}

SourceIds Sources::inputs_of(sys::PartId part) const {
  SourceIds inputs;
  for (SourceId id = 0; id < sources_.size(); ++id)
    if (sources_[id].is_input && sources_[id].part == part) inputs.push_back(id);
  return inputs;
}

SourceIds Sources::named_in(const sys::Formula& formula) const {
  std::set<SourceId> named;
  for_each_observable(formula, [&](sys::ObservableId id) {
    const sys::Observable& what = system_.observables[id];
    if (what.is_event() && what.part) std::ranges::copy(behind(what), std::inserter(named, named.end()));
  });
  return {named.begin(), named.end()};
}

Focus Sources::focus_of(const sys::Property& property) const {
  Focus focus{property.trigger ? named_in(*property.trigger) : SourceIds(), named_in(property.claim)};
  const SourceIds own = focus.of_claim;
  for (const SourceId id : focus.of_trigger)
    if (std::ranges::none_of(own, [&](SourceId other) { return sources_[other].message == sources_[id].message; }))
      focus.of_claim.push_back(id);
  return focus;
}

void Sources::for_each_in_trigger(const sys::Property& property, const Visit& visit) const {
  const SourceIds focus = focus_of(property).of_trigger;
  const auto read = [&](sys::ObservableId id) {
    visit(system_.observables[id], read_by(system_.observables[id], focus));
  };
  if (property.trigger) for_each_observable(*property.trigger, read);
  for (const sys::Expr& capture : property.captures) for_each_observable(capture, read);
}

void Sources::for_each_in_claim(const sys::Property& property, const Visit& visit) const {
  const SourceIds focus = focus_of(property).of_claim;
  for_each_observable(property.claim, [&](sys::ObservableId id) {
    visit(system_.observables[id], read_by(system_.observables[id], focus));
  });
}

SourceIds Sources::read_by(const sys::Observable& what, const SourceIds& focus) const {
  if (!what.message) return {};
  if (what.part || what.is_event() || !what.field) return behind(what);
  SourceIds named = focus;
  std::erase_if(named, [&](SourceId id) { return sources_[id].message != what.message; });
  return named.empty() ? behind(what) : named;
}

std::string Sources::text(SourceId id, bool happens) const {
  const Source& source = sources_[id];
  const std::string& message = system_.messages[source.message].name;
  if (!source.part) return message + (happens ? " is sent" : " is not sent");
  const char* verb = source.is_input ? "receive" : "send";
  std::string text = fmt::format(fmt::runtime(happens ? "{} {}s {}" : "{} does not {} {}"),
                                 system_.parts[source.part].name, verb, message);
  if (behind({source.is_input ? Kind::Received : Kind::Sent, source.message, {}, source.part}).size() > 1)
    text += " at " + system_.port_at({source.part, source.port}).name;
  return text;
}

} // namespace archec::verify::conflicts
