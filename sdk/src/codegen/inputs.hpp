// The inputs whose silence defensive code watches.
#pragma once

#include "codegen/ways.hpp"

namespace archec::codegen {

/// A port with `stale-after`, or else each periodic message at one.
struct WatchedInput {
  prog::Gate at;
  sys::MessageId message; ///< None for all of the port's.
  Nanoseconds limit = 0;
  std::string name; ///< "brakes.beat"
};

std::vector<WatchedInput> watched_inputs(const sys::System& system, std::span<const Way> ways);
/// Which of them hears the message when it comes that way, if any does.
std::optional<std::size_t> silence_for(std::span<const WatchedInput> inputs, const Way& way, sys::MessageId message);

} // namespace archec::codegen
