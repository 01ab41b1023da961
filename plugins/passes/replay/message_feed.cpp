#include "message_feed.hpp"

#include "base/words.hpp"
#include "wire/field.hpp"

#include <fmt/core.h>

namespace archec::replay {

using Kind = sys::Observable::Kind;

void MessageFeed::supply(sys::ObservableId id, const judge::Traffic& traffic) {
  const sys::Observable& what = to_.system.observables[id];
  if (what.field) {
    Tap& field = tap(what.field);
    field.readers.push_back({id, what.kind});
    field.reads_raw = field.reads_raw || what.kind == Kind::Raw;
  } else if (what.kind == Kind::Sent) {
    if (!what.part || traffic.sends(what.part, what.port, id_)) events_.push_back(id);
  } else if (what.kind == Kind::Received) {
    if (traffic.receives(what.part, what.port, id_)) events_.push_back(id);
  } else {
    timings_.add({id, what.kind});
  }
  if (what.kind != Kind::ReceivedCount) return;
  for (const sys::PartId part : to_.system.parts.ids()) receivers_ += traffic.receives(part, {}, id_) ? 1 : 0;
}

void MessageFeed::add(const judge::MessageChecks& checks) {
  if (checks.period != nullptr) add(*checks.period);
  for (judge::RangeCheck* range : checks.ranges) add(*range);
  for (judge::CounterCheck* counter : checks.counters) add(*counter);
  checksums_ = checks.checksums;
}

void MessageFeed::add(judge::RangeCheck& check) {
  if (screen_.add(check))
    tap(check.field_id()).checks.push_back(&check);
  else
    add_unscreened(check);
}

void MessageFeed::add(judge::CounterCheck& check) {
  if (check.field().when) return add_unscreened(check);
  tap(check.field_id()).checks.push_back(&check);
  counters_.push_back(&check);
}

void MessageFeed::add_unscreened(judge::ValueCheck& check) {
  tap(check.field_id()).checks.push_back(&check);
  tap(check.field_id()).unscreened.push_back(&check);
}

MessageFeed::Tap& MessageFeed::tap(sys::FieldId id) {
  const auto place = std::ranges::lower_bound(taps_, id, {}, &Tap::id);
  if (place != taps_.end() && place->id == id) return *place;
  return *taps_.insert(place, {.id = id, .field = &message_.fields[id]});
}

void MessageFeed::prepare() {
  std::vector<PlainFields::Field> plain;
  for (Tap& tap : taps_) {
    if (const std::optional<PlainFields::Field> field = as_plain(tap)) {
      plain.push_back(*field);
      tap.last = &to_.engine.observed()[field->value.index()];
    } else if (!tap.readers.empty()) {
      read_.push_back(&tap);
    }
    if (!tap.unscreened.empty()) unscreened_.push_back(&tap);
  }
  plain_.prepare(std::move(plain), to_.engine);
}

std::optional<PlainFields::Field> MessageFeed::as_plain(const Tap& tap) const {
  const sys::Field& field = *tap.field;
  if (field.signals.empty() || !to_.system.types[field.type].is_scalar() || field.when || !field.invalid.empty())
    return std::nullopt;
  const auto reader = [&](Kind kind) {
    const auto found = std::ranges::find(tap.readers, kind, &judge::Reader::kind);
    return found != tap.readers.end() ? found->id : sys::ObservableId();
  };
  const sys::ObservableId value = reader(Kind::Field);
  const sys::ObservableId previous = reader(Kind::Previous);
  const std::optional<wire::Window> window = wire::Window::of(field.signals[0]);
  // A double holds any number of up to 52 bits as it is.
  if (!window || field.signals[0].bits > 52 || !value || tap.readers.size() != (previous ? 2 : 1)) return std::nullopt;
  return PlainFields::Field{*window, field.signals[0].scaling, value, previous};
}

std::vector<sys::FieldId> MessageFeed::fields_read() const {
  std::vector<sys::FieldId> fields;
  std::ranges::transform(taps_, std::back_inserter(fields), &Tap::id);
  return fields;
}

void MessageFeed::warn_of_discarded_frame() {
  if (std::exchange(warned_discarded_, true)) return;
  to_.problems.warning(
      "discarded-frame",
      fmt::format("the checksum of this `{}` is wrong, so no check sees this frame or others like it", message_.name));
}

void MessageFeed::show_the_rest(const log::Event& event, Nanoseconds now) {
  to_.evidence.saw(id_);
  whole_in_a_row_ = is_whole_frame(event) ? whole_in_a_row_ + 1 : 0;
  if (whole_in_a_row_ == 1 || whole_in_a_row_ == 2) plain_.note_evidence(to_.engine, to_.evidence);
  shows_more_ = whole_in_a_row_ < 2 || !events_.empty() || !timings_.empty() || !read_.empty();
  for (const sys::ObservableId id : events_) to_.engine.raise(id);
  if (!timings_.empty()) {
    timings_.show_sent(to_, now, event.time);
    timings_.show_received(to_, receivers_);
  }
  if (event.kind != log::Event::Kind::Frame)
    event.content().is_row ? show_row(event.content()) : show_named(event.content().tokens);
  else if (is_short(event))
    for (Tap& tap : taps_) show_frame(tap, event.data());
  else
    for (Tap* tap : read_) show_frame(*tap, event.data());
}

void MessageFeed::examine_unscreened(wire::Bytes frame, judge::Arrival arrival) {
  for (const Tap* tap : unscreened_)
    if (!tap->field->when || wire::presence(message_, *tap->field, frame) == wire::Presence::Present)
      for (judge::ValueCheck* check : tap->unscreened) check->examine(frame, arrival);
}

void MessageFeed::examine_each_field(const log::Event& event, judge::Arrival arrival) {
  screen_.note_bypass();
  for (const Tap& tap : taps_) {
    if (!tap.present) continue;
    for (judge::ValueCheck* check : tap.checks) {
      if (event.kind == log::Event::Kind::Frame)
        check->examine(event.data(), arrival);
      else if (tap.value.known())
        check->examine(tap.value, arrival);
    }
  }
}

void MessageFeed::warn_of_short_frame(const sys::Field& field, wire::Bytes frame) {
  if (std::exchange(warned_short_, true)) return;
  to_.problems
      .warning("short-frame", fmt::format("this frame of `{}` has {} instead of {}; `{}` and other fields past the "
                                          "end of such frames are unknown",
                                          message_.name, counted(frame.size, "byte"), message_.size, field.name))
      .note(message_.where, "the message is declared here");
}

void MessageFeed::show_frame(Tap& tap, wire::Bytes frame) {
  const sys::Field& field = *tap.field;
  const wire::Presence presence =
      frame.size >= size_ && !field.when ? wire::Presence::Present : wire::presence(message_, field, frame);
  tap.present = presence == wire::Presence::Present;
  if (presence == wire::Presence::CutOff) {
    show_field(tap, {}, {});
    warn_of_short_frame(field, frame);
  }
  if (!tap.present || tap.readers.empty()) return;
  if (!to_.system.types[field.type].is_scalar()) {
    show_field(tap, {}, wire::read_field(to_.system.types, field, frame, tap.from_frame[tap.turn ^= 1U]));
    return;
  }
  const Value raw = wire::read_raw(field.signals[0], frame);
  show_field(tap, raw, wire::is_invalid(field, raw) ? Value() : wire::to_value(field.signals[0], raw));
}

} // namespace archec::replay
