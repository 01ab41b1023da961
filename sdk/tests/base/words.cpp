#include "base/words.hpp"

#include <doctest/doctest.h>
#include <vector>

namespace archec {
namespace {

using Names = std::vector<std::string>;

TEST_CASE("the name that was likely meant") {
  const Names names{"Braking", "Breaking", "Idle", "x"};
  CHECK(likely_meant("Brakin", names) == "Braking");
  CHECK(likely_meant("Ilde", names) == "Idle");
  CHECK(likely_meant("IDLE", names) == "Idle");
  CHECK_FALSE(likely_meant("Fault", names));
  CHECK_FALSE(likely_meant("y", names));
  CHECK_FALSE(likely_meant("Idle", names));
}

TEST_CASE("a mend gives a near name, or else a few choices, or else the nearest") {
  CHECK(did_you_mean("Of", Names{"Off", "Auto"}) == "did you mean `Off`?");
  CHECK(did_you_mean("Manual", Names{"Off", "Auto"}) == "use `Off` or `Auto`");
  CHECK(did_you_mean("Manual", Names{}).empty());
  const Names many{"a", "b", "c", "d", "e", "f", "g", "h", "WHEEL_SPEED"};
  CHECK(did_you_mean("WHEEL_TORQUE", many) == "the nearest name is `WHEEL_SPEED`");
  CHECK(did_you_mean("PEDAL_POSITION", many).empty());
}

TEST_CASE("lists and counts") {
  CHECK(listed(Names{}).empty());
  CHECK(listed(Names{"a"}) == "a");
  CHECK(listed(Names{"a", "b", "c"}) == "a, b and c");
  CHECK(counted(0, "frame") == "0 frames");
  CHECK(counted(1, "frame") == "1 frame");
}

} // namespace
} // namespace archec
