// The states of a slice: how they are laid out, and the moves between them. All threads share it, and none changes it.
#pragma once

#include "search/clusters.hpp"
#include "search/watch.hpp"
#include "slice/menus.hpp"

namespace archec::verify {

struct Space {
  struct Plan {
    MoveId id = 0;
    Move move;
    Packing::Changes changes;
    bool is_seen = false; ///< The lookouts are told of it.
    std::uint32_t cluster = 0;
    /// An input or a fault is not made while this is set, and sets it. A periodic input sets it for good.
    BitField made;

    std::vector<MoveId> early_faults; ///< Of a start.

    // Of an attempt: it is tried only while the variable has the value, and the part is not suspended.
    Address source = 0;
    Word source_is = 0;
    Address suspended = 0;
    bool is_fair = false;

    // Of a periodic input, in ticks:
    BitField left;
    std::uint64_t period = 0;
  };

  using MakeWatch = std::function<std::unique_ptr<Watch>(Bits&, Nanoseconds tick)>;

  Space(const Slice& of, const Menus& values, const Sizing& sizing, const MakeWatch& make_watch, bool reduces);

  std::size_t width() const { return bits.words(); }

  const Slice& slice;
  const Stage& stage;
  const Menus& menus;
  Bits bits;
  Packing packing;
  std::unique_ptr<Watch> watch;
  Manner manner;
  Clusters clusters;

  std::vector<Plan> starts;
  std::vector<Plan> timers; ///< These two are in the order of the packing's.
  std::vector<Plan> queues;
  std::vector<Plan> attempts;
  std::vector<Plan> inputs;
  std::vector<Plan> periodic_inputs;
  std::vector<Plan> faults;

  BitField is_late;                     ///< A `stale-after` has fired, so no input comes in this instant any more.
  BitField has_stopped;                 ///< For good.
  std::vector<BitField> of_the_instant; ///< What the passing of time clears.
  std::vector<bool> heard;              ///< For each crossing.

private:
  Plan plan_for(MoveId id) const;
  void add_attempt(MoveId id);
  void add_input(MoveId id, std::map<prog::Gate, BitField>& ports);
  void add_starts();
};

} // namespace archec::verify
