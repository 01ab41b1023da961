// A short run of the simulator, kept as the steps that its parts took, and what those sent and changed.
#pragma once

#include "lower/script.hpp"

namespace archec::embassy {

struct Recording {
  struct Happening {
    enum class Kind : std::uint8_t {
      Timer,
      LastTimer, ///< After its step, no other of the part's timers is due in that instant.
      Receives,
      Sends,
    };

    Nanoseconds time = 0;
    Kind kind = Kind::Timer;
    prog::Gate at;
    sys::MessageId message;
    prog::Expr fields;
    std::string frame; ///< On the message's first route, as "123#AABB"; empty if it has none.
  };

  /// Of one of the Program's variables: a scalar of the model's, or which state of a block is active.
  struct Change {
    Nanoseconds time = 0;
    sys::PartId part;
    std::uint32_t variable = 0;
    Value value;
  };

  const sys::Case* test = nullptr;
  std::unique_ptr<lower::Script> script;
  std::vector<Happening> happenings;
  std::vector<Change> changes;
  Nanoseconds end = 0; ///< The last instant, which may be cut short.
};

/// With no case, nothing drives the system. It adds to the Program, and throws lower::Refusal.
Recording record(prog::Program& program, const sys::Case* test, Catalogue& plugins);

} // namespace archec::embassy
