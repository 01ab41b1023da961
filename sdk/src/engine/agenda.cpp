#include "engine/agenda.hpp"

#include <bit>

namespace archec::engine {
namespace {

constexpr std::size_t most_searched = 16;

} // namespace

Agenda::Agenda(std::size_t slots)
    : has_tournament_(slots > most_searched),
      keys_(has_tournament_ ? std::bit_ceil(slots) : std::max<std::size_t>(slots, 1)), winners_(2 * keys_.size()) {
  for (std::size_t node = winners_.size() - 1; node > 0; --node)
    winners_[node] = node >= keys_.size() ? static_cast<std::uint32_t>(node - keys_.size()) : winners_[2 * node];
}

void Agenda::play(std::uint32_t slot) {
  for (std::size_t node = keys_.size() + slot; node > 1; node /= 2) {
    const std::uint32_t rival = winners_[node ^ 1U];
    slot = keys_[rival].comes_before(keys_[slot]) ? rival : slot;
    winners_[node / 2] = slot;
  }
}

} // namespace archec::engine
