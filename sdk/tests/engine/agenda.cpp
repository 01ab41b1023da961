#include "engine/agenda.hpp"

#include <doctest/doctest.h>
#include <random>

namespace archec::engine {
namespace {

TEST_CASE("the first slot is the earliest, and of those the lowest in order, with few slots and with many") {
  std::mt19937 random(1);
  for (const std::uint32_t slots : {1U, 2U, 16U, 17U, 32U, 100U}) {
    Agenda agenda(slots);
    std::vector<std::pair<Nanoseconds, Word>> expected(slots, {never, 0});
    for (Word change = 1; change < 3000; ++change) {
      const auto slot = static_cast<std::uint32_t>(random() % slots);
      expected[slot] = {random() % 4 == 0 ? never : static_cast<Nanoseconds>(random() % 5), change * 7919 % 3001};
      agenda.set(slot, expected[slot].first, expected[slot].second);
      const auto first = std::ranges::min_element(expected);
      REQUIRE(agenda.due(agenda.first()) == first->first);
      if (first->first != never) REQUIRE(agenda.first() == first - expected.begin());
    }
  }
}

} // namespace
} // namespace archec::engine
