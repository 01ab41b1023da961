// What may happen to a system from outside when no case drives it: its open inputs, and its failure modes.
#pragma once

#include "extension/catalogue.hpp"
#include "program/rig.hpp"

namespace archec::lower {

struct Environment {
  struct Input {
    prog::Gate at;
    sys::MessageId message;
    /// Chooses each field inside its range, its `bound` and the port's assumptions, and gives the part the message.
    prog::ProcedureId procedure;
  };

  prog::Rig rig;
  std::vector<Input> inputs;
  /// What the inputs leave out, and the failure modes that cannot be injected.
  std::vector<Diagnostic> doubts;
};

/// With `plugins`, the rig's driver also has a procedure "fault ID" for each failure mode.
std::unique_ptr<Environment> environment_of(prog::Program& program, Catalogue* plugins = nullptr);

} // namespace archec::lower
