// How a simulation settles what the model leaves open.
#pragma once

#include "engine/engine.hpp"

namespace archec::simulation {

using engine::Word;

/// The same numbers for a seed on every machine, which the standard's distributions do not promise.
class Dice {
public:
  explicit Dice(std::int64_t seed) : bits_(static_cast<std::uint64_t>(seed)) {}

  std::uint64_t bits() { return bits_(); }
  /// From 0 up to 1, and never 1.
  double fraction() { return static_cast<double>(bits_() >> 11U) * 0x1p-53; }
  /// From 0 to `most`.
  std::uint64_t up_to(std::uint64_t most) {
    if (most == 0) return 0;
    return static_cast<std::uint64_t>((static_cast<unsigned __int128>(most) + 1) * bits_() >> 64U);
  }
  /// A value of the range, and more often one of its ends or one near zero than chance alone would give.
  Word within(const Range& range);

private:
  SplitMix bits_;
};

class Choices {
public:
  /// Latencies, inputs and branches are then drawn, the first in whole ticks.
  void draw_with(Dice& dice, Nanoseconds tick) {
    dice_ = &dice;
    tick_ = tick;
  }
  /// What an `extern fn` gives from now on.
  void stub(std::uint32_t site, Word word) { stubs_[site] = word; }

  /// The next move's choices are these, and no others.
  void dictate(std::span<const Word> choices) {
    dictated_ = choices;
    is_astray_ = false;
  }
  /// Whether the move asked for just those, and each was one of the possible.
  bool end_dictation() { return std::exchange(dictated_, std::nullopt)->empty() && !is_astray_; }

  /// If set, it settles every choice that is not dictated.
  std::function<Word(const engine::Question&)> guide;

  Word choose(const engine::Question& question);

private:
  Word usual(const engine::Question& question);

  Dice* dice_ = nullptr;
  Nanoseconds tick_ = 1;
  std::map<std::uint32_t, Word> stubs_;
  std::optional<std::span<const Word>> dictated_;
  bool is_astray_ = false;
};

} // namespace archec::simulation
