// A timeline, ready to be drawn in text or as a figure.
#pragma once

#include "figures/plot.hpp"
#include "meaning/brackets.hpp"

namespace archec::meaning {

struct Picture {
  std::size_t atoms = 0;
  Atoms events = 0;
  std::vector<Run::Step> steps; ///< The last is the first of what goes on for ever.
  std::optional<std::size_t> loop;
  std::vector<Bracket> brackets;
  bool fails = false;
  std::optional<Nanoseconds> broken_at;
  bool shows_times = false;
};

/// A heading, a row for each atom, the brackets, and the axis.
std::vector<std::string> lines_of(const Picture& picture);

figures::Plot plot_of(const Picture& picture, std::span<const Atom> atoms);

} // namespace archec::meaning
