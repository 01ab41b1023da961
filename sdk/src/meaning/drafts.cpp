#include "meaning/drafts.hpp"

#include <bit>

namespace archec::meaning {
namespace {

Timeline without_step(Timeline timeline, std::size_t step) {
  timeline.steps.erase(timeline.steps.begin() + static_cast<std::ptrdiff_t>(step));
  if (timeline.loop && (*timeline.loop > step || *timeline.loop == timeline.steps.size())) --*timeline.loop;
  return timeline;
}

Timeline with_step(Timeline timeline, std::size_t position, Timeline::Step step) {
  timeline.steps.insert(timeline.steps.begin() + static_cast<std::ptrdiff_t>(position), step);
  if (timeline.loop && *timeline.loop >= position) ++*timeline.loop;
  return timeline;
}

} // namespace

/// Each timeline has its own temper, since some formulas need most atoms at once and others need a long calm.
Timeline Drafts::at_random(SplitMix& random) const {
  const auto pick = [&](const auto& choices) { return choices[random() % choices.size()]; };
  const std::uint64_t calm = 1 + random() % 3;
  const std::uint64_t leaning = random() % 3;
  const auto way_of = [&](const Family& family) {
    const std::initializer_list<Atoms> drawn{pick(family.ways), pick(family.ways), pick(family.ways)};
    const auto [emptiest, fullest] = std::ranges::minmax(drawn, {}, [](Atoms way) { return std::popcount(way); });
    return leaning == 0 ? emptiest : leaning == 1 ? fullest : *drawn.begin();
  };

  Timeline timeline;
  Atoms holding = 0;
  const std::size_t most_steps = 1 + random() % pace_.most_steps();
  for (std::size_t left = 1 + random() % most_steps; left > 0; --left) {
    holding &= ~events_;
    for (const Family& family : ties_.families())
      if (timeline.steps.empty() || random() % calm == 0) holding = (holding & ~family.members) | way_of(family);
    timeline.steps.push_back({holding, random() % 2 == 0 ? pace_.lengths()[0] : pick(pace_.lengths())});
  }
  if (random() % 3 == 0) timeline.loop = random() % timeline.steps.size();
  return timeline;
}

bool Drafts::offer_edits(const Timeline& timeline, const Taker& take) const {
  if (offer_shorter(timeline, take) || offer_retimed(timeline, take)) return true;
  for (std::size_t from = 0; from < timeline.steps.size(); ++from)
    if (offer_turned(timeline, from, take)) return true;
  return offer_reordered(timeline, take) || offer_split(timeline, take) || offer_longer(timeline, take);
}

bool Drafts::offer_shorter(const Timeline& timeline, const Taker& take) const {
  if (timeline.loop && take({timeline.steps, std::nullopt})) return true;
  for (std::size_t step = 0; step < timeline.steps.size() && timeline.steps.size() > 1; ++step) {
    Timeline shorter = without_step(timeline, step);
    if (take(shorter)) return true;
    // The step before it may have to make up for its time.
    for (const Nanoseconds length : step > 0 ? pace_.lengths() : std::span<const Nanoseconds>()) {
      shorter.steps[step - 1].lasts = length;
      if (take(shorter)) return true;
    }
  }
  return false;
}

bool Drafts::offer_retimed(const Timeline& timeline, const Taker& take) const {
  for (std::size_t step = 0; step < timeline.steps.size(); ++step) {
    if (timeline.loop && take({timeline.steps, step})) return true;
    Timeline retimed = timeline;
    for (const Nanoseconds length : pace_.lengths()) {
      retimed.steps[step].lasts = length;
      if (length != timeline.steps[step].lasts && take(retimed)) return true;
    }
  }
  return false;
}

bool Drafts::offer_turned(const Timeline& timeline, std::size_t from, const Taker& take) const {
  for (const Family& family : ties_.families()) {
    for (const Atoms way : family.ways) {
      // Going from one state to another turns two atoms.
      const int turned = std::popcount((timeline.steps[from].holding & family.members) ^ way);
      if (turned == 0 || turned > 2) continue;
      Timeline edited = timeline;
      for (std::size_t step = from; step < edited.steps.size(); ++step) {
        edited.steps[step].holding = (edited.steps[step].holding & ~family.members) | way;
        if (take(edited)) return true;
        if ((family.members & events_) != 0) break;
      }
    }
  }
  return false;
}

bool Drafts::offer_reordered(const Timeline& timeline, const Taker& take) {
  for (std::size_t step = 1; step < timeline.steps.size(); ++step) {
    Timeline swapped = timeline;
    std::swap(swapped.steps[step - 1].holding, swapped.steps[step].holding);
    if (take(swapped)) return true;
  }
  return false;
}

/// Of things that happen together, one comes a step earlier.
bool Drafts::offer_split(const Timeline& timeline, const Taker& take) const {
  for (std::size_t step = 1; step < timeline.steps.size(); ++step) {
    const Atoms before = timeline.steps[step - 1].holding & ~events_;
    const Atoms news = timeline.steps[step].holding ^ before;
    for (const Family& family : ties_.families()) {
      const Atoms early = news & family.members;
      if (early == 0 || early == news) continue;
      Timeline split = with_step(timeline, step, {before ^ early, pace_.lengths()[0]});
      split.steps[step + 1].holding &= ~(early & events_);
      if (take(split)) return true;
    }
  }
  return false;
}

/// A step becomes two, and something turns in the first or in the second.
bool Drafts::offer_longer(const Timeline& timeline, const Taker& take) const {
  for (std::size_t step = 0; step < timeline.steps.size() && timeline.steps.size() < pace_.most_steps(); ++step) {
    for (const std::size_t added : {step, step + 1}) {
      const Timeline longer = with_step(timeline, added, {timeline.steps[step].holding & ~events_, pace_.lengths()[0]});
      if (take(longer) || offer_turned(longer, added, take)) return true;
    }
  }
  return false;
}

} // namespace archec::meaning
