#include "log/stream.hpp"

#include "log/reader.hpp"

#include <fmt/core.h>

namespace archec::log {

class Stream::Merger {
public:
  Merger(std::span<const Setting> logs, Times times, Catalogue& plugins, Sources& sources, Diagnostics& diagnostics) {
    for (const Setting& log : logs) {
      Reader& reader = readers_.emplace_back(open_file(log), sources.add(log.text), plugins, channels_, diagnostics);
      const Record* first = reader.next();
      if (first == nullptr) continue;
      if (first->event.time == no_time && times == Times::Needed)
        throw Unusable("untimed-log", reader.where(first->place),
                       fmt::format("{} has no timestamps, so nothing can be judged by it", log.text),
                       "record it with `candump -L` or `candump -ta`; in JSON lines, give each line its `t`");
      others_.push_back({first, &reader, readers_.size()});
    }
    std::ranges::make_heap(others_, comes_later);
  }

  const Event* next() {
    while (advance())
      if (current_.record->event.time <= latest_allowed_ || fits_after_first()) return &current_.record->event;
    return nullptr;
  }

  Location where() const {
    return current_.record != nullptr ? current_.reader->where(current_.record->place) : Location();
  }

  std::size_t log_number() const { return current_.rank - 1; }
  const Channels& channels() const { return channels_; }

  std::uint64_t lost() const {
    std::uint64_t total = 0;
    for (const Reader& reader : readers_) total += reader.lost();
    return total;
  }

private:
  /// A log's next event.
  struct Head {
    const Record* record = nullptr;
    Reader* reader = nullptr;
    std::size_t rank = 0;
  };

  static bool comes_later(const Head& a, const Head& b) {
    return std::pair(a.record->event.time, a.rank) > std::pair(b.record->event.time, b.rank);
  }

  /// The heap is touched only when another log takes its turn, and so never for one log.
  bool advance() {
    if (current_.record != nullptr) current_.record = current_.reader->next();
    if (others_.empty()) return current_.record != nullptr;
    if (current_.record != nullptr && comes_later(others_.front(), current_)) return true;
    std::ranges::pop_heap(others_, comes_later);
    std::swap(current_, others_.back());
    if (others_.back().record == nullptr)
      others_.pop_back();
    else
      std::ranges::push_heap(others_, comes_later);
    return true;
  }

  /// Whoever reads the stream subtracts its times, so each must be less than 2^63 ns after the first.
  bool fits_after_first() {
    const Nanoseconds time = current_.record->event.time;
    if (first_ == no_time) {
      first_ = time;
      latest_allowed_ = std::numeric_limits<Nanoseconds>::max() + std::min<Nanoseconds>(time, 0);
      return true;
    }
    current_.reader->problem(current_.record->place,
                             fmt::format("the time {} is more than 292 years after the first event's, {}",
                                         format_seconds(time), format_seconds(first_)),
                             "times are in seconds, and logs given together must share a clock");
    return false;
  }

  Channels channels_;
  std::deque<Reader> readers_;
  Head current_;
  std::vector<Head> others_; ///< A heap with the earliest on top.
  Nanoseconds first_ = no_time;
  Nanoseconds latest_allowed_ = no_time;
};

Stream::Stream(std::span<const Setting> logs, Times times, Catalogue& plugins, Sources& sources,
               Diagnostics& diagnostics)
    : merger_(std::make_unique<Merger>(logs, times, plugins, sources, diagnostics)) {}

Stream::~Stream() = default;

const Event* Stream::next() { return merger_->next(); }
Location Stream::where() const { return merger_->where(); }
std::size_t Stream::log_number() const { return merger_->log_number(); }
const ChannelName& Stream::channel(std::uint32_t number) const { return merger_->channels()[number]; }
std::uint64_t Stream::lost() const { return merger_->lost(); }

} // namespace archec::log
