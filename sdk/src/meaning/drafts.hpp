// Timelines for the search to try.
#pragma once

#include "meaning/ties.hpp"

#include "base/split_mix.hpp"

#include <functional>

namespace archec::meaning {

class Drafts {
public:
  Drafts(const Ties& ties, const Pace& pace, Atoms events) : ties_(ties), pace_(pace), events_(events) {}

  Timeline at_random(SplitMix& random) const;

  using Taker = std::function<bool(Timeline)>;
  /// Offers those that are one edit away, shorter ones first, until one is taken. False if none is.
  bool offer_edits(const Timeline& timeline, const Taker& take) const;

private:
  bool offer_shorter(const Timeline& timeline, const Taker& take) const;
  bool offer_retimed(const Timeline& timeline, const Taker& take) const;
  static bool offer_reordered(const Timeline& timeline, const Taker& take);
  bool offer_split(const Timeline& timeline, const Taker& take) const;
  bool offer_longer(const Timeline& timeline, const Taker& take) const;
  /// With a family in another way, from the step `from` up to each later one.
  bool offer_turned(const Timeline& timeline, std::size_t from, const Taker& take) const;

  const Ties& ties_;
  const Pace& pace_;
  Atoms events_;
};

} // namespace archec::meaning
