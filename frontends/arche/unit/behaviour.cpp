// Components, actions, machines, protocols and cases.
#include "reading.hpp"

namespace archec::arche {
namespace {

TEST_CASE("components") {
  const Clean read(R"(interface I { request A, B; reply C; contract { assume force in 0..1N } }
    port-type Diag: can { receives PING; sends PONG }
    component Ecu extends lib.Base {
      param p = 1
      var state: u8 in 0..3 = 2
      event a, b
      inout bus: can-fd receives A,
        B, sends C stale-after 2 * T provides I requires J satisfies R-1, R-2
      in request
      extern fn adc() -> u16 in 0..4095
      fn report(x: i32, y: u8[2],) every 50ms satisfies R-3
      on stale cmd { }
      on stale
      on cmd.A do raise(a)
      contract { guarantee always s.ok and x > 1 within 20ms after cmd.A }
      contract { assume eventually y }
    })");
  CHECK(row(read.file.interfaces[0].receives, read.file.interfaces[0].sends, read.file.port_types[0].medium) ==
        "A, B | C | can");
  const Component& ecu = read.file.components[0];
  CHECK(row(ecu.base, ecu.parameters[0].initial, ecu.variables[0].type->range, ecu.variables[0].initial, ecu.events) ==
        "lib.Base | 1 | 0..3 | 2 | a, b");
  const Port& bus = ecu.ports[0];
  CHECK(row(bus.type, bus.receives, bus.sends, bus.stale_after, bus.provides, bus.needs, bus.satisfies) ==
        "can-fd | A, B | C | 2 * T | I | J | R-1, R-2");
  CHECK((bus.direction == Direction::InOut && ecu.ports[1].direction == Direction::In));
  CHECK((ecu.functions[0].external && !ecu.functions[1].external));
  CHECK(row(ecu.functions[0].result->range, ecu.functions[1].parameters, ecu.functions[1].every) ==
        "0..4095 | x, y | 50ms");
  CHECK(row(ecu.handlers[0].trigger, ecu.handlers[1].trigger, ecu.handlers[2].trigger) == "cmd | stale | cmd.A");
  CHECK((ecu.handlers[0].trigger.kind == Trigger::Kind::Stale && ecu.handlers[1].trigger.kind == Trigger::Kind::On));
  const Clause& clause = ecu.contract[0];
  CHECK(row(clause.condition, clause.within, clause.after) == "s.ok and x > 1 | 20ms | cmd.A");
  CHECK((clause.mode == Clause::Mode::Always && !clause.assumes));
  CHECK((ecu.contract[1].mode == Clause::Mode::Eventually && ecu.contract[1].assumes));
}

TEST_CASE("actions") {
  const Clean read(R"(fn f() {
      let x: u8 = next(1)
      a[0].b += 1; let -= 2; await = in Idle
      if x { return }
      else if y
      { assert y }
      else { return -1 }
      for i in 0..3 { print(i,
         "x") }
      while True { await wait(5ms) }
    })");
  using enum Action::Kind;
  const Block& body = read.file.functions[0].body;
  std::vector<Action::Kind> kinds;
  for (const Action& action : body) kinds.push_back(action.kind);
  REQUIRE(kinds == std::vector{Let, AddTo, SubtractFrom, Assign, If, For, While});
  CHECK(body[0].operands[0].op == Op::Call);
  CHECK(row(body[0].type, body[1].operands, body[3].operands) == "u8 | a[0].b, 1 | await, in Idle");
  const Action& inner = body[4].otherwise.at(0);
  CHECK((body[4].body[0].kind == Return && inner.body[0].kind == Assert && body[6].body[0].kind == Await));
  CHECK(row(inner.otherwise[0].operands, body[5].name, body[5].body[0].operands, body[6].body[0].operands) ==
        "-1 | i | print(i, \"x\") | 5ms");
}

TEST_CASE("states") {
  const Clean read(R"(component C { states {
      state entry pseudo initial progress
      state A, E { history deep; pseudo end; entry { x = 1 }; exit do x = 2 } satisfies R-1
      state history { pseudo final; history; region Seat[N] { state on } }
      entry on M do { }
      history -> entry
    } })");
  const State& machine = *read.file.components[0].machine;
  REQUIRE(show(machine.children) == "entry, A, E, history");
  CHECK((machine.children[0].initial && machine.children[0].progress && !machine.children[0].final));
  for (const State& state : {machine.children[1], machine.children[2]}) {
    CHECK((state.history == History::Deep && state.end));
    CHECK(row(state.entry[0].operands, state.exit[0].operands, state.satisfies) == "x, 1 | x, 2 | R-1");
  }
  const State& last = machine.children[3];
  CHECK((last.final && last.history == History::Shallow && last.children[0].is_region));
  CHECK(row(last.children[0].count, last.children[0].children) == "N | on");
  CHECK(row(machine.transitions[0].item->source, machine.transitions[1].item->source) == "entry | history");
}

