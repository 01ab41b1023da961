// Finds where a file's messages are, and which channels it has, before any message is given.
#pragma once

#include "chunks.hpp"
#include "summary.hpp"

namespace archec::mcap {

struct Survey {
  /// Where a file that was not closed ends, and what that cost.
  struct Cut {
    std::uint64_t offset = 0;
    std::string message;
  };

  std::vector<Block> blocks;
  std::optional<Cut> cut;
  /// What the summary counts, unless some messages are known to be lost.
  std::optional<std::uint64_t> message_count;
};

/// Walks the file from its start. It steps over the chunks that the summary lists, and reads all that lies between.
Survey survey(Window& file, Channels& channels, Unpacker& unpacker, LogSink& sink);

} // namespace archec::mcap
