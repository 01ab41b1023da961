// What one binary is given and sends in a run of the simulator, for its test on the real executor.
#pragma once

#include "wiring/recording.hpp"

#include "codegen/binary_plan.hpp"
#include "extension/catalogue.hpp"

namespace archec::embassy {

/// It ends before the first instant in which the binary might rightly differ: the simulator takes one order of the
/// steps in an instant and one latency, and the model allows others.
struct Excerpt {
  struct Input {
    Nanoseconds time = 0;
    const codegen::BinaryPlan::Inlet* inlet = nullptr;
    sys::MessageId message;
    prog::Expr fields;
    std::string frame;           ///< On the message's first route, as "123#AABB"; empty if it has none.
    bool follows_timers = false; ///< Of its instant.
  };
  struct Output {
    Nanoseconds time = 0;
    prog::Gate from;
    sys::MessageId message;
    prog::Expr fields;
    std::string frame;
  };

  const sys::Case* test = nullptr; ///< Null for a run in which nothing drives the system.
  std::vector<Input> inputs;
  std::vector<Output> outputs; ///< Those that leave the binary.
  /// What each thread's drivers see, each dated by the first period after the start at which they see it.
  std::vector<Recording::Change> changes;
  Nanoseconds end = 0; ///< The first instant that is not in it.
};

/// For each plan, that of the case which shows most of its binary.
std::vector<Excerpt> excerpts_for(std::span<const codegen::BinaryPlan* const> plans,
                                  const codegen::Deployment& deployment, bool is_defensive, Catalogue& plugins);

} // namespace archec::embassy
