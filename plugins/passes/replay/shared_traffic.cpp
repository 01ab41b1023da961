#include "shared_traffic.hpp"

#include "log/account.hpp"

#include <fmt/core.h>

namespace archec::replay {

/// The pieces of one recording hand a message on, and back only at a ragged seam. A gateway changes its channel.
void SharedTraffic::follow(sys::MessageId message, const log::Event& event) {
  constexpr int most_at_seams = 5;
  std::vector<Carriers>& channels = carriers_[message.index()];
  const auto carriers = std::ranges::find(channels, event.channel, &Carriers::channel);
  if (carriers == channels.end()) {
    channels.push_back({event.channel, event.log});
  } else if (carriers->current != event.log) {
    if (++carriers->times_taken_over[event.log] > most_at_seams) {
      found_ = {message, std::max(event.log, carriers->current), std::min(event.log, carriers->current)};
      is_watching_ = false;
    }
    carriers->current = event.log;
  }
}

void SharedTraffic::report(Diagnostics& diagnostics) const {
  if (!found_) return;
  diagnostics
      .warning("logs-alike", stream_.account(found_->log).where(0),
               fmt::format("this log and {} both hold `{}` over the same time, and were merged as one drive",
                           stream_.account(found_->other_log).log().file->path(),
                           system_.messages[found_->message].name))
      .suggest("if they are separate drives, name each and add `--each`, as in `FOLDER/* --each`");
}

} // namespace archec::replay
