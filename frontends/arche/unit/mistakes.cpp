// One mistake gives one error, at its place and with its mend, and reading goes on after it.
#include "reading.hpp"

#include <algorithm>

namespace archec::arche {
namespace {

using namespace std::string_literals;

/// `said` starts with `place` and has `words`. The declaration on the next line must survive.
void one_error(const std::string& text, const std::string& place, const std::string& words) {
  const Read read(text + "\nmessage LAST\n");
  const std::string said = read.said();
  CAPTURE(text.substr(0, 200));
  CAPTURE(said);
  CHECK(read.diagnostics.all().size() == 1);
  CHECK(said.starts_with(place));
  CHECK(said.find(words) != std::string::npos);
  CHECK(show(read.file.messages).ends_with("LAST"));
}

std::string in_states(const std::string& line) { return "component C {\n  states {\n    " + line + "\n  }\n}"; }

TEST_CASE("misspelt keywords") {
  one_error("componnent C { var x = 1 }", "1:1 ", "did you mean `component`?");
  one_error("message M { perod 10ms }", "1:13 ", "`period`");
  one_error("message M { x: u8 big_endian at 3 }", "1:19 ", "`big-endian`");
  one_error("component C { in p recieves M }", "1:20 ", "`receives`");
  one_error("requirement R { satisfied_by C }", "1:17 ", "`satisfied-by`");
  one_error("fn f() { retrun 1 }", "1:10 ", "`return`");
  one_error("property R: a leads too b", "1:21 ", "`to`");
  one_error(in_states("stat A { entry { } }"), "3:5 ", "`state`");
  one_error(in_states("A -> B on M if x premepts"), "3:22 ", "`preempts`");
  one_error(in_states("state A { initial }"), "3:15 ", "`pseudo initial`");
  one_error("banana B {\n  x y z\n}", "1:1 ", "expected a declaration, found `banana`");
}

TEST_CASE("what is never closed is shown where it opens") {
  one_error("const A = f(1, (2)", "1:12 ", "`(` is never closed");
  one_error("fn f() {\n  g(1\n  x = 2\n}", "2:4 ", "`(` is never closed");
  one_error("fn f() { g(a[1) }", "1:15 ", "`]`");
  one_error("component C {\n  var x = 1", "1:13 ", "add `}` before line 3");
  one_error(in_states("state A { pseudo initial\n    state B"), "3:13 ", "`{` is never closed");
  one_error("component C {\n  states {\n    state A\n}", "2:10 ", "`{` is never closed");
  one_error("requirement R { text \"abc }", "1:22 ", "string is never closed");
  one_error("requirement R \"abc {\n  property x\n}", "1:15 ", "string is never closed");
  CHECK(Read("component C {\n /* var x\n}").said() == "2:2 this comment is never closed; add `*/`\n");
}

TEST_CASE("braces too many or too few") {
  one_error("struct V x: f64; y: f64 }", "1:10 ", "add `{` before it");
  one_error("component C { fn f() -> u8 return 1 } }", "1:28 ", "add `{` before it");
  one_error("component C { protocol { opt; send a } }", "1:29 ", "expected `{`");
  CHECK(Read("component C { protocol {\n  opt\n  alt or { send a }\n  loop } }").said() == "");
  CHECK(Read("fn f() {\n  if x else { y = 1 }\n  for i in 0..1;\n  if x }").said() == "");
  one_error(in_states("Idle { pseudo initial }"), "3:5 ", "add `state`");
  one_error("message A }", "1:11 ", "closes nothing");
  one_error("component C\n  var x = 1\n}", "1:12 ", "expected `{`");
  one_error(in_states("state A }\n    state B"), "3:13 ", "closes nothing");
  one_error("fn f() {\n  if x\n    y = 1\n}", "2:7 ", "expected `{`");
  one_error(in_states("A -> B on M { f() }"), "3:17 ", "`do`");
}

TEST_CASE("lines that go on, or do not") {
  one_error("const A = 1 +", "1:14 ", "expected a value, found the end of the line");
  one_error("const A = (1 +", "1:15 ", "expected a value");
  one_error("const A = f(1 2,\n  3,\n  4\n)", "1:15 ", "comma");
  one_error("property R: a\n  and b", "2:3 ", "a line goes on after an operator");
  one_error("requirement R {\n  property a leads to b\n    within 1s\n}", "3:5 ", "a line goes on");
  one_error("message A message B", "1:11 ", "expected");
}

TEST_CASE("what may be said once") {
  one_error("message M { period 1ms; period 2ms }", "1:25 ", "only one `period`");
  one_error("message M { x: u8 in 0..1 range 0..2 }", "1:27 ", "only one");
  one_error(R"(requirement R { text "a"; text "b" })", "1:27 ", "only one `text`");
  one_error("component C { init { }; init { } }", "1:25 ", "only one `init`");
  one_error("component C { states; states }", "1:23 ", "only one `states`");
  one_error("case T { step { wait 1ms; wait 2ms } }", "1:27 ", "only one `wait`");
  one_error("case T { within 1ms expect never x }", "1:28 ", "found a second");
  one_error(in_states("state A { entry { }; entry { } }"), "3:26 ", "only one `entry`");
  one_error(in_states("A -> B on M after 1s"), "3:17 ", "one trigger");
  one_error(in_states("A -> B if x else"), "3:17 ", "one guard");
}

TEST_CASE("other mistakes") {
  one_error("fn f() { if x = 1 { y = 2 } else { y = 3 } }", "1:15 ", "`==`");
  one_error("fn f() { x == 1 }", "1:12 ", "`=` to assign");
  one_error("fn f() { x++ }", "1:11 ", "`+= 1`");
  one_error("fn f() { var x = 1 }", "1:10 ", "`let`");
  one_error("message brake-cmd", "1:9 ", "backticks");
  one_error("message M { period 20 ms }", "1:23 ", "`20ms`");
  one_error("message M { speed u8 }", "1:19 ", "`name: type`");
  one_error("enum E { A B C }", "1:12 ", "add `,`");
  one_error("# a comment", "1:1 ", "`//`");
  one_error("import “a.dbc”", "1:8 ", "typographic");
  one_error(R"(import "dbc\vehicle.dbc")", "1:12 ", "`/` in a path");
  one_error("property R: when x, p shall smile", "1:29 ", "`be in`, `send` or `satisfy`");
  one_error("property never x", "1:16 ", "`property R1: ...`");
  one_error("chain C { from a; to b }", "1:7 ", "`budget`");
  one_error("bound M.x in { }", "1:14 ", "at least one");
  one_error("failure-mode F { inject \"drop p.\" }", "1:33 ", "a name after `.`");
  one_error("failure-mode F { inject \"\" }", "1:26 ", "a fault");
  one_error("component C { contract { assume x after p } }", "1:43 ", "`within`");
}

TEST_CASE("a broken declaration keeps its name, and the ones around it") {
  const Read read(R"(const A = 1 2
mesage M {
  x: u8 scale
  y: u8
}
component C extends {
  var v: u8 = a && b
  fn f(x u8) {
    let y = )
    return y
  }
})");
  CHECK(read.diagnostics.errors() == 7);
  CHECK(read.file.constants.at(0).value.op == Op::Invalid);
  CHECK(row(read.file.messages, read.file.messages.at(0).fields) == "M | x, y");
  const Component& component = read.file.components.at(0);
  CHECK(row(component.base, component.variables, component.functions.at(0).parameters) == "- | v | x");
  CHECK(component.variables[0].initial->op == Op::Invalid);
  CHECK(component.functions[0].body.size() == 2);
}

TEST_CASE("names in text that was passed over may have been declarations") {
  const Read read("LIMIT = 5\nREQ-1.2 { }\ncomponent C { states { state A B, `C D` } }\nconst E = F");
  Model model;
  model.files.push_back(read.file);
  for (const char* name : {"LIMIT", "body.LIMIT", "body.REQ-1.2", "Seat[0].B", "C D"}) CHECK(model.may_have_lost(name));
  for (const char* name : {"F", "REQ-1.3", "body.X"}) CHECK_FALSE(model.may_have_lost(name));
}

TEST_CASE("deep nesting is one error") {
  const auto nested = [](const std::string& opening, const std::string& closing) {
    std::string text;
    for (int level = 0; level < 5'000; ++level) text += opening;
    for (int level = 0; level < 5'000; ++level) text += closing;
    return text;
  };
  one_error(nested("requirement R {", "}"), "1:", "nested more than 200");
  one_error(nested("while x {", "}"), "1:", "nested more than 200");
  one_error("fn f() {" + nested("if x {", "}") + "}", "1:", "nested more than 200");
  one_error("fn f() {" + nested("if x { } else ", "") + "{ } }", "1:", "nested more than 200");
  one_error(in_states(nested("state A {", "}")), "3:", "nested more than 200");
  one_error("component C { protocol {" + nested("loop {", "}") + "} }", "1:", "nested more than 200");
}

TEST_CASE("states that share a body cannot multiply without end") {
  std::string text;
  for (int level = 0; level < 20; ++level) text.insert(0, "state A, B {").append("}");
  one_error(in_states(text), "3:", "more than 10000 states");
}

TEST_CASE("a file that is not UTF-8 text gets one message") {
  const auto refusal = [](const std::string& bytes) {
    const Read read(bytes);
    CHECK(read.file.unreadable);
    CHECK(read.diagnostics.all().size() == 1);
    return read.said();
  };
  CHECK(refusal("\xFF\xFEm\0e\0"s).starts_with("1 this file is UTF-16"));
  CHECK(refusal("\0m\0e\0s"s).starts_with("1 this file is UTF-16"));
  CHECK(refusal("message A\r\n\0\0\0"s).starts_with("2:1 this file has a NUL byte"));
  CHECK(refusal("message A\r// é 5\xB0 \xE9").starts_with("2:7 this file is not UTF-8: it has the byte 0xB0"));
}

} // namespace
} // namespace archec::arche
