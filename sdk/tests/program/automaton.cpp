#include "analysis/automaton.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

namespace archec::sys {
namespace {

using Kind = Interaction::Kind;
using Lines = std::vector<Interaction>;

Interaction act(std::string name) { return {.kind = Kind::Internal, .name = std::move(name)}; }
Interaction block(Kind kind, std::vector<Lines> branches) { return {.kind = kind, .branches = std::move(branches)}; }

/// "0a1 1b0 ends at 0"
std::string text_of(const Lines& protocol) {
  const Automaton automaton = automaton_of(protocol).value();
  std::string text;
  for (const auto& [from, to, action] : automaton.edges) text += fmt::format("{}{}{} ", from, action->name, to);
  text += "ends at";
  for (std::size_t state = 0; state < automaton.may_end.size(); ++state)
    if (automaton.may_end[state]) text += fmt::format(" {}", state);
  return text;
}

TEST_CASE("there is one state between actions, and no silent move") {
  CHECK(text_of({}) == "ends at 0");
  CHECK(text_of({act("a"), block(Kind::Opt, {{act("b")}}), act("c")}) == "0a1 1b2 1c3 2c3 ends at 3");
  CHECK(text_of({block(Kind::Loop, {{act("a"), act("b")}}), act("c")}) == "0a1 0c2 1b0 ends at 2");
  CHECK(text_of({block(Kind::Loop, {{block(Kind::Opt, {{act("a")}})}})}) == "0a0 ends at 0");
}

TEST_CASE("branches that start alike stay apart, and equivalent states are merged") {
  const Interaction choice = block(Kind::Alt, {{act("b"), act("c")}, {act("b")}, {act("d")}});
  CHECK(text_of({block(Kind::Loop, {{act("a"), choice}})}) == "0a1 1b2 1b0 1d0 2c0 ends at 0");
  CHECK(text_of({block(Kind::Alt, {{act("a"), act("c")}, {act("b"), act("c")}})}) == "0a1 0b1 1c2 ends at 2");
}

TEST_CASE("the branches of a par interleave, and all end before what follows") {
  CHECK(text_of({block(Kind::Par, {{act("a")}, {act("b")}}), act("c")}) == "0a1 0b2 1b3 2a3 3c4 ends at 4");
}

TEST_CASE("a protocol that is too large has no automaton") {
  CHECK_FALSE(automaton_of({block(Kind::Par, std::vector<Lines>(8, {act("a"), act("b"), act("c")}))}));
}

} // namespace
} // namespace archec::sys
