// A requirement as the game sees it, and which requirements have to do with each other.
#pragma once

#include "board.hpp"
#include "subject.hpp"

namespace archec::verify::conflicts {

struct Requirement {
  const sys::Check* check = nullptr;
  std::vector<const sys::Property*> properties; ///< Those that could be read.
  std::set<Subject> subjects;
  std::set<Subject> claimed; ///< Those that the implementation is first of all to meet it with.
  std::set<SourceId> sources;
  std::vector<Nanoseconds> durations;

  /// Throws Beyond if the game cannot read the property.
  void add(const sys::Property& property, Board& board);
};

/// They point into one vector, and are sorted unless a comment says otherwise.
using Requirements = std::vector<const Requirement*>;

/// Split where they share nothing that the implementation chooses. Sharing inputs joins none: if it can answer every
/// input for each group, it can do so for all at once. Nor does sharing what is `settled`.
std::vector<Requirements> groups_in(const Requirements& requirements, const std::set<Subject>& settled = {});

/// Not sorted, but with those that share subjects close together, which keeps the diagrams small.
Requirements in_close_order(Requirements requirements);

/// For each thing that the implementation chooses, those that speak of it.
std::set<Requirements> neighbourhoods_in(const Requirements& requirements);

} // namespace archec::verify::conflicts