TEST_CASE("transitions") {
  const auto check = [](const std::string& text, Trigger::Kind kind, const std::string& expected) {
    CAPTURE(text);
    const Clean read("component C { states {\n" + text + "\n} }");
    const Transition& t = *read.file.components[0].machine->transitions.at(0).item;
    CHECK(t.trigger.kind == kind);
    CHECK(row(t.source, t.target, t.trigger.name, t.trigger.delay, t.guard, t.debounce, t.satisfies) +
              (t.is_else ? " else" : "") + (t.preempts ? " preempts" : "") + (t.effect.empty() ? "" : " do") ==
          expected);
  };
  using enum Trigger::Kind;
  check("A.B->S[1].C on p.M if x > 0 do { f() } satisfies R-1", On, "A.B | S[1].C | p.M | - | x > 0 | - | R-1 do");
  check("* -> F on stale cmd do x = 1 preempts", Stale, "- | F | cmd | - | - | - |  preempts do");
  check("A -> B after retries * 100ms if a", After, "A | B |  | retries * 100ms | a | - | ");
  check("A -> B on after 1s in On", After, "A | B |  | 1s | in On | - | ");
  check("A -> B if a and b > 90 for 50ms", None, "A | B |  | - | a and b > 90 | 50ms | ");
  check("A on M\n else", On, "A | - | M | - | - | - |  else");
  check("A -> B sometime if \"it rains\"", Sometime, "A | B |  | - | \"it rains\" | - | ");
  check("A maybe \"it rains\"", Maybe, "A | - |  | - | \"it rains\" | - | ");
}

TEST_CASE("protocols") {
  const Clean read(R"(component C { protocol { loop {
      alt { send p.a; receive b }
      or { internal c } or { }
      par { send a }
      and { opt { send b } }
    } } })");
  using enum Interaction::Kind;
  const auto& lines = read.file.components[0].protocol->at(0).branches.at(0);
  REQUIRE(lines.size() == 2);
  CHECK((lines[0].kind == Alt && lines[1].kind == Par && lines[1].branches.at(1)[0].kind == Opt));
  CHECK(show(lines[0].branches.at(0)) == "p.a, b");
  CHECK((lines[0].branches[0][1].kind == Receive && lines[0].branches[1][0].kind == Internal));
  CHECK(lines[0].branches.at(2).empty());
}

TEST_CASE("faults") {
  const Clean read(
      R"(failure-mode FM-1 { inject "delay p.port 5ms; stuck w[0].o f=0, M.g=True;clear; FM-2;noise p, 1 2" })");
  const auto& faults = read.file.failure_modes[0].inject;
  std::string all;
  for (const Fault& fault : faults) all += row(fault.verb, fault.target, fault.arguments) + "\n";
  CHECK(all ==
        "delay | p.port | 5ms\nstuck | w[0].o | f = 0, `M.g` = True\nclear | - | \nFM-2 | - | \nnoise | p | 1, 2\n");
  CHECK(faults[0].target->where == Location(read.source, 1, 35, 6));
}

TEST_CASE("a case's lines are its steps") {
  const Clean read(R"(test-plan TP { verifies R-1; case TC-01 {
      timeout 200ms; verifies R-2
      at 10ms do send(c.p, P(40))
      step { at 100ms; fault FM-RX; do { c.v += 2.0; f() }; wait 1ms; expect within 40ms: c in D }
      ramp c.v to -20 over 100ms every 10ms
      every 10ms do f()
      stub b.adc = 3000
      fire d: Idle -> Pressed
    } })");
  const Case& test = read.file.plans[0].cases[0];
  CHECK(row(read.file.plans[0].verifies, test.id, test.timeout, test.verifies) == "R-1 | TC-01 | 200ms | R-2");
  REQUIRE(test.steps.size() == 6);
  CHECK(row(test.steps[0].at, test.steps[0].stimuli[0].actions[0].operands) == "10ms | send(c.p, P(40))");
  const CaseStep& step = test.steps[1];
  CHECK(row(step.at, step.faults[0].verb, step.wait, step.expectations[0].duration) == "100ms | FM-RX | 1ms | 40ms");
  CHECK(step.stimuli[0].actions.size() == 2);
  const auto stimulus = [&](std::size_t line, Stimulus::Kind kind) {
    CHECK(test.steps[line].stimuli.at(0).kind == kind);
    return show(test.steps[line].stimuli[0].operands);
  };
  CHECK(stimulus(2, Stimulus::Kind::Ramp) == "c.v, -20, 100ms, 10ms");
  CHECK(stimulus(3, Stimulus::Kind::Every) == "10ms");
  CHECK(stimulus(4, Stimulus::Kind::Stub) == "b.adc, 3000");
  CHECK(stimulus(5, Stimulus::Kind::Fire) == "d, Idle, Pressed");
}

TEST_CASE("expectations") {
  const auto check = [](const std::string& text, Expectation::Mode mode, const std::string& expected) {
    CAPTURE(text);
    const Clean read("case T { " + text + " }");
    const CaseStep& step = read.file.cases[0].steps.at(0);
    CHECK(step.expectations.at(0).mode == mode);
    CHECK(row(step.at, step.expectations[0].duration, step.expectations[0].condition) == expected);
  };
  using enum Expectation::Mode;
  check("expect: a", Now, "- | - | a");
  check("at 5ms expect a", Now, "5ms | - | a");
  check("at 5ms within 1ms expect a", Within, "5ms | 1ms | a");
  check("expect within T (a or b)", Within, "- | T | a or b");
  check("expect a within 2ms", Within, "- | 2ms | a");
  check("expect once a within 2ms", Now, "- | - | once a within 2ms");
  check("expect (once a) within 2ms", Within, "- | 2ms | once a");
  check("expect always once a within 2ms", Always, "- | - | once a within 2ms");
  check("expect at 5ms -x < 1", At, "- | 5ms | -x < 1");
  check("expect never a and b", Never, "- | - | a and b");
  check("expect always: a", Always, "- | - | a");
  check("expect eventually a", Eventually, "- | - | a");
}

} // namespace
} // namespace archec::arche
