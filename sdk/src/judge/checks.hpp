// All the checks of a model that the user asked for.
#pragma once

#include "judge/field_checks.hpp"
#include "judge/selection.hpp"
#include "judge/silence.hpp"
#include "judge/traffic.hpp"

namespace archec::judge {

/// The built-in checks that must be shown a message.
struct MessageChecks {
  Silence* period = nullptr;
  std::vector<RangeCheck*> ranges;
  std::vector<CounterCheck*> counters;
  std::vector<ChecksumCheck*> checksums;
};

/// A `stale-after` check, and the port that it is of.
struct StaleCheck {
  sys::PartId part;
  sys::PortId port;
  Silence* silence = nullptr;
};

class Checks {
public:
  enum class BuiltIn : std::uint8_t { Without, With };

  /// Adds their monitors to the engine. Throws Unusable if the selection asks for a check that there is not.
  Checks(monitor::Engine& engine, const Traffic& traffic, Selection& selection, BuiltIn built_in = BuiltIn::With);

  /// Those that get a result, in the order of the model.
  const std::vector<std::unique_ptr<Check>>& all() const { return reported_; }
  const MessageChecks& of(sys::MessageId message) const { return by_message_[message.index()]; }
  std::span<const StaleCheck> stale() const { return stale_; }

private:
  /// Whether the check is to be judged. One that the user skips gets a result that says so.
  bool wanted(Subject subject);
  template <class Kind>
  Kind& report(std::unique_ptr<Kind> check);
  Gate& gate(sys::LogCheck kind);

  void add_built_in();
  void add_stale_checks(sys::PartId part, sys::PortId id);
  void add_period_check(sys::MessageId id);
  void add_field_checks(sys::MessageId id, sys::FieldId field);
  /// Null if it is not wanted.
  Silence* add_silence(Subject subject, sys::LogCheck kind, Silence::Rule rule);

  monitor::Engine& engine_;
  const sys::System& system_;
  const Traffic& traffic_;
  Selection& selection_;

  std::vector<MessageChecks> by_message_;
  std::vector<StaleCheck> stale_;
  std::map<sys::LogCheck, Gate> gates_;
  std::set<sys::MessageId> watched_by_a_port_;
  std::vector<std::unique_ptr<Check>> reported_;
  std::vector<std::unique_ptr<Check>> unreported_;
};

} // namespace archec::judge
