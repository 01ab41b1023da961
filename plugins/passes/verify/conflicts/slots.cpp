#include "slots.hpp"

namespace archec::verify::conflicts {

std::vector<Bdd> Slots::new_clock(Memory& memory) const {
  const Digit clock = memory.new_digit(period_ + 1, 0);
  std::vector<Bdd> becomes(period_ + 1);
  for (std::size_t tick = 0; tick <= period_; ++tick) becomes[tick % period_ + 1] |= clock.is[tick];
  memory.set(clock, becomes);
  return clock.is;
}

std::vector<Bdd> Slots::children(sys::PartId part, sys::StateId parent, std::span<const Bdd> clock) {
  const sys::State& state = system_.component_of(part).machine.states[parent];
  const Subject machine = Subject::of(system_, part, state.initial);
  std::vector<Digit>& digits = digits_[machine];
  const std::size_t first = first_digits_.try_emplace({part, parent}, digits.size()).first->second;
  while (digits.size() < first + period_)
    for (const Bit bit : digits.emplace_back(diagrams_, Owner::Timetable, state.children.size()).bits)
      machine_of_[bit] = machine;

  std::vector<Bdd> active(state.children.size());
  for (std::size_t child = 0; child < active.size(); ++child) {
    if (state.children[child] == state.initial) active[child] = clock[0];
    for (std::size_t tick = 0; tick < period_; ++tick)
      active[child] |= clock[tick + 1] & digits[first + tick].is[child];
  }
  return active;
}

Bdd Slots::seen_by(Subject machine, Bdd condition) {
  if (const auto found = seen_.find({machine, condition.edge()}); found != seen_.end()) return found->second;
  std::set<Bit> own;
  for (const Digit& slot : of(machine)) own.insert(slot.bits.begin(), slot.bits.end());
  return seen_[{machine, condition.edge()}] = diagrams_.project(condition, own);
}

std::set<Subject> Slots::read_by(Bdd function) const {
  std::set<Subject> read;
  for (const Bit bit : diagrams_.support(function)) read.insert(machine_of_.at(bit));
  return read;
}

} // namespace archec::verify::conflicts
