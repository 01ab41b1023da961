// What may happen to a system from outside when no case drives it: its open inputs, and its failure modes.
#pragma once

#include "lower/failure_modes.hpp"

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
  std::vector<Mode> modes;
  std::vector<prog::Gate> open_ports;
  /// What the inputs leave out.
  std::vector<Diagnostic> doubts;
};

/// With `plugins`, the rig's driver also has a procedure "fault ID" for each failure mode; with `all_faults`,
/// for each link that may be dropped and each part that may be frozen too.
std::unique_ptr<Environment> environment_of(prog::Program& program, Catalogue* plugins = nullptr,
                                            bool all_faults = false);

} // namespace archec::lower
