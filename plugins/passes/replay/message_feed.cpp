#include "message_feed.hpp"

#include "base/words.hpp"
#include "wire/field.hpp"

#include <fmt/core.h>

namespace archec::replay {

using Kind = sys::Observable::Kind;

void MessageFeed::supply(sys::ObservableId id, const Traffic& traffic) {
  const sys::Observable& what = to_.system.observables[id];
  if (what.field) {
    tap(what.field).readers.push_back(id);
  } else if (what.kind == Kind::Sent) {
    if (!what.part || traffic.sends(what.part, what.port, id_)) events_.push_back(id);
  } else if (what.kind == Kind::Received) {
    if (traffic.receives(what.part, what.port, id_)) events_.push_back(id);
  } else {
    timings_.push_back(id);
  }
  if (what.kind != Kind::ReceivedCount) return;
  for (const sys::PartId part : to_.system.parts.ids()) receivers_ += traffic.receives(part, {}, id_) ? 1 : 0;
}

MessageFeed::Tap& MessageFeed::tap(sys::FieldId id) {
  const auto known = std::ranges::find(taps_, id, &Tap::id);
  return known != taps_.end() ? *known : taps_.emplace_back(Tap{id, &message_.fields[id]});
}

bool MessageFeed::accepts(const log::Event& frame, Nanoseconds now) {
  bool all = true;
  for (ChecksumCheck* checksum : checksums_) all = checksum->accepts(frame.id, frame.data(), now) && all;
  if (!all && !std::exchange(warned_discarded_, true))
    to_.problems.warning(
        "discarded-frame",
        fmt::format("the checksum of this `{}` is wrong, so no check sees this frame or others like it",
                    message_.name));
  return all;
}

void MessageFeed::show(const log::Event& event, Nanoseconds now) {
  to_.evidence.saw(id_);
  for (const sys::ObservableId id : events_) to_.engine.raise(id);
  show_timing(now, event.time);
  for (Tap& tap : taps_) tap.present = false;
  if (event.kind != log::Event::Kind::Frame) {
    show_named(event.content().tokens);
    return;
  }
  for (Tap& tap : taps_) show_frame(tap, event.data());
}

void MessageFeed::examine(const log::Event& event, Arrival arrival) {
  for (Silence* silence : silences_) silence->hear(arrival);
  for (const Tap& tap : taps_) {
    if (!tap.present) continue;
    for (ValueCheck* check : tap.checks) {
      if (event.kind == log::Event::Kind::Frame)
        check->examine(event.data(), arrival);
      else if (tap.value.known())
        check->examine(tap.value, arrival);
    }
  }
}

void MessageFeed::show_frame(Tap& tap, wire::Bytes frame) {
  const sys::Field& field = *tap.field;
  const wire::Presence presence =
      frame.size >= message_.size && !field.when ? wire::Presence::Present : wire::presence(message_, field, frame);
  tap.present = presence == wire::Presence::Present;
  if (presence == wire::Presence::CutOff) {
    show_field(tap, {}, {});
    if (std::exchange(warned_short_, true)) return;
    to_.problems
        .warning("short-frame", fmt::format("this frame of `{}` has {} instead of {}; `{}` and other fields past the "
                                            "end of such frames are unknown",
                                            message_.name, counted(frame.size, "byte"), message_.size, field.name))
        .note(message_.where, "the message is declared here");
  }
  if (!tap.present || tap.readers.empty()) return;
  if (!to_.system.types[field.type].is_scalar()) {
    show_field(tap, {}, wire::read_field(to_.system.types, field, frame, tap.from_frame[tap.turn ^= 1U]));
    return;
  }
  const Value raw = wire::read_raw(field.signals[0], frame);
  show_field(tap, raw, wire::is_invalid(field, raw) ? Value() : wire::to_value(field.signals[0], raw));
}

void MessageFeed::show_named(std::span<const log::Token> tokens) {
  while (!tokens.empty()) {
    const std::string_view name = take_key(tokens);
    const auto tap = std::ranges::find(taps_, name, [](const Tap& t) -> std::string_view { return t.field->name; });
    if (tap == taps_.end() || tap->present) {
      skip_value(tokens);
      to_.problems.look_up(message_.fields, "field", name, message_.name);
      continue;
    }
    const sys::Field& field = *tap->field;
    const Value value = tap->from_names[tap->turn ^= 1U].read(to_.system, field.type, tokens, problem_);
    if (!problem_.empty()) to_.problems.error(fmt::format("`{}.{}`: {}", message_.name, name, problem_));
    const bool is_scaled =
        value.known() && !field.signals.empty() && field.signals[0].scaling && to_.system.types[field.type].is_scalar();
    const Value raw = is_scaled ? wire::to_raw(field.signals[0], value) : value;
    tap->present = true;
    show_field(*tap, raw, wire::is_invalid(field, raw) ? Value() : value);
  }
}

void MessageFeed::show_field(Tap& tap, const Value& raw, const Value& value) {
  const Value previous = std::exchange(tap.value, value);
  for (const sys::ObservableId id : tap.readers) {
    switch (to_.system.observables[id].kind) {
    case Kind::Carried: to_.engine.raise(id); break;
    case Kind::Raw: set(id, raw); break;
    case Kind::Valid: set(id, Value::boolean(value.known())); break;
    case Kind::Previous: set(id, previous); break;
    default: set(id, value);
    }
  }
}

void MessageFeed::show_timing(Nanoseconds now, Nanoseconds log_time) {
  ++count_;
  for (const sys::ObservableId id : timings_) {
    switch (to_.system.observables[id].kind) {
    case Kind::Interval: set(id, count_ > 1 ? Value::integer(now - last_) : Value()); break;
    case Kind::SentAt: set(id, Value::integer(now)); break;
    case Kind::LogTime: set(id, Value::integer(log_time)); break;
    case Kind::SentCount: set(id, Value::integer(count_)); break;
    default: set(id, Value::integer(count_ * receivers_));
    }
  }
  last_ = now;
}

void MessageFeed::set(sys::ObservableId id, const Value& value) {
  to_.engine.set(id, value);
  if (value.known()) to_.evidence.saw_value_of(id);
}

} // namespace archec::replay
