#pragma once

#include "engine/image.hpp"

#include <bit>

namespace archec::engine {

/// Which of a fixed number of slots is due first. It is a tournament, so a change is played up a tree and moves
/// nothing.
class Agenda {
public:
  explicit Agenda(std::size_t slots)
      : leaves_(std::bit_ceil(std::max<std::size_t>(slots, 2))), keys_(leaves_, key_of(never, 0)),
        winners_(2 * leaves_) {
    for (std::size_t node = 2 * leaves_ - 1; node > 0; --node)
      winners_[node] = node >= leaves_ ? static_cast<std::uint32_t>(node - leaves_) : winners_[2 * node];
  }

  /// Of those with one due time, the lowest `order` comes first.
  void set(std::uint32_t slot, Nanoseconds due, Word order = 0) {
    Key best = keys_[slot] = key_of(due, order);
    for (std::size_t node = leaves_ + slot; node > 1; node /= 2) {
      const std::uint32_t rival = winners_[node ^ 1U];
      const Key key = keys_[rival];
      slot = key < best ? rival : slot;
      best = std::min(key, best);
      winners_[node / 2] = slot;
    }
  }

  std::uint32_t first() const { return winners_[1]; }
  Nanoseconds due(std::uint32_t slot) const { return static_cast<Nanoseconds>(keys_[slot] >> 64U); }

private:
  using Key = unsigned __int128;
  static Key key_of(Nanoseconds due, Word order) {
    return Key{static_cast<std::uint64_t>(due)} << 64U | static_cast<std::uint64_t>(order);
  }

  std::size_t leaves_;
  std::vector<Key> keys_;
  std::vector<std::uint32_t> winners_;
};

} // namespace archec::engine
