// A state of a property's automaton: all that it remembers of a run. Times count from now.
#pragma once

#include "engine/words.hpp"
#include "monitor/debt.hpp"
#include "watch/gates.hpp"

namespace archec::verify {

struct Recollection {
  /// Equal for equal ones.
  std::vector<Word> key() const;

  Cells cells;
  Nanoseconds due = never;     ///< When a gate's output may change by itself.
  Nanoseconds lull_at = never; ///< If no step comes until then, there is a look, dated back to `observed_at`.
  Nanoseconds observed_at = 0;

  /// If a claim is being followed, on the guess that it will fail: how strongly each of its terms is owed. All must
  /// fail.
  std::vector<monitor::Debt::Strength> failing;
  std::vector<Value> captured;
  /// No claim is being followed, but an earlier one is still open that fails if a new one does.
  bool is_covered = false;
  bool was_triggered = false; ///< Kept only between the turns of a step.

  /// For CTL: of each piece that does not look ahead, the least and the greatest truth in the turns of the last step.
  std::vector<std::pair<Truth, Truth>> shown;
};

inline std::vector<Word> Recollection::key() const {
  std::vector<Word> key{due, lull_at, observed_at, (is_covered ? 1 : 0) | (was_triggered ? 2 : 0)};
  for (const Cell& cell : cells)
    key.insert(key.end(), {static_cast<Word>(cell.value) | static_cast<Word>(cell.held) << 2 | (cell.started ? 16 : 0) |
                               (cell.lasts ? 32 : 0),
                           cell.surely, cell.possibly});
  key.insert(key.end(), failing.begin(), failing.end());
  for (const Value& value : captured)
    key.insert(key.end(), {static_cast<Word>(value.kind()), value.known() ? engine::word_of(value) : 0});
  for (const auto& [least, greatest] : shown)
    key.push_back(static_cast<Word>(least) | static_cast<Word>(greatest) << 2);
  return key;
}

} // namespace archec::verify
