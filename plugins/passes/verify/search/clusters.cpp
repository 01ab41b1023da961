#include "search/clusters.hpp"

#include <boost/pending/disjoint_sets.hpp>

namespace archec::verify {
namespace {

/// In no order of the steps can it be full: it has at most its room as the instant starts, and as many are added.
bool is_loose(const engine::Image& image, const Packing& packing, std::uint32_t slot) {
  if (slot == none) return false;
  const auto queue = std::ranges::find(packing.queues(), slot, &Packing::Queue::slot);
  return image.slots[slot].latency.low.as_integer() > 0 && 2 * queue->entries.size() < image.slots[slot].capacity;
}

template <class Visit>
void for_each_link(const Slice& slice, const Visit& visit) {
  const engine::Image& image = slice.stage().image;
  for (const engine::Crossing& from : image.crossings)
    for (const engine::Crossing::Hop& hop : from.hops)
      if (hop.slot == none || slice.keeps_slot(hop.slot))
        visit(from.at.part.index(), image.crossings[hop.to].at.part.index(), hop.slot);
}

} // namespace

Clusters::Clusters(const Slice& slice, const Packing& packing) {
  const Stage& stage = slice.stage();
  const auto is_fault = [&](MoveId id) { return stage.moves[id].kind == Move::Kind::Fault; };
  if (std::ranges::any_of(slice.moves(), is_fault)) return;

  boost::disjoint_sets_with_storage<> joined(stage.system.parts.size());
  for_each_link(slice, [&](std::size_t from, std::size_t to, std::uint32_t slot) {
    if (!is_loose(stage.image, packing, slot)) joined.union_set(from, to);
  });
  for (const sys::PartId part : stage.system.parts.ids())
    of_part.push_back(static_cast<std::uint32_t>(joined.find_set(std::size_t{part.index()})));
  std::set<std::uint32_t> moving;
  for (const MoveId id : slice.moves())
    if (stage.moves[id].part) moving.insert(of_part[stage.moves[id].part.index()]);
  if (moving.size() < 2) return;

  all.resize(of_part.size());
  for_each_link(slice, [&](std::size_t from, std::size_t to, std::uint32_t slot) {
    if (slot != none && stage.image.slots[slot].latency.high.as_integer() > 0)
      all[of_part[from]].is_on_its_own = all[of_part[to]].is_on_its_own = false;
  });
  const std::vector<bool> on_cycle = slots_on_instant_cycles(slice.flows());
  for (const MoveId id : slice.moves()) {
    const Move& move = stage.moves[id];
    if (!move.part) continue;
    Cluster& cluster = all[of_part[move.part.index()]];
    const bool takes = move.kind == Move::Kind::Take;
    if (takes && on_cycle[id] && stage.image.slots[id].kind <= engine::Slot::Kind::Link)
      cluster.ends_its_instants = false;
    if (move.kind == Move::Kind::Input || (takes && stage.image.slots[id].kind == engine::Slot::Kind::Timer))
      cluster.is_on_its_own = false;
  }
}

} // namespace archec::verify
