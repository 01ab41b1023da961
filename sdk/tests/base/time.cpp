#include <archec/time.hpp>

#include <doctest/doctest.h>
#include <limits>

namespace archec {
namespace {

TEST_CASE("a time keeps digits that a double would lose") {
  CHECK(parse_time("1762790400.123456789") == 1'762'790'400'123'456'789);
  CHECK(parse_time("9223372036.854775807") == std::numeric_limits<Nanoseconds>::max());
  CHECK(parse_time("0.1000000000000000000000000000000000001") == 100'000'000);
}

TEST_CASE("signs, exponents and units") {
  CHECK(parse_time("-2") == -2'000'000'000);
  CHECK(parse_time("+.5") == 500'000'000);
  CHECK(parse_time("5.") == 5'000'000'000);
  CHECK(parse_time("1.5e-3") == 1'500'000);
  CHECK(parse_time("1E+2") == 100'000'000'000);
  CHECK(parse_time("1.5", 3600 * one_second) == 5'400'000'000'000);
}

TEST_CASE("a time is rounded to the nearest nanosecond") {
  CHECK(parse_time("0.0000000014999") == 1);
  CHECK(parse_time("0.0000000015") == 2);
  CHECK(parse_time("-0.0000000015") == -2);
  CHECK(parse_time("1e-2000000000") == 0);
  CHECK(parse_time("0e2000000000") == 0);
}

TEST_CASE("what is no time, or too long a one") {
  for (const char* text : {"", ".", "-", "1e", "e1", "1.2.3", "1 ", "0x1", "--1", "1e+-1", "nan",
                           "9223372036.854775808", "1e2000000000", "1e99999999999"}) {
    CAPTURE(text);
    CHECK_FALSE(parse_time(text));
  }
}

TEST_CASE("times as text") {
  CHECK(format_seconds(70'000'000) == "0.070");
  CHECK(format_seconds(48'583'730'000, 6) == "48.583730");
  CHECK(format_seconds(-1) == "-0.000000001");
  CHECK(format_seconds(2 * one_second, 0) == "2");
  CHECK(format_seconds(std::numeric_limits<Nanoseconds>::min()) == "-9223372036.854775808");
  CHECK(format_duration(0) == "0ms");
  CHECK(format_duration(999) == "999ns");
  CHECK(format_duration(250'000) == "250us");
  CHECK(format_duration(-20'000'000) == "-20ms");
  CHECK(format_duration(1'500'000'000) == "1.5s");
}

} // namespace
} // namespace archec
