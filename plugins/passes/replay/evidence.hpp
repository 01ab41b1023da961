// What the logs showed at all, which decides whether a check could be made.
#pragma once

#include "members_shown.hpp"

#include "log/router.hpp"

#include <set>

namespace archec::replay {

class Evidence {
public:
  Evidence(const sys::System& system, const log::Router& router);

  void saw(sys::MessageId message) { seen_[message.index()] = 1; }
  /// With no topic. That shows that its bus is logged, if it has only one.
  void saw_by_name(sys::MessageId message);
  /// A bag lists its topic, and so has all that was sent there. Of other topics it says nothing.
  void saw_topic_of(sys::MessageId message, const std::string& topic) { topics_[message.index()].insert(topic); }
  void saw_value_of(sys::ObservableId id) { shown_[id.index()] = 1; }
  /// The logs gave the part's state, but too coarsely to tell whether it was in this one.
  void saw_vaguely(sys::ObservableId id) { vague_[id.index()] = 1; }
  MembersShown& members() { return members_; }

  bool was_seen(sys::MessageId message) const { return seen_[message.index()] != 0; }
  bool was_shown(sys::ObservableId id) const { return shown_[id.index()] != 0; }
  bool was_vague(sys::ObservableId id) const { return vague_[id.index()] != 0; }

  /// Why its absence from the logs says nothing; empty if it came, or would have been logged if it had.
  std::string why_unlogged(sys::MessageId message) const;
  /// Why one of its senders may have covered for another; empty unless it is on several topics.
  std::string why_mixed(sys::MessageId message) const;
  /// Why the logs cannot tell whether an event happened; empty if they can, or it is no event.
  std::string why_blind_to(sys::ObservableId id) const;
  /// Why they never gave it a value; empty if they did, or it is an event.
  std::string why_unknown(sys::ObservableId id) const;
  /// The same of the members of structs that a formula reads.
  std::string why_unknown(const sys::Formula& formula) const;

private:
  const sys::System& system_;
  const log::Router& router_;
  MembersShown members_;
  std::vector<std::uint8_t> seen_;
  std::vector<std::uint8_t> shown_;
  std::vector<std::uint8_t> vague_;
  std::vector<std::vector<sys::BusId>> buses_of_;
  std::vector<std::set<std::string>> topics_;
  std::vector<bool> bus_named_;
  bool unrouted_logged_ = false; ///< Messages with no route share one bus, which a log that names any of them covers.
};

} // namespace archec::replay
