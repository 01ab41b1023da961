#include "wire/checksum.hpp"

#include "frame.hpp"

#include <doctest/doctest.h>

namespace archec::wire::test {
namespace {

std::uint32_t sum(Algorithm algorithm, std::string_view hex, std::uint32_t start, std::optional<DataId> id = {}) {
  return Checksummer(algorithm, {start, bits_of(algorithm)})(Frame(hex).bytes(), id);
}

TEST_CASE("the published check values of \"123456789\"") {
  const std::string digits = "313233343536373839";
  CHECK(sum(Algorithm::Xor8, digits + "ee", 72) == 0x31);
  CHECK(sum(Algorithm::Sum8, digits + "ee", 72) == 0xDD);
  CHECK(sum(Algorithm::Crc8J1850, digits + "ee", 72) == 0x4B);
  CHECK(sum(Algorithm::Crc8Autosar, "ee" + digits, 0) == 0xDF);
  CHECK(sum(Algorithm::Crc16Ccitt, "31323334eeee3536373839", 32) == 0x29B1);
  CHECK(sum(Algorithm::Crc32, digits + "eeeeeeee", 72) == 0xCBF43926);
}

// These frames were protected by the Python package autosar-e2e 1.0.0.
TEST_CASE("AUTOSAR E2E profiles 1, 2 and 5") {
  CHECK(sum(Algorithm::Crc8J1850, "cc00000000000000", 0, DataId{0x123}) == 0xCC);
  CHECK(sum(Algorithm::Crc8J1850, "6905deadbeef1234", 0, DataId{0xABCD}) == 0x69);
  CHECK(sum(Algorithm::Crc8Autosar, "8405deadbeef1234", 0, DataId{0x45, true}) == 0x84);
  CHECK(sum(Algorithm::Crc16Ccitt, "1cca000000000000", 0, DataId{0x1234}) == 0xCA1C);
  CHECK(sum(Algorithm::Crc16Ccitt, "beefd93407010203", 16, DataId{0xABCD}) == 0x34D9);
}

TEST_CASE("a data id where no profile has one") {
  CHECK(sum(Algorithm::Crc8Autosar, "ee33343536373839", 0, DataId{0x3231}) == 0xDF);
  CHECK(sum(Algorithm::Crc8J1850, "ee3132333435363738", 0, DataId{0x39, true}) == 0x4B);
  CHECK(sum(Algorithm::Crc32, "31323334353637eeeeeeee", 56, DataId{0x3938}) == 0xCBF43926);
  CHECK(sum(Algorithm::Sum8, "ee01", 0, DataId{0x0204}) == 7);
}

TEST_CASE("a byte that the checksum shares counts with the checksum's bits cleared") {
  CHECK(Checksummer(Algorithm::Sum8, {4, 8, false})(Frame("f12f04").bytes(), {}) == 0x25);
  CHECK(Checksummer(Algorithm::Sum8, {3, 8, true})(Frame("1ff204").bytes(), {}) == 0x16);
  CHECK(Checksummer(Algorithm::Crc16Ccitt, {7, 16, true})(Frame("eeee313233343536373839").bytes(), {}) == 0x29B1);
}

TEST_CASE("names follow the order of the enum") {
  CHECK(algorithm_names()[static_cast<std::size_t>(Algorithm::Crc8Autosar)] == "crc8-autosar");
  CHECK(algorithm_names().size() == static_cast<std::size_t>(Algorithm::Crc32) + 1);
}

} // namespace
} // namespace archec::wire::test
