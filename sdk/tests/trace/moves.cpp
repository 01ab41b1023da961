#include "trace/moves.hpp"

#include "base/output_file.hpp"
#include "folder.hpp"

#include <doctest/doctest.h>

namespace archec::trace::test {
namespace {

struct Reading : Folder {
  Sources sources;
  const std::string heading = "{\"t\": 0, \"trace\": 1}\n";

  /// "line time name choices; " for each move, and then the end.
  std::string read(const std::string& text) {
    write_file(path / "run.jsonl", text);
    Moves moves(file("run.jsonl"), sources);
    std::string all = fmt::format("{}/{}; ", moves.heading().test_case, moves.heading().seed.value_or(-1));
    while (const Move* move = moves.next()) {
      all += fmt::format("{} {} {}", move->where.line(), move->time, move->name);
      for (const std::int64_t choice : move->choices) all += fmt::format(" {}", choice);
      all += "; ";
    }
    return all + (moves.end() ? std::to_string(*moves.end()) : "cut");
  }
  std::string refused(const std::string& text) {
    return refusal([&] { read(text); });
  }
};

TEST_CASE_FIXTURE(Reading, "the heading, the moves and the end, whatever else the file has") {
  CHECK(read("\xEF\xBB\xBF{\"seed\": 3, \"t\": 0.000, \"trace\": 1, \"case\": \"TP/TC\"}\r\n"
             "\r\n"
             "{\"t\": 0.000000001, \"choices\": [2, -9223372036854775808], \"move\": \"a.b\"}\r\n"
             "{\"t\": 0.5, \"message\": \"M\", \"fields\": {\"move\": 1, \"end\": true}}\r\n"
             "{\"t\": 0.5, \"step\": true}\r\n"
             "  {\"t\": 2, \"move\": \"c\"}\r\n"
             "{\"t\": 2.5, \"end\": true}") == "TP/TC/3; 3 1 a.b 2 -9223372036854775808; 6 2000000000 c; 2500000000");
}

TEST_CASE_FIXTURE(Reading, "a trace that is cut off has no end") {
  const std::string whole = heading + "{\"t\": 1, \"move\": \"a\"}\n";
  const std::string last = R"({"t": 2, "move": "b", "choices": [12]})";
  for (std::size_t size = 0; size < last.size(); ++size)
    CHECK(read(whole + last.substr(0, size)) == "/-1; 2 1000000000 a; cut");
}

TEST_CASE_FIXTURE(Reading, "what is no trace is refused") {
  CHECK(refusal([&] { Moves(file("missing.jsonl"), sources); }) == "unreadable-file:0");
  CHECK(refusal([&] { Moves(file(""), sources); }) == "unreadable-file:0");
  CHECK(refused("") == "not-a-trace:0");
  CHECK(refused("(0.000000) can0 100#\n") == "not-a-trace:1");
  CHECK(refused("\n{\"t\": 0, \"message\": \"M\"}\n") == "not-a-trace:2");
  CHECK(refused("{\"t\": 0, \"trace\": 2}\n") == "unknown-log-format:1");
}

TEST_CASE_FIXTURE(Reading, "an error names its line") {
  for (const char* line :
       {R"({"t": 1, "move": "a")", R"({"move": "a"})", R"({"t": "1", "move": "a"})", R"({"t": 1, "move": 3})",
        R"({"t": 1, "move": "a", "choices": [0.5]})", R"({"t": -1, "move": "a"})",
        R"({"t": 1, "move": "a", "end": true})", R"({"t": 0, "trace": 1})"})
    CHECK_MESSAGE(refused(heading + "\n" + line + "\n") == "bad-log:3", std::string(line));
  CHECK(refused(heading + "{\"t\": 1, \"end\": true}\n{\"t\": 1, \"move\": \"a\"}\n") == "bad-log:3");
}

} // namespace
} // namespace archec::trace::test
