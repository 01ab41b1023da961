// All the checks of a model that the user asked for.
#pragma once

#include "message_feed.hpp"
#include "selection.hpp"

namespace archec::replay {

class Checks {
public:
  /// Adds their monitors to the engine, and the built-in ones to the feeds of their messages.
  Checks(monitor::Engine& engine, const Traffic& traffic, Selection& selection, std::vector<MessageFeed>& feeds);

  /// Those that get a result, in the order of the model.
  const std::vector<std::unique_ptr<Check>>& all() const { return reported_; }

private:
  /// Whether the check is to be judged. One that the user skips gets a result that says so.
  bool wanted(Subject subject);
  template <class Kind>
  Kind& report(std::unique_ptr<Kind> check);
  Gate& gate(sys::LogCheck kind);

  void add_stale_checks(sys::PartId part, sys::PortId id);
  void add_period_check(sys::MessageId id);
  void add_field_checks(sys::MessageId id, sys::FieldId field);
  void add_silence(Subject subject, sys::LogCheck kind, Silence::Rule rule);

  monitor::Engine& engine_;
  const sys::System& system_;
  const Traffic& traffic_;
  Selection& selection_;
  std::vector<MessageFeed>& feeds_;

  std::map<sys::LogCheck, Gate> gates_;
  std::set<sys::MessageId> watched_by_a_port_;
  std::vector<std::unique_ptr<Check>> reported_;
  std::vector<std::unique_ptr<Check>> unreported_;
};

} // namespace archec::replay
