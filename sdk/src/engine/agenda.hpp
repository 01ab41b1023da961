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
    keys_[slot] = {due, order};
    if (has_tournament_) play(slot);
  }

  std::uint32_t first() const {
    if (has_tournament_) return winners_[1];
    const Key* best = keys_.data();
    for (const Key* key = best + 1; key != keys_.data() + keys_.size(); ++key)
      if (key->comes_before(*best)) best = key;
    return static_cast<std::uint32_t>(best - keys_.data());
  }
  Nanoseconds due(std::uint32_t slot) const { return keys_[slot].due; }

private:
  struct Key {
    Nanoseconds due = never;
    Word order = 0;

    bool comes_before(const Key& other) const { return due <= other.due && (due < other.due || order < other.order); }
  };

  void play(std::uint32_t slot);

  bool has_tournament_;
  std::vector<Key> keys_;
  std::vector<std::uint32_t> winners_; ///< Of each match; the second half are the slots themselves.
};

} // namespace archec::engine
