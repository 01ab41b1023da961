// Gives the messages of all blocks in order, and loads a block only when its turn has come.
#pragma once

#include "loader.hpp"

namespace archec::mcap {

class Merger {
public:
  Merger(std::vector<Block> blocks, Loader& loader);

  /// Until the sink is full. False once every message has been given.
  bool give_some(LogSink& sink);

  std::uint64_t messages_given() const { return messages_given_; }
  double progress() const;

private:
  void open_next(LogSink& sink);
  void give_from_first(LogSink& sink);
  void make_room();
  static void trim(Loaded& loaded, std::size_t share);
  void wait_for_rest(const Loaded& loaded);

  Loader& loader_;
  // Two heaps, each with the earliest turn on top.
  std::vector<Block> waiting_;
  std::vector<Loaded> open_;

  Loaded spare_;
  std::size_t weight_ = 0; ///< Of the open blocks.
  std::size_t block_count_;
  std::size_t blocks_opened_ = 0;
  std::uint64_t messages_given_ = 0;
};

} // namespace archec::mcap
