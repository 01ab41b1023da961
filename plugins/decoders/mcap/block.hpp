// The stretches of a file that hold messages.
#pragma once

#include <cstdint>
#include <limits>

namespace archec::mcap {

/// A message's place in the order in which they are given: by time, and then by the block that it is in.
struct Turn {
  std::uint64_t time = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t block = std::numeric_limits<std::uint64_t>::max();
  auto operator<=>(const Turn&) const = default;
};

/// A chunk, or a run of records outside chunks.
struct Block {
  enum class Kind : std::uint8_t {
    Run,
    Chunk,
    Times, ///< A chunk whose message indexes tell all that the run needs.
  };

  Turn turn() const { return {first_time, begin}; }

  std::uint64_t first_time = std::numeric_limits<std::uint64_t>::max(); ///< Of the messages that are still to come.
  std::uint64_t begin = 0;
  std::uint64_t end = 0;   ///< A chunk's is after its message indexes, if the summary tells of them.
  std::uint32_t given = 0; ///< How many of its messages have been given.
  Kind kind = Kind::Run;
  bool was_loaded = false; ///< Its problems have been told.
};

} // namespace archec::mcap
