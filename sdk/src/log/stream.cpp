#include "log/stream.hpp"

#include "log/overlap.hpp"
#include "log/relay.hpp"

#include <fmt/core.h>

namespace archec::log {

struct Stream::Parts {
  const Formats& formats;
  std::deque<Account> accounts;
  std::vector<Recording> without_logs;
  Subscriptions subscriptions;
  std::optional<Merger> merger;
  std::optional<Relay> relay;
};

Stream::Stream(std::span<const Recording> recordings, const Formats& formats) : parts_(new Parts{formats}) {
  for (const Recording& recording : recordings) {
    if (recording.logs.empty()) parts_->without_logs.push_back(recording);
    for (const Log& log : recording.logs) parts_->accounts.emplace_back(log);
  }
}

Stream::~Stream() = default;

void Stream::open(Reading reading) {
  for (const Recording& folder : parts_->without_logs)
    throw Unusable("unreadable-file", folder.path.where, folder.trouble);
  parts_->subscriptions = std::move(reading.subscriptions);
  Merger& merger = parts_->merger.emplace(parts_->accounts, parts_->formats, parts_->subscriptions,
                                          reading.needs_times ? Times::Needed : Times::Optional);
  parts_->relay.emplace(merger, reading.own_thread);
}

const Event* Stream::read_on() {
  while (runs_.empty()) {
    if (ended_) return nullptr;
    if (on_pause) on_pause();
    const Block& block = parts_->relay->next();
    channels_.insert(channels_.end(), block.new_channels.begin(), block.new_channels.end());
    bytes_read_ = block.bytes_read;
    ended_ = block.is_last;
    runs_ = block.runs;
  }
  next_ = runs_.front().data();
  end_ = next_ + runs_.front().size();
  runs_ = runs_.subspan(1);
  return next_++;
}

Location Stream::where() const { return account(next_[-1].log).where(place_of(next_[-1]).line); }

std::string Stream::at_byte() const {
  return next_[-1].place_is_byte ? fmt::format("at byte {}, ", next_[-1].place) : "";
}

std::size_t Stream::logs() const { return parts_->accounts.size(); }
const Account& Stream::account(std::size_t log) const { return parts_->accounts[log]; }

std::uint64_t Stream::lost() const {
  std::uint64_t total = 0;
  for (const Account& account : parts_->accounts)
    total += account.lost() + (account.is_cut_off() && ends_early(account, parts_->accounts) ? 1 : 0);
  return total;
}

std::vector<std::string> Stream::cut_off() const {
  std::vector<std::string> files;
  for (const Account& account : parts_->accounts)
    if (account.is_cut_off()) files.push_back(account.log().file->path());
  return files;
}

void Stream::report(Diagnostics& diagnostics, Counts& stats) const {
  std::uint64_t& skipped = stats["skipped"];
  std::uint64_t& lost = stats["lost"];
  for (const Account& account : parts_->accounts) {
    account.report(diagnostics);
    for (const auto& [kind, count] : account.state->skipped) skipped += count;
    lost += account.lost() + (account.is_cut_off() ? 1 : 0);
  }
  warn_of_logs_apart(parts_->accounts, diagnostics);
}

} // namespace archec::log
