// What logs leave open: buses that they do not cover, and who sent what they hold.
#pragma once

#include "judge/evidence.hpp"
#include "judge/traffic.hpp"
#include "log/router.hpp"

#include <set>

namespace archec::replay {

class LogEvidence final : public judge::Evidence {
public:
  LogEvidence(const sys::System& system, const log::Router& router, const judge::Traffic& traffic);

  /// With no topic. That shows that its bus is logged, if it has only one.
  void saw_by_name(sys::MessageId message);
  /// A bag lists its topic, and so has all that was sent there. Of other topics it says nothing.
  void saw_topic_of(sys::MessageId message, const std::string& topic) { topics_[message.index()].insert(topic); }

  std::string never_shows(const std::string& what) const override { return "the logs never show " + what; }
  std::string why_unlogged(sys::MessageId message) const override;
  std::string why_mixed(sys::MessageId message) const override;
  std::string why_sender_unsure(const monitor::Monitor& monitor, sys::ObservableId id) const override;
  std::string why_no_bytes(sys::MessageId message) const override;

private:
  /// Then one frame may count as the question and as its answer.
  bool also_reads_as_received(const sys::Property& property, const sys::Observable& sent) const;

  const log::Router& router_;
  const judge::Traffic& traffic_;
  std::vector<std::vector<sys::BusId>> buses_of_;
  std::vector<std::set<std::string>> topics_;
  std::vector<bool> bus_named_;
  bool unrouted_logged_ = false; ///< Messages with no route share one bus, which a log that names any of them covers.
};

} // namespace archec::replay
