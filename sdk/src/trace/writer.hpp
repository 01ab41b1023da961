// A run, written down so that `replay` can judge it and `simulate --follow` can repeat it.
#pragma once

#include "base/source.hpp"
#include "extension/options.hpp"
#include "system/passage.hpp"
#include "system/system.hpp"

#include <archec/diagnostic.hpp>

namespace archec::trace {

/// The ids of the results that only a run that went wrong has. In a trace, the second starts the `cause` of a drop, and
/// the third an `error`.
inline constexpr const char* runtime_error = "runtime-error";
inline constexpr const char* queue_overflow = "queue-overflow";
inline constexpr const char* livelock = "livelock";

/// Follows the message of each pass in a run that a run-time error or a livelock ended.
inline std::string ended_early(Nanoseconds at) { return "; but the run ended early, at " + format_duration(at); }

/// What a trace says first.
struct Heading {
  std::string test_case; ///< The id of the case that ran; empty for a free run.
  std::optional<std::int64_t> seed;
  std::string breaks;          ///< Of a counterexample: the id of its check.
  bool has_all_faults = false; ///< Its moves may drop any link, and freeze any part.
};

/// All that is told between two calls of `observe` belongs to one observation.
class Writer {
public:
  virtual ~Writer() = default;

  /// What the run did next, and the numbers that it chose on the way. It comes before what the move shows.
  virtual void move(Nanoseconds time, std::string_view name, std::span<const std::int64_t> choices) = 0;

  virtual void sends(Nanoseconds time, const sys::Passage& passage) = 0;
  virtual void publishes(Nanoseconds time, const sys::Passage& passage) = 0;
  virtual void receives(Nanoseconds time, const sys::Passage& passage, bool passes_on) = 0;
  virtual void drops(Nanoseconds time, const sys::Passage& passage, std::string_view cause) = 0;
  /// The innermost active states, one for each active region.
  virtual void states(Nanoseconds time, sys::PartId part, std::span<const sys::StateId> active) = 0;
  virtual void variable(Nanoseconds time, sys::PartId part, sys::VariableId variable, const Value& value) = 0;
  /// `part` is none for a case's own.
  virtual void prints(Nanoseconds time, sys::PartId part, std::string_view text) = 0;
  virtual void fails(Nanoseconds time, sys::PartId part, std::string_view run_time_error) = 0;
  virtual void observe(Nanoseconds time) = 0;
  /// All that follows repeats for ever.
  virtual void loops(Nanoseconds /*time*/) {}

  /// Puts the file in its place, and warns of what its format could not hold. Throws Unusable.
  virtual std::vector<Diagnostic> finish(Nanoseconds end, bool mid_instant) = 0;
};

/// Throws Unusable if the file's ending is of no format, or it would replace one of `inputs`.
void check_destination(const Setting& file, const Sources& inputs);

/// JSON lines, or for a file that ends in `.log` a candump log. The file appears whole at `finish`, or not at all.
/// Several may be in use at once, on different threads. Throws Unusable.
std::unique_ptr<Writer> open(const sys::System& system, const Setting& file, const Heading& heading);

} // namespace archec::trace
