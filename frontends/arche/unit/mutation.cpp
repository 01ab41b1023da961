// The manual's examples are read without a word, and no damage to them crashes or hangs the parser.
#include "reading.hpp"

#include "base/whole_file.hpp"

#include <random>

namespace archec::arche {
namespace {

std::vector<std::string> manual_examples() {
  const std::string manual = read_file("docs/language.md");
  const std::string fence = "```arche\n";
  std::vector<std::string> examples;
  for (std::size_t at = manual.find(fence); at != std::string::npos; at = manual.find(fence, at)) {
    at += fence.size();
    const std::string text = manual.substr(at, manual.find("```", at) - at);
    const bool in_component = text.starts_with("states") || text.starts_with("protocol");
    examples.push_back(in_component ? "component C {\n" + text + "}\n" : text);
  }
  REQUIRE(examples.size() >= 8);
  return examples;
}

std::vector<Token> tokens_of(const std::string& text) {
  const syntax::Lexer lexer(text, false);
  std::vector<Token> tokens;
  for (Token token = lexer.scan({}); token.kind != Token::Kind::End; token = lexer.scan(token.end))
    tokens.push_back(token);
  return tokens;
}

/// Every error has a place in the file and a mend.
void survives(const std::string& text) {
  const Read read(text);
  for (const Diagnostic& error : read.diagnostics.all()) {
    const Location where = error.where();
    const bool placed = where.line() > 0 && where.column() <= where.source_line().size() + 1;
    if (!placed || error.mend().empty()) FAIL(text << "\n" << read.said());
  }
}

TEST_CASE("the manual's examples") {
  for (const std::string& example : manual_examples()) CHECK(Read(example).said() == "");
}

TEST_CASE("cut off at any byte") {
  for (const std::string& example : manual_examples())
    for (std::size_t size = 0; size < example.size(); ++size) survives(example.substr(0, size));
}

TEST_CASE("a missing token seldom gives more than one error") {
  std::size_t deletions = 0;
  std::size_t cascades = 0;
  for (const std::string& example : manual_examples()) {
    for (const Token& token : tokens_of(example)) {
      const std::string damaged = std::string(example).erase(token.start.offset, token.text.size());
      const Read read(damaged);
      ++deletions;
      if (read.diagnostics.errors() > 1) ++cascades;
    }
  }
  CHECK(cascades * 100 < deletions);
}

TEST_CASE("tokens swapped at random") {
  std::mt19937 random(1); // The same damage in every run.
  const std::array<std::string_view, 12> odd = {"", "\n", "{", "}", "(", "[", "\"", "`", "/*", ",", ";", "“"};
  for (const std::string& example : manual_examples()) {
    const std::vector<Token> tokens = tokens_of(example);
    for (int round = 0; round < 400; ++round) {
      std::string damaged = example;
      for (std::size_t at = tokens.size(); at-- > 0;) {
        if (random() % 20 != 0) continue;
        const std::string_view other =
            random() % 2 == 0 ? odd.at(random() % odd.size()) : tokens[random() % tokens.size()].text;
        damaged.replace(tokens[at].start.offset, tokens[at].text.size(), other);
      }
      survives(damaged);
    }
  }
}

} // namespace
} // namespace archec::arche
