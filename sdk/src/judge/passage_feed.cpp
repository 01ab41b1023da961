#include "judge/passage_feed.hpp"

namespace archec::judge {

using Kind = sys::Observable::Kind;

PassageFeed::PassageFeed(const Supply& to, const Checks& checks, PassageListener* listener)
    : to_(to), system_(to.engine.system()), listener_(listener), repeats_(system_) {
  for (const sys::PartId part : system_.parts.ids()) {
    first_ports_.push_back(ports_.size());
    ports_.resize(ports_.size() + system_.component_of(part).ports.size());
  }
  for (const sys::MessageId id : system_.messages.ids()) {
    connect(checks.of(id), messages_.emplace_back(Message{FieldTaps(system_.messages[id])}));
  }
  for (const StaleCheck& stale : checks.stale()) port(stale.part, stale.port).silences.push_back(stale.silence);
  for (const sys::ObservableId id : system_.observables.ids())
    if (to.engine.is_read(id) && system_.observables[id].message) supply(id);
}

void PassageFeed::connect(const MessageChecks& checks, Message& message) {
  message.period = checks.period;
  for (RangeCheck* range : checks.ranges) message.published.add(*range);
  for (CounterCheck* counter : checks.counters) message.published.add(*counter);
  message.has_value_checks = !message.published.empty();
}

void PassageFeed::supply(sys::ObservableId id) {
  const sys::Observable& what = system_.observables[id];
  Message& message = messages_[what.message.index()];
  if (what.field) {
    (what.port ? crossing(what.part, what.port, what.message).fields : message.published)
        .add(what.field, {id, what.kind});
  } else if (!what.is_event()) {
    message.timings.add({id, what.kind});
  } else if (what.part) {
    supply_event_of_part(id);
  } else {
    message.events.push_back(id);
  }
}

void PassageFeed::supply_event_of_part(sys::ObservableId id) {
  const sys::Observable& what = system_.observables[id];
  for (const sys::PortId at : system_.component_of(what.part).ports.ids()) {
    if (what.port && what.port != at) continue;
    Crossing& there = crossing(what.part, at, what.message);
    (what.kind == Kind::Sent ? there.sent : there.received).push_back(id);
  }
}

PassageFeed::Crossing& PassageFeed::crossing(sys::PartId part, sys::PortId at, sys::MessageId message) {
  std::vector<Crossing>& crossings = port(part, at).crossings;
  const auto known = std::ranges::find(crossings, message, &Crossing::message);
  return known != crossings.end() ? *known
                                  : crossings.emplace_back(Crossing{message, FieldTaps(system_.messages[message])});
}

bool PassageFeed::reads_fields(const sys::Passage& passage) const {
  if (listener_ != nullptr && listener_->wants_fields(passage.message)) return true;
  if (!passage.part) return !messages_[passage.message.index()].published.empty();
  return std::ranges::any_of(
      ports_[first_ports_[passage.part.index()] + passage.port.index()].crossings,
      [&](const Crossing& there) { return there.message == passage.message && !there.fields.empty(); });
}

void PassageFeed::sends(const sys::Passage& passage) {
  if (!repeats_.keeps(Telling::Sends, passage)) pass(Telling::Sends, passage);
}

void PassageFeed::publishes(const sys::Passage& passage, Nanoseconds now, Nanoseconds log_time) {
  log_time_ = log_time;
  if (!repeats_.keeps(Telling::Publishes, passage)) show_published(passage, now);
}

void PassageFeed::receives(const sys::Passage& passage, bool passes_on) {
  if (!repeats_.keeps(passes_on ? Telling::PassesOn : Telling::Receives, passage)) show_received(passage, passes_on);
}

inline void PassageFeed::show_published(const sys::Passage& passage, Nanoseconds now) {
  Message& message = messages_[passage.message.index()];
  if (listener_ != nullptr) [[unlikely]]
    listener_->hears(Telling::Publishes, passage);
  to_.evidence.saw(passage.message);
  for (const sys::ObservableId event : message.events) to_.engine.raise(event);
  if (!message.timings.empty()) message.timings.show_sent(to_, now, log_time_);
  message.published.show(to_, passage.fields);
  if (message.period != nullptr) unheard_.push_back(message.period);
  if (message.has_value_checks) unexamined_.push_back(&message.published);
}

inline void PassageFeed::show_received(const sys::Passage& passage, bool passes_on) {
  pass(Telling::Receives, passage);
  if (!passes_on) messages_[passage.message.index()].timings.show_received(to_, 1);
  for (Silence* silence : port(passage.part, passage.port).silences) unheard_.push_back(silence);
}

inline void PassageFeed::pass(Telling what, const sys::Passage& passage) {
  if (listener_ != nullptr) [[unlikely]]
    listener_->hears(what, passage);
  for (Crossing& crossing : port(passage.part, passage.port).crossings) {
    if (crossing.message != passage.message) continue;
    for (const sys::ObservableId event : what == Telling::Sends ? crossing.sent : crossing.received)
      to_.engine.raise(event);
    crossing.fields.show(to_, passage.fields);
  }
}

inline void PassageFeed::end_observation(Nanoseconds now) {
  repeats_.end_observation();
  // The built-in checks come after, since a message may itself have opened or closed their gates.
  for (Silence* silence : unheard_) silence->hear({now});
  for (const FieldTaps* fields : unexamined_) fields->examine({now});
  unheard_.clear();
  unexamined_.clear();
}

void PassageFeed::observe(Nanoseconds now) {
  to_.engine.step();
  end_observation(now);
}

void PassageFeed::observe_with_repeats(Nanoseconds now) {
  for (const Repeats::Kept* kept : repeats_.take()) {
    if (repeats_.is_later(*kept)) {
      to_.engine.step_in_turns(true);
      end_observation(now);
    }
    to_.engine.passes_again(kept->passage.message);
    if (kept->what == Telling::Sends)
      pass(Telling::Sends, kept->passage);
    else if (kept->what == Telling::Publishes)
      show_published(kept->passage, now);
    else
      show_received(kept->passage, kept->what == Telling::PassesOn);
  }
  to_.engine.step_in_turns(false);
  end_observation(now);
}

} // namespace archec::judge
