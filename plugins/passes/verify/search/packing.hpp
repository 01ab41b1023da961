// Between the engine's memory and a row. The engine always stands at time 0, so a due time is a time still to wait.
#pragma once

#include "engine/engine.hpp"
#include "search/bits.hpp"
#include "slice/slice.hpp"

namespace archec::verify {

/// What only a search can tell. It starts small, and the search starts again when it has outgrown it.
struct Sizing {
  Nanoseconds tick = 1;
  std::map<std::uint32_t, std::uint32_t> rooms; ///< How many messages a row holds of each queue.
};

/// A slot has a wait that is no whole number of ticks, or else more messages than there is room for.
struct Outgrown {
  void enlarge(Sizing& sizing, const engine::Image& image) const;

  std::uint32_t slot = 0;
  Nanoseconds odd_wait = 0;
  std::uint32_t length = 0;
};

class Packing {
public:
  struct Variable {
    Number number;
    Address at = 0;
  };
  struct Timer {
    BitField left; ///< 0 if it does not run, or else one more than its ticks.
    std::uint32_t slot = 0;
    Address state = 0;
    Address suspended = 0;
    bool fires_last = false;
    BitField is_dead; ///< Its part is frozen for good.
  };
  struct Queue {
    struct Field {
      std::uint32_t word = 0;
      std::uint64_t low = 0;
    };
    struct Destination {
      const engine::Crossing* crossing = nullptr;
      std::vector<Field> fields; ///< Those that matter.
    };
    struct Entry {
      BitField wait;
      BitField destination;
      BitField published;
      std::vector<BitField> fields;
    };

    std::uint32_t slot = 0;
    Address suspended = 0;
    BitField length;
    std::vector<Destination> destinations;
    std::vector<Entry> entries;
    BitField is_dead; ///< The same. Then it matters at most how many messages wait.
    bool room_matters = false;
  };
  /// What a move may leave changed.
  struct Changes {
    std::vector<Variable> variables;
    std::vector<const Timer*> timers;
    std::vector<const Queue*> queues;
    std::vector<Address> scraps; ///< Variables that no row holds.
    std::vector<std::uint32_t> scrap_queues;
  };

  Packing(const Slice& slice, const Sizing& sizing, Bits& bits);

  Nanoseconds tick() const { return tick_; }
  std::span<const Timer> timers() const { return timers_; }
  std::span<const Queue> queues() const { return queues_; }
  /// What the environment itself keeps: the counters of its inputs.
  std::span<const BitField> of_environment() const { return of_environment_; }
  /// Whether what is put into the queue now will never be taken.
  bool is_dead_letter(std::uint32_t slot, const engine::Engine& engine) const {
    return freezes_last_ && *engine.at(image_.slots[slot].suspended) > 0;
  }
  Changes changes_in(const Footprint& footprint) const;
  /// As the start leaves nothing of an earlier state.
  Changes everything() const;

  void unpack(ConstRow row, engine::Engine& engine) const;
  /// Writes the changes into `to`, and puts the engine back into the state `from`. Gives whether a timer was started.
  /// Throws Outgrown.
  bool repack(const Changes& changes, engine::Engine& engine, ConstRow from, Row to) const {
    Word* const memory = engine.memory();
    for (const Variable& variable : changes.variables) {
      variable.number.set(to, memory[variable.at]);
      memory[variable.at] = variable.number.get(from);
    }
    for (const Address at : changes.scraps) memory[at] = image_.memory[at];
    const bool has_slots = !changes.timers.empty() || !changes.queues.empty() || !changes.scrap_queues.empty();
    return has_slots && repack_slots(changes, engine, from, to);
  }

  /// In ticks, of all that no suspension stops; `never` if there is nothing. `memory` has the row unpacked.
  Word next_due(ConstRow row, const Word* memory) const;
  void pass_ticks(Row row, const Word* memory, Word ticks) const;
  bool has_pending(ConstRow row) const;

private:
  void add_variables(const Slice& slice, const engine::Instance& instance, const std::string& owner, Bits& bits);
  void add_queue(const Slice& slice, std::uint32_t slot, std::uint32_t room, Bits& bits);
  BitField deadness_of(const engine::Slot& slot) const;
  bool repack_slots(const Changes& changes, engine::Engine& engine, ConstRow from, Row to) const;
  std::uint64_t ticks_in(Nanoseconds wait, std::uint32_t slot) const;
  void unpack(const Timer& timer, ConstRow row, Word* memory) const;
  void unpack(const Queue& queue, ConstRow row, engine::Engine& engine) const;
  void pack(const Queue& queue, engine::Engine& engine, Row row) const;

  const engine::Image& image_;
  Nanoseconds tick_;
  bool freezes_last_;
  std::vector<Variable> variables_; ///< In the order of their addresses.
  std::vector<BitField> of_environment_;
  std::vector<Timer> timers_;
  std::vector<Queue> queues_;
};

} // namespace archec::verify
