// Hands the messages of a run that tells where each one passed to whatever reads them.
#pragma once

#include "judge/checks.hpp"
#include "judge/field_taps.hpp"
#include "judge/repeats.hpp"

namespace archec::judge {

class PassageListener {
public:
  virtual ~PassageListener() = default;
  virtual bool wants_fields(sys::MessageId message) const = 0;
  /// Before the observation that shows it.
  virtual void hears(Telling what, const sys::Passage& passage) = 0;
};

class PassageFeed {
public:
  /// Supplies what the engine's watchers read by now.
  PassageFeed(const Supply& to, const Checks& checks, PassageListener* listener = nullptr);

  /// If not, such a passage may come with no fields. With no part, it is where the message is published.
  bool reads_fields(const sys::Passage& passage) const;

  // What one step shows, in the order in which it happened:
  void sends(const sys::Passage& passage);
  void publishes(const sys::Passage& passage, Nanoseconds now, Nanoseconds log_time);
  void receives(const sys::Passage& passage, bool passes_on);
  /// Has the engine observe it, and again for each further time that a message passed in it.
  void step(Nanoseconds now) {
    if (repeats_.any()) [[unlikely]]
      observe_with_repeats(now);
    else
      observe(now);
  }

private:
  using Events = std::vector<sys::ObservableId>;

  /// What is read of a message, wherever it passes.
  struct Message {
    FieldTaps published;
    Events events;
    Timings timings;
    Silence* period = nullptr;
    bool has_value_checks = false;
  };
  /// What is read of one message at one port.
  struct Crossing {
    sys::MessageId message;
    FieldTaps fields;
    Events sent;
    Events received;
  };
  struct Port {
    std::vector<Crossing> crossings;
    std::vector<Silence*> silences;
  };

  void supply(sys::ObservableId id);
  void supply_event_of_part(sys::ObservableId id);
  static void connect(const MessageChecks& checks, Message& message);
  Port& port(sys::PartId part, sys::PortId port) { return ports_[first_ports_[part.index()] + port.index()]; }
  Crossing& crossing(sys::PartId part, sys::PortId at, sys::MessageId message);
  void pass(Telling what, const sys::Passage& passage);
  void show_published(const sys::Passage& passage, Nanoseconds now);
  void show_received(const sys::Passage& passage, bool passes_on);
  void end_observation(Nanoseconds now);
  void observe(Nanoseconds now);
  void observe_with_repeats(Nanoseconds now);

  Supply to_;
  const sys::System& system_;
  PassageListener* listener_;
  std::vector<Message> messages_;
  std::vector<Port> ports_;
  std::vector<std::size_t> first_ports_; ///< By part.
  Repeats repeats_;
  Nanoseconds log_time_ = 0; ///< Of this step.
  // Of this observation:
  std::vector<Silence*> unheard_;
  std::vector<const FieldTaps*> unexamined_;
};

} // namespace archec::judge
