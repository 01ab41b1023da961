#pragma once

#include "engine/image.hpp"

namespace archec::engine {

/// Which of a fixed number of slots is due first. A few are simply searched. More play a tournament, in which a change
/// is played up a tree and moves nothing.
class Agenda {
public:
  explicit Agenda(std::size_t slots);

  /// Of those with one due time, the lowest `order` comes first.
  void set(std::uint32_t slot, Nanoseconds due, Word order = 0) {
    keys_[slot] = Key{static_cast<std::uint64_t>(due)} << 64U | static_cast<std::uint64_t>(order);
    if (has_tournament_) play(slot);
  }

  std::uint32_t first() const {
    if (has_tournament_) return winners_[1];
    return static_cast<std::uint32_t>(std::min_element(keys_.begin(), keys_.end()) - keys_.begin());
  }
  Nanoseconds due(std::uint32_t slot) const { return static_cast<Nanoseconds>(keys_[slot] >> 64U); }

private:
  using Key = unsigned __int128;

  void play(std::uint32_t slot);

  bool has_tournament_;
  std::vector<Key> keys_;
  std::vector<std::uint32_t> winners_; ///< Of each match; the second half are the slots themselves.
};

} // namespace archec::engine
