#include "syntax/print.hpp"

#include "trees.hpp"

#include <doctest/doctest.h>
#include <random>

namespace archec::testing {
namespace {

using model::Expr;
using model::Op;

std::string printed(const std::string& text) { return syntax::print(Parsed(text).expr); }

TEST_CASE("text with no spare parentheses prints as written") {
  for (const char* text :
       {"x in -40..125C and t in 1ms..2ms or u in 0..1.5s", "0xFF + 12_000 * 1.50e3 - 130km/h", "a - (b - c) - -d",
        "(a < b) == (c in 1..2)", "(a implies b) implies c", "`/scan`.`2nd`.in + `and`",
        R"(f("a\"\\\n", [1, 2], mode = True))", "(always a) and never b or c", "not (eventually a) or b",
        "a leads to (eventually b) within 1s", "a for (2 * T) for LIMIT", "never p between (a and b) and c",
        "ctl AG (a implies A[(b until c) until EF d])"})
    CHECK(printed(text) == text);
}

TEST_CASE("spare parentheses go") {
  CHECK(printed("((a) + (b * c)) < (-(d))") == "a + b * c < -d");
  CHECK(printed("never ((p in S) and (not (x)))") == "never p in S and not x");
  CHECK(printed("(always (a)) after (q or r) until (s and t)") == "always a after q or r until s and t");
}

TEST_CASE("literals that another frontend made have no digits") {
  CHECK(syntax::print({.op = Op::Duration, .value = Value::integer(20'000'000)}) == "20ms");
  CHECK(syntax::print({.op = Op::Number, .value = Value::real(0.5), .unit = "V"}) == "0.5V");
}

class Trees {
public:
  Expr any(int depth, bool ctl = false) {
    if (depth == 0) return leaf();
    const auto sub = [&] { return any(pick(depth), ctl); };
    const auto op = static_cast<Op>(static_cast<int>(Op::Member) + pick(static_cast<int>(ctl ? Op::EU : Op::Ctl) - 5));
    Expr expr{.op = op};
    switch (op) {
    case Op::Member: return {.op = op, .text = "for", .operands = {sub()}};
    case Op::Named: return {.op = Op::Call, .operands = {sub(), {.op = op, .text = "n", .operands = {sub()}}}};
    case Op::Range: return {.op = Op::In, .operands = {sub(), {.op = op, .operands = {sub(), name()}}}};
    case Op::InOwnState: return {.op = op, .operands = {name()}};
    case Op::Receives:
    case Op::Sends: return {.op = op, .operands = {sub(), name()}};
    case Op::Ctl: return {.op = op, .operands = {any(depth - 1, true)}};
    case Op::All:
    case Op::Any: expr.text = "i"; break;
    default: break;
    }
    for (int count = arity(op); count > 0; --count) expr.operands.push_back(sub());
    return expr;
  }

private:
  int pick(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }

  int arity(Op op) {
    if (op == Op::Once || op == Op::Eventually) return 1 + pick(2);
    if (op == Op::LeadsTo) return 2 + pick(2);
    if (op == Op::Array) return pick(3);
    if (op == Op::Choice || op == Op::Between || op == Op::AfterUntil) return 3;
    const bool unary = (op >= Op::Negate && op <= Op::Complement) || (op >= Op::AX && op <= Op::EG) ||
                       op == Op::Previous || op == Op::Next || op == Op::Always || op == Op::Never;
    return unary ? 1 : 2;
  }

  Expr name() {
    constexpr std::array names = {"a", "b", "next", "in", "A", "AG", "x y", "within", "s", "True"};
    return {.op = Op::Name, .text = names.at(random_() % names.size())};
  }

  Expr leaf() {
    switch (pick(6)) {
    case 0: return {.op = Op::Number, .text = "7", .value = Value::integer(7)};
    case 1: return {.op = Op::Duration, .text = "2", .value = Value::integer(2'000), .unit = "us"};
    case 2: return {.op = Op::Text, .text = "a\"b"};
    case 3: return {.op = Op::Bool, .value = Value::boolean(true)};
    default: return name();
    }
  }

  std::mt19937 random_{1}; // The same trees in every run.
};

TEST_CASE("random trees are read back the same") {
  Trees trees;
  for (int round = 0; round < 20'000; ++round) {
    const Expr expr = trees.any(1 + round % 9);
    const std::string text = syntax::print(expr);
    CAPTURE(text);
    REQUIRE(tree(Parsed(text).expr) == tree(expr));
  }
}

} // namespace
} // namespace archec::testing
