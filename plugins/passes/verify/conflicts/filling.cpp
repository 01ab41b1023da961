#include "filling.hpp"

namespace archec::verify::conflicts {

Filling::Filling(Diagrams& diagrams, Slots& slots) : diagrams_(diagrams), slots_(slots) {
  for (const Subject& machine : slots.machines()) left_[machine] = Bdd(true);
}

void Filling::demand(Bdd condition, const std::set<Subject>& machines) {
  if (machines.size() == 1) left_.at(*machines.begin()) &= condition;
  if (machines.size() > 1) links_.push_back({condition, {machines.begin(), machines.end()}});
}

std::set<Subject> Filling::hopeless() const {
  std::set<Subject> machines;
  for (const auto& [machine, timetables] : left_)
    if (timetables.never()) machines.insert(machine);
  return machines;
}

bool Filling::fill() { return prune() && fill(left_); }

bool Filling::prune() {
  for (Left before; before != left_;) {
    before = left_;
    for (const Link& link : links_) {
      Bdd possible = link.condition;
      for (const Subject& machine : link.machines) possible &= left_.at(machine);
      if (possible.never()) return false;
      for (const Subject& machine : link.machines) left_.at(machine) = slots_.seen_by(machine, possible);
    }
  }
  return true;
}

bool Filling::fill(Left left) {
  if (left.empty()) return true;
  auto [machine, untried] = *left.begin();
  left.erase(left.begin());
  while (!untried.never() && tries_left_-- > 0) {
    diagrams_.allowance().spend(std::ssize(links_) + std::ssize(left));
    untried &= ~choose(machine, untried);
    if (Left narrowed = left; narrow(machine, narrowed) && fill(std::move(narrowed))) return true;
  }
  for (const Digit& slot : slots_.of(machine))
    for (const Bit bit : slot.bits) filled_.erase(bit);
  return false;
}

Bdd Filling::choose(Subject machine, Bdd timetables) {
  for (const Digit& slot : slots_.of(machine)) {
    std::size_t state = 0;
    while (!slot.is[state].meets(timetables)) ++state;
    timetables &= slot.is[state];
    for (std::size_t i = 0; i < slot.bits.size(); ++i) filled_[slot.bits[i]] = Bdd((state >> i & 1U) != 0);
  }
  return timetables;
}

bool Filling::narrow(Subject filled, Left& left) {
  for (const Link& link : links_) {
    if (link.machines[link.machines.size() - 2] != filled) continue;
    Bdd& last = left.at(link.machines.back());
    last &= diagrams_.substitute(link.condition, filled_);
    if (last.never()) return false;
  }
  return true;
}

} // namespace archec::verify::conflicts
