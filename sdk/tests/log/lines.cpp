#include "log/batch.hpp"

#include <archec/lines.hpp>

#include <doctest/doctest.h>
#include <fmt/core.h>

namespace archec::log::test {
namespace {

/// "1:a 2:b", then "!3@8" for a problem at line 3, which starts at byte 8.
std::string split(std::string_view text, std::size_t chunk) {
  LogState log;
  Batch batch;
  LogSink sink(batch);
  batch.start(log, sink);
  LineSplitter lines(6);
  std::string found;
  const auto take = [&](std::string_view line) {
    sink.error_frame(0, {});
    found += fmt::format("{}:{} ", batch.events().back().place, line);
  };
  for (std::size_t at = 0; at < text.size(); at += chunk) {
    lines.feed(text.substr(at, chunk), sink, take);
    lines.feed({}, sink, take);
  }
  lines.finish(sink, take);
  for (const Problem& problem : batch.problems())
    found += fmt::format("!{}@{} ", problem.place.line, problem.place.offset.value_or(0));
  return found;
}

void check_split(std::string_view text, std::string_view expected) {
  for (std::size_t chunk = 1; chunk <= text.size(); ++chunk) CHECK(split(text, chunk) == expected);
}

TEST_CASE("lines are the same wherever the chunks end") {
  check_split("a\nbc\r\nd\re", "1:a 2:bc 3:d 4:e ");
  check_split("\n\r\r\n\na\r\n", "1: 2: 3: 4: 5:a ");
  check_split("\xEF\xBB\xBFxy\n\xEF\xBB\xBFz\r", "1:xy 2:z ");
  check_split("123456\n1234567\r\nx\n12345678901234", "1:123456 3:x !2@7 !4@18 ");
}

TEST_CASE("a log's first lines leave out blanks and comments") {
  CHECK(first_lines("\xEF\xBB\xBF# note\r\n\r\n  a b\r # more\nc", "#") == std::vector<std::string_view>{"a b", "c"});
}

TEST_CASE("an excerpt is short and printable") {
  CHECK(excerpt("a\x1B\xFF") == "`a\\x1B\\xFF`");
  CHECK(excerpt(std::string(50, 'x')) == "`" + std::string(40, 'x') + "...`");
}

} // namespace
} // namespace archec::log::test
