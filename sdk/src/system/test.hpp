// Test cases and faults. Their expressions read the system through observables, as formulas do.
#pragma once

#include "system/formula.hpp"

namespace archec::sys {

struct FaultArgument {
  Location where;
  std::string name;  ///< In `f = 0`, and in a bare `f` that is no constant; otherwise empty.
  Expr value;        ///< A constant. For a bare name, its value is unknown.
  MessageId message; ///< In `M.f = 0`. None: every message there that has the field.
};

/// A verb, which belongs to a fault plugin, or a failure mode.
struct Fault {
  Location where;
  std::string verb;
  FailureModeId mode;
  PartId part;
  PortId port;
  std::vector<FaultArgument> arguments;
};

struct FailureMode {
  std::string name; ///< Its id.
  Location where;
  std::string title;
  std::string effect;
  PartId of;
  std::vector<Fault> inject;
  std::string skipped; ///< Why it does not apply to this system, in which case it injects nothing.
};

struct Expectation {
  enum class Mode : std::uint8_t { Now, Within, At, Eventually, Never, Always };

  Location where;
  Mode mode = Mode::Now;
  Nanoseconds duration = 0;
  Formula condition; ///< Never looks ahead.
};

struct Stimulus {
  /// The comments say which members count.
  enum class Kind : std::uint8_t {
    Do,    ///< body
    Every, ///< body, period
    Ramp,  ///< target, value, duration, period
    Stub,  ///< part, function, value
    Fire,  ///< part; transitions: the spontaneous ones between the states named; or action
  };

  Kind kind = Kind::Do;
  Location where;
  Body body;
  Expr target;
  Expr value;
  Nanoseconds duration = 0;
  std::optional<Nanoseconds> period;
  PartId part;
  FunctionId function;
  std::vector<TransitionId> transitions;
  std::string action; ///< What a protocol sends, or the name of its `internal`.
};

/// Its members take effect in this order.
struct CaseStep {
  Location where;
  std::optional<Nanoseconds> at;
  std::vector<Fault> faults;
  std::vector<Stimulus> stimuli;
  std::optional<Nanoseconds> wait;
  std::vector<Expectation> expectations;
};

struct Case {
  std::string name; ///< "PLAN/CASE", or the id alone outside a plan.
  std::string plan;
  Location where;
  std::string title;
  std::vector<RequirementId> verifies; ///< With its plan's, and those that name it or its plan.
  std::optional<Nanoseconds> timeout;
  std::vector<CaseStep> steps;
  std::string skipped; ///< Why it does not apply to this system, in which case it has no steps.
};

} // namespace archec::sys
