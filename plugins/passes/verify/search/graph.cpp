#include "search/graph.hpp"

#include "search/limits.hpp"

namespace archec::verify {

std::size_t Graph::bytes(std::size_t more) const {
  constexpr std::size_t to_examine = 24;
  const std::size_t for_each = sizeof(StateId) + (edges_.size() > 0 ? sizeof(Extent) + to_examine : 0);
  return states.bytes(more) + (size() + more) * for_each + edges_.bytes();
}

void Graph::add_edge(StateId from, StateId to, MoveId move, Marks marks) {
  std::uint16_t& position = recent_[hash_of(&marks, 1) >> 58U];
  if (position >= marks_.size() || marks_[position] != marks) [[unlikely]] {
    if (marks_.size() == most_moves) throw Halt{Limit::Memory};
    const auto [known, is_new] = positions_.try_emplace(marks, marks_.size());
    if (is_new) marks_.push_back(marks);
    position = known->second;
  }
  if (move >= most_moves) throw Halt{Limit::Memory};
  if (from >= extents_.size()) extents_.append(from + 1 - extents_.size());
  Extent& extent = extents_[from];
  if (extent.count++ == 0) extent.first = edges_.size() & ((std::uint64_t{1} << 38U) - 1);
  edges_.push_back({to, static_cast<std::uint16_t>(move), position});
}

} // namespace archec::verify
