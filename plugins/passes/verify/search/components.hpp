// Strongly connected components: where a run can stay for ever.
#pragma once

#include "search/graph.hpp"

namespace archec::verify {

/// Which edges count. One that leads nowhere never does.
using EdgeFilter = std::function<bool(StateId from, const Edge& edge)>;

/// Boost.Graph's would need an adapter, and several times the memory.
class Components {
public:
  Components(const Graph& graph, const EdgeFilter& counts);

  /// Each comes after all those that it leads to.
  std::size_t size() const { return ends_.size(); }
  std::span<const StateId> operator[](std::size_t number) const {
    const std::uint32_t first = number > 0 ? ends_[number - 1] : 0;
    return std::span(members_).subspan(first, ends_[number] - first);
  }
  std::uint32_t of(StateId id) const { return numbers_[id]; }

private:
  std::vector<std::uint32_t> numbers_;
  std::vector<StateId> members_;
  std::vector<std::uint32_t> ends_;
};

} // namespace archec::verify
