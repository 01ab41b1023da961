#include "memory.hpp"

#include <algorithm>

namespace archec::verify::conflicts {

Digit Memory::new_digit(std::size_t values, std::size_t initial) {
  Digit digit(diagrams_, Owner::Memory, values);
  for (std::size_t i = 0; i < digit.bits.size(); ++i)
    initial_ &= (initial >> i & 1U) != 0 ? diagrams_.holds(digit.bits[i]) : ~diagrams_.holds(digit.bits[i]);
  return digit;
}

void Memory::set(const Digit& digit, std::span<const Bdd> becomes) {
  for (std::size_t i = 0; i < digit.bits.size(); ++i) {
    Bdd& bit = next_[digit.bits[i]];
    for (std::size_t value = 0; value < becomes.size(); ++value)
      if ((value >> i & 1U) != 0) bit |= becomes[value];
  }
}

Bdd Memory::latched(Bdd set, Bdd kept) {
  if (set.never()) return set;
  const auto [latch, is_new] = latches_.try_emplace({set.edge(), (kept & ~set).edge()});
  if (is_new) {
    const Digit digit = new_digit(2, 0);
    latch->second = digit.is[1];
    next_[digit.bits[0]] = set | (kept & digit.is[1]);
  }
  return latch->second;
}

Bdd Memory::quiet_for(Bdd event, int ticks, int initially) {
  if (ticks == 0) return Bdd(true);
  const auto [counter, is_new] = counters_.try_emplace({event.edge(), ticks, initially});
  if (is_new) {
    const auto most = static_cast<std::size_t>(ticks);
    const Digit passed = new_digit(most + 1, static_cast<std::size_t>(initially));
    std::vector<Bdd> becomes(most + 1);
    becomes[1] = event;
    for (std::size_t count = 0; count <= most; ++count) becomes[std::min(count + 1, most)] |= ~event & passed.is[count];
    set(passed, becomes);
    counter->second = ~event & passed.is[most];
  }
  return counter->second;
}

std::vector<Bdd> Memory::last_of(std::span<const Bdd> conditions) {
  std::vector<Bdd::Edge> key;
  Bdd none(true);
  for (const Bdd condition : conditions) {
    key.push_back(condition.edge());
    none &= ~condition;
  }
  const auto [last, is_new] = registers_.try_emplace(key);
  if (is_new) {
    const Digit digit = new_digit(conditions.size() + 1, conditions.size()); // The extra value means "none yet".
    std::vector<Bdd> becomes = digit.is;
    for (Bdd& value : becomes) value &= none;
    for (std::size_t i = 0; i < conditions.size(); ++i) becomes[i] |= conditions[i];
    set(digit, becomes);
    last->second.assign(digit.is.begin(), digit.is.end() - 1);
  }
  return last->second;
}

} // namespace archec::verify::conflicts
