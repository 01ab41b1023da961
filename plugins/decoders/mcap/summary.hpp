// What a closed file says of itself at its end.
#pragma once

#include "block.hpp"
#include "channels.hpp"
#include "window.hpp"

namespace archec::mcap {

struct Summary {
  bool is_closed = false;    ///< The file ends with a footer.
  bool is_damaged = false;   ///< The footer points at a summary that cannot be read.
  bool has_channels = false; ///< With their schemas, so the chunks need not be searched for them.
  std::optional<std::uint64_t> begin;
  std::optional<std::uint64_t> message_count;
  std::vector<Block> chunks; ///< In the order of the file.
};

/// Defines the channels that it lists. A summary that is damaged is not used at all.
Summary read_summary(Window& file, Channels& channels, LogSink& sink);

} // namespace archec::mcap
