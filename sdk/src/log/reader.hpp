// One log as events in the order of their times.
#pragma once

#include "base/diagnostics.hpp"
#include "base/source.hpp"
#include "log/input.hpp"
#include "log/order.hpp"

namespace archec::log {

class Reader {
public:
  /// Events get their channels' numbers from `channels`. Throws Unusable if no decoder recognises the input.
  Reader(std::unique_ptr<Input> input, const SourceFile& file, Catalogue& plugins, Channels& channels,
         Diagnostics& diagnostics);

  /// Good until the next call; null at the end.
  const Record* next() {
    const Record* record = order_.take();
    return record != nullptr ? record : read_on();
  }

  Location where(std::uint64_t place) const;
  void problem(std::uint64_t place, std::string message, std::string mend);
  std::uint64_t lost() const { return lost_; }

private:
  struct Slot {
    explicit Slot(LogState& log) : batch(log) {}
    Batch batch;
    Nanoseconds newest = no_time; ///< Once the log is past this time, nothing points into the batch.
  };

  const Record* read_on();
  void decode(std::string_view chunk);
  Slot& free_slot();
  void admit(std::span<Record> records);
  void refuse(const Record& record);
  void count_the_rest();

  std::unique_ptr<Input> input_; ///< Null once it has ended.
  std::unique_ptr<LogParser> parser_;
  const SourceFile& file_;
  Channels& stream_channels_;
  Diagnostics& diagnostics_;

  LogState log_;
  std::vector<std::uint32_t> channel_numbers_; ///< The stream's, by the log's.
  std::deque<Slot> slots_;
  Order order_;
  std::optional<bool> timed_; ///< As its first event is.
  std::uint64_t lost_ = 0;
  std::uint64_t shown_ = 0;
  bool counted_ = false;
};

} // namespace archec::log
