// What the options ask of the searches.
#pragma once

#include "extension/options.hpp"

#include <archec/time.hpp>

namespace archec::verify {

struct Settings {
  /// Throws Unusable for a value that cannot be used.
  Settings(const Options& options, unsigned threads);

  std::optional<Nanoseconds> tick;
  Nanoseconds timeout;
  std::size_t bytes;
  std::size_t most_faults; ///< That are tried together.
  bool uses_bits;
  bool reduces;
  unsigned jobs;
};

} // namespace archec::verify
