// The moves of a trace, read back.
#pragma once

#include "trace/writer.hpp"

namespace archec::trace {

struct Move {
  Location where;
  Nanoseconds time = 0;
  std::string name;
  std::vector<std::int64_t> choices;
};

/// Reads as it goes, so a trace may be of any length. Every call may throw Unusable, at the line at fault.
class Moves {
public:
  /// Refuses a file that is not a JSON-lines trace with a heading.
  Moves(const Setting& file, Sources& sources);
  ~Moves();

  const Heading& heading() const;
  /// Null after the last. It is good until the next call.
  const Move* next();
  /// Once `next` has given null: when the run ended. Nothing if the trace is cut off before it says so.
  std::optional<Nanoseconds> end() const;
  /// Where a counterexample starts to repeat, if that has been read.
  const std::optional<Move>& loop() const;
  /// The line that was read last.
  Location where() const;

private:
  struct Reader;
  std::unique_ptr<Reader> reader_;
};

} // namespace archec::trace
