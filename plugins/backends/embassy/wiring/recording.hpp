// A short run of the simulator, kept as the steps that its parts took and the messages that they sent.
#pragma once

#include "lower/script.hpp"

namespace archec::embassy {

struct Recording {
  struct Happening {
    enum class Kind : std::uint8_t { Timer, Receives, Sends };

    Nanoseconds time = 0;
    Kind kind = Kind::Timer;
    prog::Gate at;
    sys::MessageId message;
    prog::Expr fields;
    std::string frame; ///< On the message's first route, as "123#AABB"; empty if it has none.
  };

  const sys::Case* test = nullptr;
  std::unique_ptr<lower::Script> script;
  std::vector<Happening> happenings;
  Nanoseconds end = 0; ///< The last instant, which may be cut short.
};

/// With no case, nothing drives the system. It adds to the Program, and throws lower::Refusal.
Recording record(prog::Program& program, const sys::Case* test, Catalogue& plugins);

} // namespace archec::embassy
