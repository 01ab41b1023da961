#include "trees.hpp"

#include <doctest/doctest.h>

namespace archec::testing {
namespace {

void reads(const std::string& text, const std::string& expected) {
  const Parsed parsed(text);
  CAPTURE(text);
  CHECK(parsed.diagnostics.all().empty());
  CHECK(tree(parsed.expr) == expected);
}

/// One error, at `column`, whose message or mend has `words`.
void refuses(const std::string& text, std::uint32_t column, const std::string& words) {
  const Parsed parsed(text);
  CAPTURE(text.substr(0, 80));
  CHECK(parsed.expr.op == model::Op::Invalid);
  REQUIRE(parsed.diagnostics.all().size() == 1);
  const Diagnostic& error = parsed.diagnostics.all().front();
  const std::string said = error.message() + "; " + error.mend();
  CAPTURE(said);
  CHECK(error.code() == "syntax");
  if (column > 0) CHECK(error.where().column() == column);
  CHECK(said.find(words) != std::string::npos);
}

std::string repeat(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST_CASE("numbers") {
  reads("12_000", "12000");
  reads("0x1_fF", "511");
  reads("0b101", "5");
  reads("010", "10");
  reads("25e-2", "0.25");
  reads("18446744073709551615", "18446744073709551615");
  reads("-9223372036854775808", "(Negate 9223372036854775808)");
  CHECK(Parsed("1.5e3").expr.value == Value::integer(1500));
  CHECK(Parsed("1.5e3").expr.value.is_real());
  refuses("18446744073709551616", 1, "64 bits");
  refuses("0x1_0000_0000_0000_0000", 1, "64 bits");
  refuses("1e999", 1, "f64");
  refuses("0x10ms", 1, "no unit");
  refuses("0x", 1, "hex digits");
  refuses("0b12", 1, "binary digits");
  refuses("20_ms", 1, "remove the `_`");
  refuses("1 + .5", 5, "`0` before");
}

TEST_CASE("units") {
  for (const char* text : {"130km/h", "40%", "5°C", "10m/s2", "10m/s^2", "3°/s", "0bar", "2eV", "7%/s", "4m²"})
    reads(text, text);
  reads("20ms/2", "(Divide 20000000ns 2)");
  reads("1.5s + 2min + 1h", "(Add (Add 1500000000ns 120000000000ns) 3600000000000ns)");
  reads("[3us, 3µs, 3μs, 1e3ns]", "(Array 3000ns 3000ns 3000ns 1000ns)");
  refuses("3000000h", 1, "too long");
  refuses("x > 20 ms", 8, "`20ms`");
  refuses("x > 20 rpm", 8, "`20rpm`");
}

TEST_CASE("a bare low end takes the unit of the high one") {
  reads("x in 0..5", "(In x (Range 0 5))");
  reads("x in -40..125C", "(In x (Range (Negate 40C) 125C))");
  reads("x in 0.5..1.5s", "(In x (Range 500000000ns 1500000000ns))");
  reads("x in -5..-1ms", "(In x (Range (Negate 5000000ns) (Negate 1000000ns)))");
  reads("x in 1ms..2s", "(In x (Range 1000000ns 2000000000ns))");
  reads("x in LOW..N - 1", "(In x (Range LOW (Subtract N 1)))");
}

TEST_CASE("names and strings") {
  reads("a-b", "(Subtract a b)");
  reads("`/front/scan`.ranges[0]", "(Index (Member:ranges /front/scan) 0)");
  reads("ctrl.state.in", "(Member:in (Member:state ctrl))");
  reads("Größe", "Größe");
  reads(R"("a\"b\\\n")", "'a\"b\\\n'");
  reads("[True, true, False, false, `True`,]", "(Array #true #true #false #false True)");
  reads("M(1, mode = Auto,)", "(Call M 1 (Named:mode Auto))");
  reads("next + once - previous * all", "(Subtract (Add next once) (Multiply previous all))");
  reads("next - 1 in any..since", "(In (Subtract next 1) (Range any since))");
  reads("A[1] + AG(x)", "(Add (Index A 1) (Call AG x))");
}

TEST_CASE("arithmetic and bits bind as in Python") {
  reads("a | b ^ c & d << e + f * -g", "(BitOr a (BitXor b (BitAnd c (ShiftLeft d (Add e (Multiply f (Negate g)))))))");
  reads("a & 1 == ~b >> 2", "(Equal (BitAnd a 1) (ShiftRight (Complement b) 2))");
  reads("a - b - c / d mod e", "(Subtract (Subtract a b) (Modulo (Divide c d) e))");
  reads("a<-1", "(Less a (Negate 1))");
  reads("a or b ? c : d ? e : f + 1", "(Choice (Or a b) c (Choice d e (Add f 1)))");
}

TEST_CASE("the precedence of formulas") {
  reads("a leads to b implies c until d or e and not f > 1 for 1ns",
        "(LeadsTo a (Implies b (Until c (Or d (And e (Not (For (Greater f 1) 1ns)))))))");
  reads("a implies b implies c", "(Implies a (Implies b c))");
  reads("previous a and next b since once c", "(Since (And (Previous a) (Next b)) (Once c))");
  reads("p receives bus.M precedes q[1] sends N", "(Precedes (Receives p (Member:M bus)) (Sends (Index q 1) N))");
  reads("not in A.B or x not in 1..2", "(Or (Not (InOwnState (Member:B A))) (Not (In x (Range 1 2))))");
  reads("a for T and b for (2 * T)", "(And (For a T) (For b (Multiply 2 T)))");
}

TEST_CASE("always, never, eventually and quantifiers reach to the right, up to a scope") {
  reads("a and always b or c leads to d", "(And a (Always (LeadsTo (Or b c) d)))");
  reads("not never a and b", "(Not (Never (And a b)))");
  reads("always c ? a : b", "(Always (Choice c a b))");
  reads("all i in 0..3: any r in S.v: r > i and x", "(All:i (Range 0 3) (Any:r (Member:v S) (And (Greater r i) x)))");
  reads("never p between q or s and r and t", "(Between (Never p) (Or q s) (And r t))");
  reads("eventually p before r", "(Before (Eventually p) r)");
  reads("a leads to b within 1ns after q", "(After (LeadsTo a b 1ns) q)");
  reads("always p after (a and b) until r", "(AfterUntil (Always p) (And a b) r)");
  reads("p between eventually q and r", "(Between p (Eventually q) r)");
  refuses("p after a and b", 11, "parentheses");
}

TEST_CASE("within belongs to the nearest operator that takes it") {
  reads("a leads to eventually b within 1ns", "(LeadsTo a (Eventually b 1ns))");
  reads("a leads to once b within 1ns within 2ns", "(LeadsTo a (Once b 1ns) 2ns)");
  reads("a leads to once b and c within T", "(LeadsTo a (And (Once b) c) T)");
  reads("eventually a and b within 1ns or c", "(Or (Eventually (And a b) 1ns) c)");
  refuses("always a within 1s", 10, "`within` belongs");
  refuses("a leads to b within 2 * T", 23, "(2 * PERIOD)");
  refuses("a for T + 1s", 9, "(2 * PERIOD)");
  refuses("a leads to b within 1s and c leads to d", 24, "parentheses");
}

TEST_CASE("CTL") {
  reads("ctl AG (EF p in Idle)", "(Ctl (AG (EF (In p Idle))))");
  reads("ctl AX a and EX b or AF EG c", "(Ctl (Or (And (AX a) (EX b)) (AF (EG c))))");
  reads("ctl A[a or b until E[c until A[0]]]", "(Ctl (AU (Or a b) (EU c (Index A 0))))");
  refuses("AG p", 4, "`ctl`");
}

TEST_CASE("habits from other languages get their mend") {
  refuses("a = 1", 3, "`==`");
  refuses("(a = 1)", 4, "`==`");
  refuses("a && b && c", 3, "`and`");
  refuses("(a || b)", 4, "`or`");
  refuses("!a", 1, "`not`");
  refuses("10%3", 3, "`mod`");
  refuses("a ≤ b", 3, "`<=`");
  refuses("a < b < c", 7, "`a < b and b < c`");
  refuses("s == “On”", 6, "typographic");
  refuses("s == 'On'", 6, "single");
  refuses("s == \"On", 6, "never closed");
  refuses(R"(s == "a\qb")", 8, "escapes");
  refuses("f(a + (b)", 2, "never closed");
  refuses("f(a b)", 5, "comma");
  refuses("a implys b", 3, "`implies`");
  refuses("allways x", 9, "`always`");
  refuses("a and", 6, "the end of the text");
  refuses("a; b", 2, "one expression");
  refuses("", 1, "a value");
  refuses("a \xFF", 3, "0xFF");
}

TEST_CASE("places count characters, and span the whole expression") {
  const Parsed parsed("(é + 5°C) * x.y");
  CHECK(parsed.expr.where == Location(parsed.source, 1, 1, 15));
  CHECK(parsed.expr.operands[0].operands[1].where == Location(parsed.source, 1, 6, 3));
  CHECK(parsed.expr.operands[1].where == Location(parsed.source, 1, 13, 3));
}

TEST_CASE("depth is limited") {
  for (const char* opening : {"(", "[", "-", "not ", "f(", "a[", "a implies ", "a ? b : ", "always ", "in S["})
    refuses(repeat(opening, 100'000) + "x", 0, "nested more than 200");
  for (const char* link : {" + a", ".a", "[0]", "()", " for 1s", " before b"})
    refuses("a" + repeat(link, 100'000), 0, "more than 1000");
  refuses(repeat("(", 100) + "a" + repeat(repeat(" + a", 900) + ")", 100), 0, "more than 1000");
  CHECK(Parsed(repeat("(", 190) + "a" + repeat(")", 190) + repeat(" + a", 990)).diagnostics.errors() == 0);
}

} // namespace
} // namespace archec::testing
