// Hands one kind of message to whatever reads it. Fields that nothing reads are never extracted.
#pragma once

#include "named_values.hpp"
#include "plain_fields.hpp"
#include "problems.hpp"
#include "range_screen.hpp"

#include "judge/checks.hpp"
#include "judge/readers.hpp"

namespace archec::replay {

/// What all feeds work with.
struct Feeding : judge::Supply {
  const sys::System& system;
  Problems& problems;
};

class MessageFeed {
public:
  MessageFeed(const Feeding& feeding, sys::MessageId id)
      : to_(feeding), id_(id), message_(feeding.system.messages[id]), size_(message_.size) {}

  void supply(sys::ObservableId id, const judge::Traffic& traffic);
  void add(const judge::MessageChecks& checks);
  void add(judge::Silence& silence) { silences_.push_back(&silence); }
  /// Once all of those have been called.
  void prepare();

  sys::MessageId id() const { return id_; }
  std::vector<sys::FieldId> fields_read() const;
  bool is_short(const log::Event& frame) const { return frame.size < size_; }

  /// Whether its checksums match. A frame that fails one is counted there, and not used.
  bool accepts(const log::Event& frame, Nanoseconds now) {
    bool all = true;
    for (judge::ChecksumCheck* checksum : checksums_) all = checksum->accepts(frame.id, frame.data(), now) && all;
    if (!all) [[unlikely]]
      warn_of_discarded_frame();
    return all;
  }
  /// Before the engine's step: what the event shows.
  void show(const log::Event& event, Nanoseconds now) {
    const bool is_whole = is_whole_frame(event);
    if (is_whole) plain_.show(event.data(), to_.engine);
    if (!is_whole || shows_more_) show_the_rest(event, now);
  }
  /// After it, since the message may itself have opened or closed their gates: the built-in checks.
  [[gnu::always_inline]] void examine(const log::Event& event, judge::Arrival arrival) {
    for (judge::Silence* silence : silences_) silence->hear(arrival);
    if (!is_whole_frame(event)) return examine_each_field(event, arrival);
    screen_.examine(event.data(), arrival);
    for (judge::CounterCheck* counter : counters_) counter->examine(event.data(), arrival);
    if (!unscreened_.empty()) examine_unscreened(event.data(), arrival);
  }
  /// The logs have ended.
  void finish() { screen_.finish(); }

private:
  /// A field that something reads.
  struct Tap {
    std::string_view name() const { return field->name; }

    std::vector<judge::Reader> readers;
    Value value;
    const Value* last = nullptr; ///< For a plain field, whose whole frames do not come by here: the engine's value.
    bool present = false;
    bool reads_raw = false;
    sys::FieldId id;
    const sys::Field* field = nullptr;
    std::vector<judge::ValueCheck*> checks;
    std::vector<judge::ValueCheck*> unscreened; ///< Those of them that must see every whole frame.
    /// The engine still points into the last value's storage when `prev` reads it, so two take turns.
    std::array<std::vector<Value>, 2> from_frame;
    std::array<ValueStore, 2> from_names;
    std::size_t turn = 0;
  };

  /// One value of a topic's rows.
  struct Column {
    Tap* tap = nullptr; ///< Null if only another message of the topic reads it.
    /// A token of these kinds is the field's value as it stands. No scalar has the first's default.
    log::Token::Kind token = log::Token::Kind::End;
    Value::Kind number = Value::Kind::Unknown;
  };

  struct Layout {
    const log::TopicState* topic = nullptr;
    std::vector<Column> columns;
    std::vector<Tap*> lacking; ///< The topic's schema does not have these.
  };

  Tap& tap(sys::FieldId id);
  const Layout& layout_of(const log::TopicState& topic);
  Column column_named(std::string_view name);
  void show_row(const log::Content& row);
  void show_value(Tap& tap, std::span<const log::Token>& tokens);
  bool is_whole_frame(const log::Event& event) const {
    return event.kind == log::Event::Kind::Frame && !is_short(event);
  }
  std::optional<PlainFields::Field> as_plain(const Tap& tap) const;
  void add(judge::RangeCheck& check);
  void add(judge::CounterCheck& check);
  void add_unscreened(judge::ValueCheck& check);
  void warn_of_discarded_frame();
  void show_the_rest(const log::Event& event, Nanoseconds now);
  void examine_unscreened(wire::Bytes frame, judge::Arrival arrival);
  void show_frame(Tap& tap, wire::Bytes frame);
  void warn_of_short_frame(const sys::Field& field, wire::Bytes frame);
  void show_named(std::span<const log::Token> tokens);
  void show_field(Tap& tap, Value raw, Value value);
  void examine_each_field(const log::Event& event, judge::Arrival arrival);

  Feeding to_;
  sys::MessageId id_;
  const sys::Message& message_;
  std::uint32_t size_;
  bool shows_more_ = true; ///< Than its plain fields; and so do the first frames.
  PlainFields plain_;
  std::vector<judge::ChecksumCheck*> checksums_;
  std::vector<judge::Silence*> silences_;
  std::vector<judge::CounterCheck*> counters_; ///< Those that are in every whole frame.
  std::vector<Tap*> unscreened_;
  RangeScreen screen_;

  std::vector<sys::ObservableId> events_;
  judge::Timings timings_;
  std::vector<Tap> taps_;  ///< In the order of the message.
  std::vector<Tap*> read_; ///< Those that formulas read, and that are not plain.
  std::vector<Layout> layouts_;

  std::int64_t whole_in_a_row_ = 0;
  std::int64_t receivers_ = 0;
  bool warned_short_ = false;
  bool warned_discarded_ = false;
  std::string problem_;
};

inline void MessageFeed::show_field(Tap& tap, Value raw, Value value) {
  const Value previous = tap.last != nullptr ? *tap.last : tap.value;
  tap.value = value;
  judge::show_field(to_, tap.readers, raw, value, previous);
}

} // namespace archec::replay
