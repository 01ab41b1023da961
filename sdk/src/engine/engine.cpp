// Steps, timers, and parts that are suspended or restarted.
#include "engine/engine.hpp"

#include <fmt/core.h>

namespace archec::engine {
namespace {

/// Set in the order of what fires after everything else in its instant.
constexpr Word last_in_instant = Word{1} << 62U;

} // namespace

Engine::Engine(const Image& image, World& world, std::size_t own_slots)
    : image_(image), world_(world), memory_(image.memory), agenda_(image.slots.size() + own_slots) {}

template <class Step>
void Engine::guarded(const Step& step) {
  rounds_left_ = most_rounds;
  try {
    step();
  } catch (const Runaway&) {
    world_.fails({fmt::format("a step with more than {} passes of loops and calls", most_rounds), {}, part_});
    journey_ = {};
  }
}

void Engine::start() {
  for (const sys::PartId part : image_.program.system.parts.ids())
    guarded([&] { step(part, image_.parts[part.index()][image_.program.component_of(part).start]); });
}

void Engine::take(std::uint32_t slot) {
  guarded([&] {
    const Slot& due = image_.slots[slot];
    if (due.kind != Slot::Kind::Timer) return deliver(slot);
    // Most timers start again at once, which spares the agenda a change.
    memory_[due.state + Slot::Due] = never;
    step(due.part, due.expiry);
    if (memory_[due.state + Slot::Due] == never) agenda_.set(slot, never);
  });
}

void Engine::call(const Routine& routine, sys::PartId part) {
  const sys::PartId caller = std::exchange(part_, part);
  guarded([&] { run(routine); });
  part_ = caller;
}

void Engine::step(sys::PartId part, const Routine& routine) {
  if (part) world_.steps(part);
  const sys::PartId caller = std::exchange(part_, part);
  run(routine);
  part_ = caller;
}

void Engine::start_timer(std::uint32_t slot, Nanoseconds delay) {
  const Slot& timer = image_.slots[slot];
  Word* state = &memory_[timer.state];
  const bool runs = memory_[timer.suspended] == 0;
  state[Slot::Due] = later(runs ? now_ : 0, delay);
  state[Slot::Order] = next_order() | (timer.fires_last ? last_in_instant : 0);
  if (runs) agenda_.set(slot, state[Slot::Due], state[Slot::Order]);
}

void Engine::stop_timer(std::uint32_t slot) {
  if (std::exchange(memory_[image_.slots[slot].state + Slot::Due], never) != never) agenda_.set(slot, never);
}

void Engine::schedule(std::uint32_t slot) {
  const Slot& what = image_.slots[slot];
  const bool is_timer = what.kind == Slot::Kind::Timer;
  if (memory_[what.suspended] > 0 || (!is_timer && length(slot) == 0)) return agenda_.set(slot, never);
  const Word* next = &memory_[is_timer ? what.state : entry(what, 0)];
  agenda_.set(slot, next[Slot::Due], next[Slot::Order]);
}

void Engine::settle(sys::PartId part) {
  const prog::ProcedureId moves = image_.program.component_of(part).settle;
  if (moves && !is_suspended(part))
    step(part, image_.parts[part.index()][moves]);
  else
    world_.steps(part);
}

void Engine::suspend(sys::PartId outer, Word change) {
  for (const sys::PartId id : image_.program.system.parts.ids()) {
    if (!image_.program.system.lies_in(id, outer)) continue;
    const Part& part = image_.parts[id.index()];
    const bool was_suspended = is_suspended(id);
    memory_[part.suspended] += change;
    if (was_suspended == is_suspended(id)) continue;
    for (const std::uint32_t slot : part.slots) {
      Word& due = memory_[image_.slots[slot].state + Slot::Due];
      if (image_.slots[slot].kind == Slot::Kind::Timer && due != never)
        due = was_suspended ? later(now_, due) : due - now_;
      schedule(slot);
    }
    // A case may have set its variables meanwhile.
    if (was_suspended && image_.program.component_of(id).settle) settle(id);
  }
}

void Engine::restart(sys::PartId outer) {
  for (const sys::PartId id : image_.program.system.parts.ids()) {
    if (!image_.program.system.lies_in(id, outer)) continue;
    const Part& part = image_.parts[id.index()];
    std::copy(image_.memory.begin() + part.variables.front(), image_.memory.begin() + part.variables.back(),
              memory_.begin() + part.variables.front());
    for (const prog::TimerId timer : part.unit->timers.ids()) stop_timer(part.first_timer + timer.index());
    step(id, part[image_.program.component_of(id).start]);
  }
}

} // namespace archec::engine
