// A run of an outline's atoms. Every one is endless, since only such a run can show what `eventually` means.
#pragma once

#include "meaning/outline.hpp"

namespace archec::meaning {

/// A bit for each atom.
using Atoms = std::uint32_t;
inline constexpr std::size_t most_atoms = 16;

constexpr Atoms only(std::size_t atom) { return Atoms{1} << atom; }

struct Timeline {
  struct Step {
    Atoms holding = 0;
    Nanoseconds lasts = 0; ///< Until the next step. It is not 0 in the last.
  };

  std::vector<Step> steps;
  /// The step that comes again after the last. With none, the conditions stay as they are and nothing more happens.
  std::optional<std::size_t> loop;
};

/// A timeline written out until its past has nothing new to tell.
struct Run {
  struct Step {
    Atoms holding = 0;
    Nanoseconds time = 0;
  };

  std::vector<Step> steps;
  std::size_t last_round = 0; ///< The steps from this one on repeat for ever.
  Nanoseconds end = 0;        ///< When they first do.
};

/// What an outline's formulas need of a timeline's length and times.
class Pace {
public:
  explicit Pace(const Outline& outline);

  /// Whether its durations leave room to count in nanoseconds.
  bool fits() const;
  bool has_durations() const { return all_durations_ > 0; }
  /// How long a step may last, the most natural first: clearly inside a duration, clearly past it, exactly it, ….
  std::span<const Nanoseconds> lengths() const { return lengths_; }
  /// Enough for each atom to come and go, and for each `next` and `previous`.
  std::size_t most_steps() const { return most_steps_; }

  /// False if the loop is so much shorter than the durations that it would take too many rounds.
  bool write_out(const Timeline& timeline, Run& run) const;

private:
  void choose_lengths(const std::set<Nanoseconds>& durations);

  Atoms events_ = 0;
  Nanoseconds all_durations_ = 0;
  std::vector<Nanoseconds> lengths_;
  std::size_t rounds_ = 0; ///< For the past operators to settle, durations aside.
  std::size_t most_steps_ = 0;
};

Atoms events_of(const Outline& outline);

/// The duration that this node itself measures, if any.
std::optional<Nanoseconds> duration_of(const sys::Formula& node);

/// Gives the outline's observables the values that they have at a step.
void show(const Run::Step& step, Atoms events, std::span<Value> observed);

} // namespace archec::meaning
