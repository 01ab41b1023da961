// Partial-order reduction. Within an instant, a part can affect another only over a link that takes no time, or by how
// full a link is. Parts that cannot do either lie in different clusters, and their steps may be taken in any order to
// the same end, so one order will do.
#pragma once

#include "search/packing.hpp"

namespace archec::verify {

struct Clusters {
  struct Cluster {
    /// Its steps cannot keep time from passing, so while one of them is due the other clusters may be put off.
    bool ends_its_instants = true;
    /// It has no timer, no input and no link with another, so it can always go first.
    bool is_on_its_own = true;
  };

  Clusters() = default;
  Clusters(const Slice& slice, const Packing& packing);

  std::vector<Cluster> all;           ///< Empty if there is nothing to reduce.
  std::vector<std::uint32_t> of_part; ///< Positions among those.
};

} // namespace archec::verify
