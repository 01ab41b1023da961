#include "testing/mixups.hpp"

#include "system/logic.hpp"
#include "system/naming.hpp"

#include <fmt/core.h>

#include <cmath>

namespace archec::test {
namespace {

using What = sys::Observable::Kind;

/// Unlike `==`, it takes a NaN for a NaN.
bool is_same(const Value& a, const Value& b) {
  if (a.kind() == Value::Kind::List && b.kind() == a.kind())
    return std::ranges::equal(a.as_list(), b.as_list(), is_same);
  return a == b || (a.is_real() && b.is_real() && std::isnan(a.as_real()) && std::isnan(b.as_real()));
}

/// In `p sends M and q receives M and M.x > 0`, the field is meant to be the send's.
bool fields_are_read_at(const sys::System& system, const sys::Observable& event,
                        std::span<const sys::ObservableId> reads) {
  if (!event.part || (event.kind != What::Sent && event.kind != What::Received)) return false;
  return std::ranges::none_of(reads, [&](sys::ObservableId id) {
    const sys::Observable& other = system.observables[id];
    return other.kind == What::Sent && other.message == event.message &&
           (!other.part || (event.kind == What::Received && other.part != event.part));
  });
}

} // namespace

Mixups::Mixups(const sys::Case& test, Verified verified, simulation::Simulation& run)
    : run_(run), system_(run.judge().engine().system()) {
  for (const sys::CaseStep& step : test.steps)
    for (const sys::Expectation& expectation : step.expectations) follow(pairs_in(expectation.condition));
  for (const sys::Check* check : verified) follow(pairs_in(*check));
  run.judge().tell(*this);
}

void Mixups::follow(const Pairs& pairs) {
  for (const Pair& pair : pairs) {
    followed_.try_emplace(pair);
    published_.try_emplace(system_.observables[pair.first].message);
  }
}

Mixups::Pairs Mixups::pairs_in(const sys::Check& check) const {
  Pairs pairs;
  for (const sys::Property& property : check.properties) {
    // What is read at the trigger's own step.
    std::vector<sys::ObservableId> reads;
    const auto add = [&](sys::ObservableId id) { reads.push_back(id); };
    if (property.trigger) for_each_observable(*property.trigger, add);
    for (const sys::Expr& capture : property.captures) for_each_observable(capture, add);
    // With no time to respond, the claim is too.
    if (!property.claim.looks_ahead() || property.claim.bound == 0) for_each_observable(property.claim, add);
    pairs.merge(pairs_among(reads));
    pairs.merge(pairs_in(property.claim));
  }
  return pairs;
}

Mixups::Pairs Mixups::pairs_in(const sys::Formula& formula) const {
  if (formula.looks_ahead()) {
    Pairs pairs;
    for (const sys::Formula& operand : formula.operands) pairs.merge(pairs_in(operand));
    return pairs;
  }
  std::vector<sys::ObservableId> reads;
  for_each_observable(formula, [&](sys::ObservableId id) { reads.push_back(id); });
  return pairs_among(reads);
}

Mixups::Pairs Mixups::pairs_among(std::span<const sys::ObservableId> reads) const {
  Pairs pairs;
  for (const sys::ObservableId id : reads) {
    const sys::Observable& event = system_.observables[id];
    if (!fields_are_read_at(system_, event, reads)) continue;
    for (const sys::ObservableId other : reads) {
      // With a port, it is a contract's, and is of the message there.
      const sys::Observable& value = system_.observables[other];
      if (value.field && !value.port && value.message == event.message) pairs.emplace(id, value.field);
    }
  }
  return pairs;
}

void Mixups::hears(judge::Telling what, const sys::Passage& passage) {
  const auto published = published_.find(passage.message);
  if (published == published_.end()) return;
  if (what == judge::Telling::Publishes) return published->second.keep(passage.fields);
  for (auto& [pair, followed] : followed_) {
    const sys::Observable& event = system_.observables[pair.first];
    if ((event.kind == What::Sent) == (what == judge::Telling::Sends) && event.message == passage.message &&
        event.part == passage.part && (!event.port || event.port == passage.port))
      followed.passed.keep(passage.fields);
  }
}

void Mixups::observe() {
  for (auto& [pair, followed] : followed_) {
    if (!followed.passed.values.empty()) compare(pair, followed);
    followed.passed.values = {};
  }
}

void Mixups::compare(const Pair& pair, Followed& followed) {
  const std::span<const Value> published = published_.at(system_.observables[pair.first].message).values;
  const Value own = followed.passed.values[pair.second.index()];
  const Value read = published.empty() ? Value() : published[pair.second.index()];
  if (is_same(own, read)) return;
  followed.own_and_read.keep(std::array{own, read});
  followed.at = run_.now();
  followed.move = run_.moves();
}

std::optional<Mixup> Mixups::latest_of(const Pairs& pairs) const {
  std::optional<Mixup> latest;
  for (const Pair& pair : pairs) {
    const Followed& followed = followed_.at(pair);
    if (!followed.own_and_read.values.empty() && (!latest || followed.move > latest->move))
      latest = in_words(pair, followed);
  }
  return latest;
}

Mixup Mixups::in_words(const Pair& pair, const Followed& followed) const {
  const sys::Observable& event = system_.observables[pair.first];
  const sys::Message& message = system_.messages[event.message];
  const sys::Field& field = message.fields[pair.second];
  const auto text = [&](std::size_t i) {
    return sys::value_text(system_, field.type, followed.own_and_read.values[i]);
  };
  const bool is_send = event.kind == What::Sent;
  const std::string& part = system_.parts[event.part].name;
  return {followed.at, followed.move,
          fmt::format("at {}, {} {} {} with {} = {}, while `{}.{}` was {}, as last sent{}",
                      format_duration(followed.at), part, is_send ? "sent" : "received", message.name, field.name,
                      text(0), message.name, field.name, text(1), is_send ? " past any fault" : ""),
          fmt::format("ask about a variable of {}, or put a contract on its port", part)};
}

} // namespace archec::test
