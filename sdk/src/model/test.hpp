// Test cases and faults, as written.
#pragma once

#include "model/component.hpp"

namespace archec::model {

/// `stuck p.port f = 0`, `clear`, or a failure mode's id.
struct Fault {
  Name verb;
  std::optional<Expr> target;
  std::vector<Expr> arguments;
};

struct FailureMode {
  Name id;
  std::string doc;
  std::string title;
  std::optional<Expr> of;
  std::string effect;
  std::vector<Fault> inject;
};

struct Expectation {
  enum class Mode : std::uint8_t { Now, Within, At, Eventually, Never, Always };

  Location where;
  Mode mode = Mode::Now;
  std::optional<Expr> duration;
  Expr condition;
};

/// Something that a case does to the system.
struct Stimulus {
  enum class Kind : std::uint8_t {
    Do,    ///< actions
    Every, ///< period; actions
    Ramp,  ///< variable, goal, over, [every]
    Stub,  ///< function, value
    Fire,  ///< part, source, [target]
  };

  Kind kind = Kind::Do;
  Location where;
  std::vector<Expr> operands;
  Block actions;
};

/// A `step`, or a line of a case: that is a step with fewer parts.
struct CaseStep {
  Location where;
  std::optional<Expr> at;
  std::vector<Fault> faults;
  std::vector<Stimulus> stimuli;
  std::optional<Expr> wait;
  std::vector<Expectation> expectations;
};

struct Case {
  Name id;
  std::string doc;
  std::string title;
  std::vector<Name> verifies;
  std::optional<Expr> timeout;
  std::vector<CaseStep> steps;
};

struct TestPlan {
  Name id;
  std::string doc;
  std::string title;
  std::vector<Name> verifies;
  std::vector<Case> cases;
};

} // namespace archec::model
