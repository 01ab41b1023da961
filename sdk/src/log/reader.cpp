#include "log/reader.hpp"

#include "base/words.hpp"

#include <fmt/core.h>

namespace archec::log {

Reader::Reader(std::unique_ptr<Input> input, const SourceFile& file, Catalogue& plugins, Channels& channels,
               Diagnostics& diagnostics)
    : input_(std::move(input)), file_(file), stream_channels_(channels), diagnostics_(diagnostics) {
  const std::string_view head = input_->read();
  parser_ = recognise(head, Location(file), plugins).open();
  decode(head);
}

Location Reader::where(std::uint64_t place) const {
  const bool is_line = !log_.binary && place <= std::numeric_limits<std::uint32_t>::max();
  return Location(file_, is_line ? static_cast<std::uint32_t>(place) : 0);
}

void Reader::problem(std::uint64_t place, std::string message, std::string mend) {
  ++lost_;
  if (shown_ == problems_shown) return;
  ++shown_;
  if (where(place).line() != place || log_.binary)
    message = fmt::format("at {} {}, {}", log_.binary ? "byte" : "line", place, message);
  diagnostics_.error("bad-log", where(place), std::move(message)).suggest(std::move(mend));
}

const Record* Reader::read_on() {
  while (input_) {
    decode(input_->read());
    if (const Record* record = order_.take()) return record;
  }
  count_the_rest();
  return nullptr;
}

/// An empty chunk is the end of the log.
void Reader::decode(std::string_view chunk) {
  Slot& slot = free_slot();
  Batch& batch = slot.batch;
  batch.clear();
  LogSink sink(batch);
  if (chunk.empty()) {
    parser_->finish(sink);
    input_.reset();
  } else {
    parser_->feed(chunk, sink);
  }
  batch.seal();

  while (channel_numbers_.size() < log_.channels.size()) {
    const ChannelName& name = log_.channels[channel_numbers_.size()];
    channel_numbers_.push_back(stream_channels_.number_of(name.text, name.is_number));
  }
  // The decoder's problems and those of time are told in the order of the log.
  const std::span<Record> records = batch.records();
  std::size_t done = 0;
  for (const Problem& found : batch.problems()) {
    const std::size_t upto = std::clamp(found.records_before, done, records.size());
    admit(records.subspan(done, upto - done));
    done = upto;
    problem(found.place, found.message, found.mend);
  }
  admit(records.subspan(done));
  lost_ += batch.problem_count() - batch.problems().size();

  slot.newest = records.empty() ? no_time : order_.newest();
  order_.release(chunk.empty());
}

/// A chunk is decoded only when every event up to the floor has been taken.
Reader::Slot& Reader::free_slot() {
  for (Slot& slot : slots_)
    if (slot.newest <= order_.floor()) return slot;
  return slots_.emplace_back(log_);
}

void Reader::admit(std::span<Record> records) {
  if (!timed_ && !records.empty()) timed_ = records.front().event.time != no_time;
  const bool timed = timed_ == true;
  for (Record& record : records) {
    Event& event = record.event;
    if (event.channel >= channel_numbers_.size()) continue; // Asking for that channel was the problem.
    if ((event.time != no_time) != timed || event.time < order_.floor()) {
      refuse(record);
      continue;
    }
    event.channel = channel_numbers_[event.channel];
    order_.add(record);
  }
}

void Reader::refuse(const Record& record) {
  const Nanoseconds time = record.event.time;
  if (shown_ == problems_shown)
    ++lost_;
  else if (time == no_time)
    problem(record.place, "this event has no timestamp, but the log's first has one",
            "keep each recording in its own file");
  else if (timed_ == false)
    problem(record.place, "this event has a timestamp, but the log's first has none",
            "keep each recording in its own file");
  else
    problem(record.place,
            fmt::format("time goes back from {} to {}, too far to put this event in its place",
                        format_seconds(order_.newest()), format_seconds(time)),
            "sort the log by time; if its clock was reset or it holds several recordings, split it here");
}

void Reader::count_the_rest() {
  if (std::exchange(counted_, true) || lost_ == shown_) return;
  diagnostics_.error("bad-log", Location(file_),
                     fmt::format("{} of this log could not be used", counted(lost_ - shown_, "more record")));
}

} // namespace archec::log
