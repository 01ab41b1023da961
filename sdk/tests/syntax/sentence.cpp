#include "syntax/sentence.hpp"

#include "syntax/print.hpp"
#include "trees.hpp"

#include <doctest/doctest.h>

namespace archec::testing {
namespace {

std::string reading(const std::string& text) {
  const syntax::Reading read = syntax::read_sentence(text, {});
  if (!read.sentence) return "prose at " + read.stopped_at;
  const model::Sentence& sentence = *read.sentence;
  const auto part = [](const char* label, const std::optional<model::Expr>& expr) {
    return expr ? std::string(label) + "[" + syntax::print(*expr) + "] " : "";
  };
  constexpr std::array responses = {"be", "send", "satisfy"};
  return part("where", sentence.feature) + part("while", sentence.condition) + part("when", sentence.trigger) +
         part("subject", sentence.subject) + (sentence.negated ? "not " : "") +
         part(responses.at(static_cast<std::size_t>(sentence.response)), sentence.object) +
         part("within", sentence.within);
}

TEST_CASE("EARS sentences") {
  CHECK(reading("When brakes receives BRAKE_CMD, brakes shall be in Braking within 20ms.") ==
        "when[brakes receives BRAKE_CMD] subject[brakes] be[Braking] within[20ms] ");
  CHECK(reading("While ID_154.EBRAKE == 1, the system shall satisfy ID_D1.SPEED < 1.") ==
        "while[ID_154.EBRAKE == 1] satisfy[ID_D1.SPEED < 1] ");
  CHECK(reading("When the ctrl receives PEDAL the brakes shall not send X within 20 ms") ==
        "when[ctrl receives PEDAL] subject[brakes] not send[X] within[20ms] ");
  CHECK(reading("WHERE ABS, WHILE p IS IN On AND q is not in Off, IF x > 1, THEN The w[0] SHALL NOT BE IN A.B.") ==
        "where[ABS] while[p in On and not q in Off] when[x > 1] subject[w[0]] not be[A.B] ");
  CHECK(reading("The System shall satisfy once x, within 2 seconds.") == "satisfy[once x] within[2s] ");
  CHECK(reading("when x > 5 h shall be in the Idle state") == "when[x > 5] subject[h] be[Idle] ");
  CHECK(reading("While v > 1 for 2 s system shall satisfy eventually x within T.") ==
        "while[v > 1 for 2s] satisfy[eventually x within T] ");
  CHECK(reading("When y, system shall satisfy once x within T.") == "when[y] satisfy[once x within T] ");
}

TEST_CASE("anything else is prose, with the word at which reading stopped") {
  CHECK(reading("The brakes shall feel smooth.") == "prose at feel");
  CHECK(reading("The brake pedal shall be light.") == "prose at pedal");
  CHECK(reading("p shall be in Idle unless it rains") == "prose at unless");
  CHECK(reading("p shall be in Idle. Then it waits.") == "prose at Then");
  CHECK(reading("p shall send M; q shall send N") == "prose at ;");
  CHECK(reading("When a, when b, p shall send M") == "prose at when");
  CHECK(reading("When a, p shall") == "prose at ");
  CHECK(reading("") == "prose at ");
}

TEST_CASE("places point into the string, past its escapes") {
  const SourceFile source("main.arche", R"(  text "When é.s == \"On\", p shall send M")");
  const auto read = syntax::read_sentence(R"(When é.s == "On", p shall send M)", Location(source, 1, 9));
  REQUIRE(read.sentence);
  CHECK(read.sentence->trigger->where == Location(source, 1, 14, 13));
  CHECK(read.sentence->object.where == Location(source, 1, 42, 1));
}

} // namespace
} // namespace archec::testing
