// Hands blocks from a reading thread to the judging one.
#pragma once

#include "log/merger.hpp"

#include <condition_variable>
#include <thread>

namespace archec::log {

class Relay {
public:
  /// With no thread of its own, each block is read when it is asked for. The blocks are the same either way.
  Relay(Merger& merger, bool own_thread);

  /// Good until the next call, and there is none after the last block. Throws what reading threw.
  const Block& next();

private:
  void read_ahead(const std::stop_token& stop);

  Merger& merger_;
  std::array<Block, 6> blocks_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::uint64_t filled_ = 0;
  std::uint64_t given_ = 0; ///< All but the last of these are free again.
  std::exception_ptr error_;
  std::jthread thread_; ///< Last, so that it has ended before the rest goes.
};

} // namespace archec::log
