#include "search/census.hpp"

namespace archec::verify {

std::vector<std::pair<std::string, std::size_t>> widest_in(const Rows& states, const Bits& bits) {
  constexpr std::size_t sample = 20'000;
  constexpr std::size_t most_named = 4;
  std::map<std::string, std::vector<BitField>> things;
  for (const Bits::Named& each : bits.fields()) things[each.name].push_back(each.field);

  std::vector<std::pair<std::string, std::size_t>> widest;
  const std::size_t count = std::min(states.size(), sample);
  for (const auto& [name, fields] : things) {
    std::vector<std::uint64_t> values(fields.size());
    std::vector<std::uint64_t> seen;
    for (std::size_t i = 0; i < count; ++i) {
      // Even steps could keep time with a counter, and so would see few of its values.
      const auto id = static_cast<StateId>(count == sample ? (hash_of(&i, 1) >> 32U) % states.size() : i);
      std::ranges::transform(fields, values.begin(), [&](const BitField& field) { return field.get(states[id]); });
      seen.push_back(hash_of(values.data(), values.size()));
    }
    std::ranges::sort(seen);
    if (const auto distinct = std::ranges::unique(seen).begin() - seen.begin(); distinct > 1)
      widest.emplace_back(name, distinct);
  }
  std::ranges::stable_sort(widest, std::greater<>(), [](const auto& thing) { return thing.second; });
  widest.resize(std::min(widest.size(), most_named));
  return widest;
}

} // namespace archec::verify
