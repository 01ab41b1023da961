// What a run showed at all, which decides whether a check could be made.
#pragma once

#include "judge/members_shown.hpp"
#include "monitor/monitor.hpp"

namespace archec::judge {

class Evidence {
public:
  explicit Evidence(const sys::System& system);
  virtual ~Evidence() = default;

  void saw(sys::MessageId message) { seen_[message.index()] = 1; }
  void saw_value_of(sys::ObservableId id) { shown_[id.index()] = 1; }
  /// The logs gave the part's state, but too coarsely to tell whether it was in this one.
  void saw_vaguely(sys::ObservableId id) { vague_[id.index()] = 1; }
  MembersShown& members() { return members_; }

  bool was_seen(sys::MessageId message) const { return seen_[message.index()] != 0; }
  bool was_shown(sys::ObservableId id) const { return shown_[id.index()] != 0; }
  bool was_vague(sys::ObservableId id) const { return vague_[id.index()] != 0; }

  /// Why the run cannot tell whether an event happened; empty if it can, or it is no event.
  std::string why_blind_to(sys::ObservableId id) const;
  /// Why it never gave it a value; empty if it did, or it is an event.
  std::string why_unknown(sys::ObservableId id) const;
  /// The same of the members of structs that a formula reads.
  std::string why_unknown(const sys::Formula& formula) const;

  // Where logs and a simulation differ:
  /// "the logs never show " and `what`.
  virtual std::string never_shows(const std::string& what) const = 0;
  /// Why its absence says nothing; empty if it came, or would have been seen if it had.
  virtual std::string why_unlogged(sys::MessageId message) const = 0;
  /// Why one of its senders may have covered for another; empty unless it is on several topics.
  virtual std::string why_mixed(sys::MessageId message) const = 0;
  /// Why a part's sending, which the monitor reads, may not have been that part's; empty if it was, or `id` is no such.
  virtual std::string why_sender_unsure(const monitor::Monitor& monitor, sys::ObservableId id) const = 0;
  /// For a checksum of the message that never met a frame. Empty if that is only because the message never came.
  virtual std::string why_no_bytes(sys::MessageId message) const = 0;
  /// If not, an input that never comes says nothing of the system: it was not driven.
  virtual bool has_real_surroundings() const { return true; }

protected:
  const sys::System& system_;

private:
  MembersShown members_;
  std::vector<std::uint8_t> seen_;
  std::vector<std::uint8_t> shown_;
  std::vector<std::uint8_t> vague_;
};

} // namespace archec::judge
