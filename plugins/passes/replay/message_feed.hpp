// Hands one kind of message to whatever reads it. Fields that nothing reads are never extracted.
#pragma once

#include "field_checks.hpp"
#include "named_values.hpp"
#include "problems.hpp"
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
      : to_(feeding), id_(id), message_(feeding.system.messages[id]) {}

  void supply(sys::ObservableId id, const Traffic& traffic);
  void add(ValueCheck& check) { tap(check.field_id()).checks.push_back(&check); }
  void add(ChecksumCheck& check) { checksums_.push_back(&check); }
  void add(Silence& silence) { silences_.push_back(&silence); }

  /// Whether its checksums match. A frame that fails one is counted there, and not used.
  bool accepts(const log::Event& frame, Nanoseconds now);
  /// Before the engine's step: what the event shows.
  void show(const log::Event& event, Nanoseconds now);
  /// After it, since the message may itself have opened or closed their gates: the built-in checks.
  void examine(const log::Event& event, Arrival arrival);

private:
  /// A field that something reads.
  struct Tap {
    sys::FieldId id;
    const sys::Field* field = nullptr;
    std::vector<sys::ObservableId> readers;
    std::vector<ValueCheck*> checks;
    bool present = false;
    Value value;
    /// The engine still points into the last value's storage when `prev` reads it, so two take turns.
    std::array<std::vector<Value>, 2> from_frame;
    std::array<ValueStore, 2> from_names;
    std::size_t turn = 0;
  };

  Tap& tap(sys::FieldId id);
  void show_frame(Tap& tap, wire::Bytes frame);
  void show_named(std::span<const log::Token> tokens);
  void show_field(Tap& tap, const Value& raw, const Value& value);
  void show_timing(Nanoseconds now, Nanoseconds log_time);
  void set(sys::ObservableId id, const Value& value);

  Feeding to_;
  sys::MessageId id_;
  const sys::Message& message_;
  std::vector<sys::ObservableId> events_;
  std::vector<sys::ObservableId> timings_;
  std::vector<Tap> taps_;
  std::vector<ChecksumCheck*> checksums_;
  std::vector<Silence*> silences_;

  std::int64_t count_ = 0;
  std::int64_t receivers_ = 0;
  Nanoseconds last_ = 0;
  bool warned_short_ = false;
  bool warned_discarded_ = false;
  std::string problem_;
};

} // namespace archec::replay
