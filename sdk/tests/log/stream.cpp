#include "kit.hpp"
#include "log/order.hpp"

#include <doctest/doctest.h>
#include <random>

namespace archec::log::test {
namespace {

std::string refusal(Logs& logs) {
  try {
    logs.open();
  } catch (const Unusable& error) {
    return fmt::format("{}: {}; {}", error.diagnostic().code(), error.what(), error.diagnostic().mend());
  }
  return "accepted";
}

bool refused_with(const std::string& text, std::string_view part) {
  Logs logs{text};
  return refusal(logs).find(part) != std::string::npos;
}

TEST_CASE("logs merge by time, with ties in the order given") {
  CHECK(Logs{"toy\n10 2\n20 4\n20 5\n", "toy\n", "toy\n5 1\n20 6\n40 9", "toy\n10 3\n20 7\n30 8\n"}.ids() ==
        "1 2 3 4 5 6 7 8 9");
}

TEST_CASE("an event knows its log, its line and its channel") {
  Logs logs{"toy\n1 1 can0\n3 3 can1\n", "toy\n2 2 can1\n"};
  Stream& stream = logs.open();
  CHECK(stream.channel(stream.next()->channel).text == "can0");
  const std::uint32_t can1 = stream.next()->channel;
  CHECK(stream.where().text() == logs.paths[1].text + ":2");
  CHECK(stream.next()->channel == can1);
  CHECK(stream.where().text() == logs.paths[0].text + ":3");
  CHECK(stream.next() == nullptr);
  CHECK(stream.next() == nullptr);
}

TEST_CASE("long jittery logs come out as a stable sort leaves them, with their data") {
  std::mt19937 random(1); // NOLINT(cert-msc*): the same logs in every run
  std::vector<std::pair<Nanoseconds, std::uint32_t>> expected;
  std::array<std::string, 2> texts = {"toy\n", "toy\n"};
  for (std::string& text : texts)
    for (Nanoseconds i = 0; i < 90'000; ++i) {
      expected.emplace_back((i + static_cast<Nanoseconds>(random() % 50)) * 100'000, expected.size());
      text += fmt::format("{} {}\n", expected.back().first, expected.back().second);
    }
  std::ranges::sort(expected);

  Logs logs{texts[0], texts[1]};
  Stream::Reading reading;
  SUBCASE("on one thread") { reading.own_thread = false; }
  SUBCASE("on two") { reading.own_thread = true; }
  std::vector<std::pair<Nanoseconds, std::uint32_t>> found;
  int spoilt = 0;
  for (Stream& stream = logs.open(reading); const Event* event = stream.next();) {
    found.emplace_back(event->time, event->id);
    if (event->data().data[0] + event->data().data[1] * 256U != event->id % 65536) ++spoilt;
  }
  CHECK(found == expected);
  CHECK(spoilt == 0);
  CHECK(logs.lost() == 0);
}

TEST_CASE("an event more than three seconds late is a problem, and is not delivered") {
  Logs logs{"toy\n4000000000 2\n1000000000 1\nbad\n999999999 9\nbad\n4000000000 3\n"};
  CHECK(logs.ids() == "1 2 3");
  CHECK(logs.bad_lines() == "4 5 6");
  CHECK(logs.diagnostics.all()[1].message().starts_with("time goes back from 4.000 to 0.999999999"));
  CHECK(logs.lost() == 3);
}

TEST_CASE("an event may overtake only so many others") {
  const auto lost_after = [](std::uint32_t count) {
    std::string text = "toy\n";
    for (std::uint32_t i = 0; i < Order::span - 1; ++i) text += "1 0\n";
    for (std::uint32_t i = 0; i < count; ++i) text += "3 0\n";
    Logs logs{text + "2 0\n"};
    logs.ids();
    return logs.lost();
  };
  CHECK(lost_after(Order::span) == 0);
  CHECK(lost_after(Order::span + 1) == 1);
}

TEST_CASE("ten problems of each log are shown, and the rest counted") {
  std::string text = "toy\n";
  for (int i = 0; i < 25; ++i) text += "bad\n";
  Logs logs{text + "5 1\n- 2\n", "toy\nbad\n"};
  CHECK(logs.ids() == "1");
  CHECK(logs.lost() == 27);
  CHECK(logs.bad_lines() == "2 3 4 5 6 7 8 9 10 11 0 2");
  CHECK(logs.diagnostics.all()[10].message() == "16 more records of this log could not be used");
}

TEST_CASE("a log with no times is refused, or comes first in its own order") {
  CHECK(refused_with("toy\n- 1\n", "candump -L"));
  Logs logs{"toy\n-5 4\n", "toy\n- 1\n- 2\n7 9\n", "toy\n- 3\n"};
  CHECK(logs.ids({.needs_times = false}) == "1 2 3 4");
  CHECK(logs.bad_lines() == "4");
}

TEST_CASE("times whose difference overflows are problems") {
  Logs logs{"toy\n-9223372036854775807 1\n0 2\n", "toy\n1 3\n"};
  CHECK(logs.ids() == "1 2");
  CHECK(logs.lost() == 1);
}

TEST_CASE("a log's channels are bounded") {
  std::string text = "toy\n";
  for (int i = 0; i < 4100; ++i) text += fmt::format("1 1 c{}\n", i);
  Logs logs{text};
  CHECK(std::ranges::count(logs.ids(), '1') == 4096);
  CHECK(logs.lost() == 4);
}

TEST_CASE("a log that cannot be used says why") {
  using namespace std::string_literals;
  CHECK(refused_with("", "is empty"));
  CHECK(refused_with("\xEF\xBB\xBF\r\n \n", "is empty"));
  CHECK(refused_with("hello", "known format (toy)"));
  CHECK(refused_with("\xFF\xFEt\0o\0y\0"s, "UTF-16"));
  CHECK(refused_with("t\0o\0y\0\n\0t\0o\0y\0\n\0"s, "UTF-16"));
  CHECK(refused_with("\x1F\x8B\x08", "gzip"));

  Logs logs{"toy\n"};
  std::filesystem::create_directory(logs.paths[0].text = logs.folder / "empty");
  CHECK(refusal(logs).find("holds no log") != std::string::npos);
  logs.paths[0].text = logs.folder / "absent";
  CHECK(refusal(logs).find("No such file") != std::string::npos);
}

} // namespace
} // namespace archec::log::test
