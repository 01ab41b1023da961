// What one search has come to.
#pragma once

#include "search/limits.hpp"
#include "search/watch.hpp"

namespace archec::verify {

struct Report {
  bool is_broken = false;
  std::optional<Path> path; ///< Of what is broken, if one run shows it.
  std::uint64_t steps = 0;  ///< Of a path that ends where it breaks, if a search by levels found it within its limits.
  std::string finding;
  std::optional<Limit> limit; ///< That ended it early.
  Signs signs = 0;
  std::uint64_t states = 0;
  std::uint64_t transitions = 0;
  std::uint64_t depth = 0; ///< No run of up to so many steps breaks it; 0 where that takes the whole graph.
  bool has_reduced = false;
  bool is_by_bits = false;
  /// At a limit: what takes the most values, with how many.
  std::vector<std::pair<std::string, std::size_t>> widest;
};

} // namespace archec::verify
