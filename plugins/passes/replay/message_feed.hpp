// Hands one kind of message to whatever reads it. Fields that nothing reads are never extracted.
#pragma once

#include "named_values.hpp"
#include "plain_fields.hpp"
#include "problems.hpp"
#include "range_screen.hpp"
#include "silence.hpp"
#include "traffic.hpp"

namespace archec::replay {

/// What all feeds work with.
struct Feeding {
  const sys::System& system;
  monitor::Engine& engine;
  Evidence& evidence;
  Problems& problems;
};

class MessageFeed {
public:
  MessageFeed(const Feeding& feeding, sys::MessageId id)
      : to_(feeding), id_(id), message_(feeding.system.messages[id]), size_(message_.size) {}

  void supply(sys::ObservableId id, const Traffic& traffic);
  void add(RangeCheck& check);
  void add(CounterCheck& check);
  void add(ChecksumCheck& check) { checksums_.push_back(&check); }
  void add(Silence& silence) { silences_.push_back(&silence); }
  /// Once all of those have been called.
  void prepare();

  sys::MessageId id() const { return id_; }
  std::vector<sys::FieldId> fields_read() const;
  bool is_short(const log::Event& frame) const { return frame.size < size_; }

  /// Whether its checksums match. A frame that fails one is counted there, and not used.
  bool accepts(const log::Event& frame, Nanoseconds now) {
    bool all = true;
    for (ChecksumCheck* checksum : checksums_) all = checksum->accepts(frame.id, frame.data(), now) && all;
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
  [[gnu::always_inline]] void examine(const log::Event& event, Arrival arrival) {
    for (Silence* silence : silences_) silence->hear(arrival);
    if (!is_whole_frame(event)) return examine_each_field(event, arrival);
    screen_.examine(event.data(), arrival);
    for (CounterCheck* counter : counters_) counter->examine(event.data(), arrival);
    if (!unscreened_.empty()) examine_unscreened(event.data(), arrival);
  }
  /// The logs have ended.
  void finish() { screen_.finish(); }

private:
  struct Reader {
    sys::ObservableId id;
    sys::Observable::Kind kind;
  };
  /// A field that something reads.
  struct Tap {
    std::string_view name() const { return field->name; }

    std::vector<Reader> readers;
    Value value;
    const Value* last = nullptr; ///< For a plain field, whose whole frames do not come by here: the engine's value.
    bool present = false;
    bool reads_raw = false;
    sys::FieldId id;
    const sys::Field* field = nullptr;
    std::vector<ValueCheck*> checks;
    std::vector<ValueCheck*> unscreened; ///< Those of them that must see every whole frame.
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
  void add_unscreened(ValueCheck& check);
  void warn_of_discarded_frame();
  void show_the_rest(const log::Event& event, Nanoseconds now);
  void examine_unscreened(wire::Bytes frame, Arrival arrival);
  void show_frame(Tap& tap, wire::Bytes frame);
  void warn_of_short_frame(const sys::Field& field, wire::Bytes frame);
  void show_named(std::span<const log::Token> tokens);
  void show_field(Tap& tap, Value raw, Value value);
  void show_timing(Nanoseconds now, Nanoseconds log_time);
  void examine_each_field(const log::Event& event, Arrival arrival);
  void set(sys::ObservableId id, Value value);

  Feeding to_;
  sys::MessageId id_;
  const sys::Message& message_;
  std::uint32_t size_;
  bool shows_more_ = true; ///< Than its plain fields; and so do the first frames.
  PlainFields plain_;
  std::vector<ChecksumCheck*> checksums_;
  std::vector<Silence*> silences_;
  std::vector<CounterCheck*> counters_; ///< Those that are in every whole frame.
  std::vector<Tap*> unscreened_;
  RangeScreen screen_;

  std::vector<sys::ObservableId> events_;
  std::vector<Reader> timings_;
  std::vector<Tap> taps_;  ///< In the order of the message.
  std::vector<Tap*> read_; ///< Those that formulas read, and that are not plain.
  std::vector<Layout> layouts_;

  std::int64_t whole_in_a_row_ = 0;
  std::int64_t count_ = 0;
  std::int64_t receivers_ = 0;
  Nanoseconds last_ = 0;
  bool warned_short_ = false;
  bool warned_discarded_ = false;
  std::string problem_;
};

inline void MessageFeed::set(sys::ObservableId id, Value value) {
  to_.engine.set(id, value);
  if (value.known()) to_.evidence.saw_value_of(id);
}

inline void MessageFeed::show_field(Tap& tap, Value raw, Value value) {
  using Kind = sys::Observable::Kind;
  const Value previous = tap.last != nullptr ? *tap.last : tap.value;
  tap.value = value;
  for (const auto [id, kind] : tap.readers) {
    if (kind == Kind::Field)
      set(id, value);
    else if (kind == Kind::Carried)
      to_.engine.raise(id);
    else
      set(id, kind == Kind::Previous ? previous : (kind == Kind::Raw ? raw : Value::boolean(value.known())));
  }
}

} // namespace archec::replay
