// The ways in which a system may fail, each as a procedure of a rig's driver.
#pragma once

#include "extension/catalogue.hpp"
#include "program/rig.hpp"
#include "program/statements.hpp"

namespace archec::lower {

struct Mode {
  std::string id; ///< "FM-BEAT", or for one that is not declared what it does: "freeze brakes".
  Location where;
  sys::FailureModeId declared;
  prog::ProcedureId injection; ///< None if it injects nothing, or is refused.
  std::optional<Diagnostic> refusal;
  bool cuts_link = false; ///< No case can say so: both ends of its link have other links too.
};

/// Those of the model that apply to the system. With `all_faults`, then each link dropped and each part frozen, unless
/// a declared one does just that.
std::vector<Mode> add_failure_modes(prog::Program& program, prog::Rig& rig, prog::UnitBuilder& driver,
                                    Catalogue& plugins, bool all_faults);

} // namespace archec::lower
