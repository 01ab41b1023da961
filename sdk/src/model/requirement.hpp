// Requirements and what surrounds them, as written.
#pragma once

#include "model/expr.hpp"

namespace archec::model {

struct Requirement {
  Name id;
  std::string doc;
  std::string title;
  std::optional<Name> text; ///< Its place is that of its first character. Elaboration tries it as an EARS sentence.
  std::vector<Expr> properties;
  std::vector<Expr> metrics;
  std::vector<Sentence> sentences; ///< Written after `property`.
  std::vector<Expr> conditions;    ///< Of the `while` blocks around it.
  std::vector<Expr> satisfied_by;
  std::vector<Name> verified_by; ///< `PLAN`, `CASE` or `PLAN/CASE`
  std::vector<Name> derived_from;
  std::vector<Requirement> children;
};

/// `trace satisfies ELEMENT -> ID`
struct Satisfaction {
  Expr element;
  Name requirement;
};

/// `trace verifies TEST -> ID`
struct Verification {
  Name test;
  Name requirement;
};

struct Chain {
  Name id;
  std::string doc;
  std::string title;
  Expr from;
  Expr to;
  Expr budget;
  std::vector<Expr> conditions;
};

struct Define {
  Name name;
  std::string doc;
  Expr value;
};

/// `monitor period, counter while ignition`
struct MonitorCondition {
  std::vector<Name> checks;
  Expr condition;
};

/// `bound ADC.pack in { 0, 3000 }`. Each of `values` is a Range or one value.
struct Bound {
  Expr field;
  std::vector<Expr> values;
};

} // namespace archec::model
