// All that a test case does to the system, as a rig. When to do it, and what to expect, is left to whoever runs the
// case.
#pragma once

#include "extension/catalogue.hpp"
#include "program/rig.hpp"

namespace archec::lower {

struct Script {
  prog::Rig rig;
  std::unordered_map<const sys::Fault*, prog::ProcedureId> faults;
  /// All but `fire`. That of a `stub` gives its value.
  std::unordered_map<const sys::Stimulus*, prog::ProcedureId> stimuli;
  /// For the calls of functions in its expectations; each gives the result.
  std::unordered_map<const sys::Expr*, prog::ProcedureId> calls;
};

/// The Program gets the types and the shared functions that it needs. Throws Refusal, or Unusable for a broken plugin.
std::unique_ptr<Script> script_of(prog::Program& program, const sys::Case& test, Catalogue& plugins);

} // namespace archec::lower
