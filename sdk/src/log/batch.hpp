// What a decoder makes of one chunk of a log.
#pragma once

#include "log/arena.hpp"
#include "log/channels.hpp"
#include "log/event.hpp"

namespace archec::log {

/// What lasts from one chunk of a log to the next.
struct LogState {
  Channels channels;
  std::uint64_t place = 0; ///< A line, or a byte.
  bool binary = false;     ///< Places are bytes.
};

struct Record {
  Event event; ///< Its channel has the log's own number until the reader admits it.
  std::uint64_t place = 0;
};

struct Problem {
  std::size_t records_before = 0;
  std::uint64_t place = 0;
  std::string message;
  std::string mend;
};

/// How many of a log's problems are spelt out. The rest are counted.
inline constexpr std::size_t problems_shown = 10;

/// A LogSink fills it. It keeps its memory when it is cleared, so reading allocates only while batches still grow.
class Batch {
public:
  explicit Batch(LogState& log) : log_(&log) {}

  void clear();
  /// Ends the filling: points each event at its tokens.
  void seal();

  std::span<Record> records() { return records_; }
  /// The first `problems_shown`.
  std::span<const Problem> problems() const { return problems_; }
  std::uint64_t problem_count() const { return problem_count_; }

private:
  friend class archec::LogSink;

  /// An event that has tokens, and where they start.
  struct Owner {
    std::size_t record = 0;
    std::size_t first_token = 0;
  };

  Event& add(Event::Kind kind, Nanoseconds time, Channel channel);
  void add_named(Event::Kind kind, Nanoseconds time, std::string_view name, Channel channel = {});
  void add(Token::Kind kind, Value value = {});
  bool last_has_tokens() const { return !owners_.empty() && owners_.back().record + 1 == records_.size(); }
  std::string_view keep(std::string_view text) { return {arena_.copy<char>(text), text.size()}; }
  Channel channel(std::string_view text, bool is_number);
  void problem(std::string_view message, std::string_view mend);

  LogState* log_;
  std::vector<Record> records_;
  std::vector<Token> tokens_;
  std::vector<Owner> owners_;
  Arena arena_;
  std::vector<Problem> problems_;
  std::uint64_t problem_count_ = 0;
};

} // namespace archec::log
