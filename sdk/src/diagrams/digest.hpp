// The rows of a run, cut down to those that a reader can take in.
#pragma once

#include "figures/chart.hpp"

namespace archec::diagrams {

/// What is left out goes in this order, the oldest first.
enum class Weight : std::uint8_t { Aside, Routine, News, Turn, Essential };

struct Digest {
  struct Entry {
    figures::Chart::Row row; ///< Its lifelines are numbers into the names that `chart` is given.
    Weight weight = Weight::Routine;
    std::uint64_t left_out = 0; ///< Rows just before it, and the states that they led to.
    std::map<std::size_t, std::string> states_before;
  };

  /// The last few always stay, since they lead to whatever is shown.
  void thin();
  /// Has only the lifelines that take part in what is left. Its caption is what must follow the caller's.
  figures::Chart chart(const std::vector<std::string>& names) const;

  std::vector<Entry> entries;
};

} // namespace archec::diagrams
