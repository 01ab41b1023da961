// Fills a property's lanes. It watches the monitors' engine, so a plot shows what they judged.
#pragma once

#include "plots/tracks.hpp"

#include "judge/check.hpp"

namespace archec::replay {

class FormulaLanes final : public monitor::Watcher {
public:
  FormulaLanes(const sys::System& system, const judge::Exhibit& exhibit, Plot& plot);

  void watch(monitor::Engine& engine);
  monitor::Wake observe(monitor::Moment moment) override;
  void finish(Nanoseconds end) override;

private:
  void sample(std::size_t lane, Nanoseconds now);
  void age(std::size_t lane, Nanoseconds now);

  const sys::System& system_;
  const judge::Exhibit& exhibit_;
  Plot& plot_;
  std::vector<Track> tracks_;
  std::vector<Nanoseconds> since_; ///< By lane, for an age.
  std::vector<Value> captured_;
  monitor::Engine* engine_ = nullptr;
};

} // namespace archec::replay
