#include "log/batch.hpp"

#include <archec/lines.hpp>

#include <array>
#include <charconv>
#include <fmt/core.h>
#include <stdexcept>

namespace archec::log {

void Batch::clear() {
  records_.clear();
  tokens_.clear();
  owners_.clear();
  arena_.clear();
  problems_.clear();
  problem_count_ = 0;
}

void Batch::seal() {
  for (std::size_t i = 0; i < owners_.size(); ++i) {
    const std::size_t end = i + 1 < owners_.size() ? owners_[i + 1].first_token : tokens_.size();
    records_[owners_[i].record].event.tokens = std::span(tokens_).first(end).subspan(owners_[i].first_token);
  }
}

Event& Batch::add(Event::Kind kind, Nanoseconds time, Channel channel) {
  Record& record = records_.emplace_back();
  record.place = log_->place;
  record.event.time = time;
  record.event.kind = kind;
  record.event.channel = static_cast<std::uint32_t>(channel);
  return record.event;
}

void Batch::add_named(Event::Kind kind, Nanoseconds time, std::string_view name, Channel channel) {
  owners_.push_back({records_.size(), tokens_.size()});
  add(kind, time, channel).name = keep(name);
}

void Batch::add(Token::Kind kind, Value value) {
  if (!last_has_tokens()) throw std::logic_error("a decoder gave a value that belongs to no message or part");
  tokens_.push_back({kind, value});
}

Channel Batch::channel(std::string_view text, bool is_number) {
  constexpr std::size_t most = 4096;
  Channels& channels = log_->channels;
  if (channels.size() > most && !channels.find(text, is_number)) {
    problem(fmt::format("with {}, this log has more than {} channels", excerpt(text), most), {});
    return static_cast<Channel>(channels.size()); // The reader drops events on a channel that the log does not have.
  }
  return static_cast<Channel>(channels.number_of(text, is_number));
}

void Batch::problem(std::string_view message, std::string_view mend) {
  if (++problem_count_ <= problems_shown)
    problems_.push_back({records_.size(), log_->place, std::string(message), std::string(mend)});
}

} // namespace archec::log

namespace archec {

using log::Event;
using log::Token;

void LogSink::at_line(std::uint64_t line) { batch_->log_->place = line; }

void LogSink::at_byte(std::uint64_t offset) {
  batch_->log_->place = offset;
  batch_->log_->binary = true;
}

void LogSink::problem(std::string_view message, std::string_view mend) { batch_->problem(message, mend); }

Channel LogSink::channel(std::string_view name) { return batch_->channel(name, false); }

Channel LogSink::channel(std::uint32_t number) {
  std::array<char, 10> digits{};
  const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
  return batch_->channel({digits.data(), end}, true);
}

void LogSink::frame(Nanoseconds time, Channel channel, std::uint32_t id, FrameFormat format,
                    std::span<const std::uint8_t> data) {
  if (data.size() > 64) {
    problem(fmt::format("this frame has {} bytes, and the longest CAN FD frame has 64", data.size()));
    return;
  }
  Event& event = batch_->add(Event::Kind::Frame, time, channel);
  event.id = id;
  event.format = format;
  event.data = {batch_->arena_.copy(data), data.size()};
}

void LogSink::remote_frame(Nanoseconds time, Channel channel, std::uint32_t id, FrameFormat format) {
  Event& event = batch_->add(Event::Kind::RemoteFrame, time, channel);
  event.id = id;
  event.format = format;
}

void LogSink::error_frame(Nanoseconds time, Channel channel) { batch_->add(Event::Kind::ErrorFrame, time, channel); }

void LogSink::message(Nanoseconds time, std::string_view name, Channel channel) {
  batch_->add_named(Event::Kind::Message, time, name, channel);
}

void LogSink::state(Nanoseconds time, std::string_view part) { batch_->add_named(Event::Kind::State, time, part); }

void LogSink::variables(Nanoseconds time, std::string_view part) {
  batch_->add_named(Event::Kind::Variables, time, part);
}

void LogSink::retract() {
  if (batch_->records_.empty()) throw std::logic_error("a decoder took back an event that it had not just given");
  if (batch_->last_has_tokens()) {
    batch_->tokens_.resize(batch_->owners_.back().first_token);
    batch_->owners_.pop_back();
  }
  batch_->records_.pop_back();
}

void LogSink::key(std::string_view name) { batch_->add(Token::Kind::Key, Value::text(batch_->keep(name))); }
void LogSink::boolean(bool value) { batch_->add(Token::Kind::Boolean, Value::boolean(value)); }
void LogSink::integer(std::int64_t value) { batch_->add(Token::Kind::Scalar, Value::integer(value)); }
void LogSink::unsigned_integer(std::uint64_t value) {
  batch_->add(Token::Kind::Scalar, Value::unsigned_integer(value));
}
void LogSink::real(double value) { batch_->add(Token::Kind::Scalar, Value::real(value)); }
void LogSink::text(std::string_view value) { batch_->add(Token::Kind::Scalar, Value::text(batch_->keep(value))); }
void LogSink::unknown() { batch_->add(Token::Kind::Scalar); }
void LogSink::begin_list() { batch_->add(Token::Kind::BeginList); }
void LogSink::begin_record() { batch_->add(Token::Kind::BeginRecord); }
void LogSink::end() { batch_->add(Token::Kind::End); }

} // namespace archec
