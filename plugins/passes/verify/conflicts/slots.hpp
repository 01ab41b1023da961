// Timetables that are still to be filled in: for some machines, a state for each tick of a period that repeats.
#pragma once

#include "memory.hpp"
#include "subject.hpp"

namespace archec::verify::conflicts {

class Slots {
public:
  Slots(const sys::System& system, Diagrams& diagrams, std::size_t period, std::set<Subject> machines)
      : system_(system), diagrams_(diagrams), period_(period), machines_(std::move(machines)) {}

  /// Those that follow a timetable.
  const std::set<Subject>& machines() const { return machines_; }
  /// Has a game count the ticks. Gives where it is at the start, and then where it is at each tick of the period.
  std::vector<Bdd> new_clock(Memory& memory) const;
  /// Where each child of `parent` is the active one: the initial one at the start, and then the one in the slot.
  std::vector<Bdd> children(sys::PartId part, sys::StateId parent, std::span<const Bdd> clock);

  /// Those that games have read so far.
  const std::vector<Digit>& of(Subject machine) { return digits_[machine]; }
  /// The machines whose slots a function reads.
  std::set<Subject> read_by(Bdd function) const;
  /// The machine's timetables with which the condition can hold.
  Bdd seen_by(Subject machine, Bdd condition);

private:
  const sys::System& system_;
  Diagrams& diagrams_;
  std::size_t period_;
  std::set<Subject> machines_;
  std::map<Subject, std::vector<Digit>> digits_;
  std::map<std::pair<sys::PartId, sys::StateId>, std::size_t> first_digits_;
  std::map<Bit, Subject> machine_of_;
  std::map<std::pair<Subject, Bdd::Edge>, Bdd> seen_;
};

} // namespace archec::verify::conflicts
