// The System that a model becomes.
#include "elaborated.hpp"

#include <fmt/core.h>

namespace archec::arche {
namespace {

/// The items as `describe` gives them, parted by ", ".
template <class Items, class Describe>
std::string each(const Items& items, const Describe& describe) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + describe(item);
  return text;
}

/// "start|bits", with `B` if it is big-endian.
std::string layout(const sys::Message& message) {
  return each(message.fields, [](const sys::Field& field) {
    return each(field.signals, [](const wire::Signal& signal) {
      return fmt::format("{}|{}{}", signal.start, signal.bits, signal.big_endian ? "B" : "");
    });
  });
}

TEST_CASE("layouts") {
  const Sound model(R"(
    enum Mode { Off, Far = 256 }
    struct Pair { a: bool; b: i3[2] }
    message PACKED { mode: Mode; pair: Pair; real: f32 }
    message PLACED { a: u4 at 32; b: u4; c: u12 at 7 big-endian; d: u4 big-endian }
    message SIZED { size 8; period 10ms tolerance 25%; a: u8 scale 0.5 offset -40 invalid 87.5 }
    message COPY = SIZED
    extend message SIZED { a at 16 })");
  const auto message = [&](const char* name) -> const sys::Message& {
    return model.system->messages[model.system->messages.find(name)];
  };
  CHECK(layout(message("PACKED")) == "0|16, 16|1, 17|3, 20|3, 23|32");
  CHECK(message("PACKED").size == 7);
  CHECK(layout(message("PLACED")) == "32|4, 36|4, 7|12B, 11|4B");
  CHECK(message("PLACED").size == 5);
  CHECK(message("SIZED").tolerance == 2'500'000);
  CHECK(to_text(message("SIZED").fields.begin()->invalid.at(0).low) == "255");
  CHECK(layout(message("COPY")) == "16|8");
  CHECK(message("COPY").size == 8);
  CHECK_FALSE(message("COPY").period);
}

TEST_CASE("what a component inherits") {
  const Sound model(R"(
    component Base {
      param limit: u8 in 0..9 = 1
      fn f() -> u8 { return 1 }
      init { print(1) }
      states { state A { state X; entry { print(1) } }; state B; A -> B if "base" }
    }
    component Derived extends Base {
      param limit = 2
      fn f() -> u8 { return 2 }
      init { print(2) }
      states {
        B -> A if "first"
        state A { state Y pseudo initial; entry { print(2) }; X -> Y if "second" }
        for i in 0..1 { A -> B if "third" }
        for i in 1..limit - 2 { A -> B if "never" }
      }
    }
    system S { part p: Derived })");
  const sys::Component& component = model.system->component_of(sys::PartId(0));
  const sys::Machine& machine = component.machine;
  const auto printed = [](const sys::Action& action) { return to_text(action.operands.at(0).value); };
  CHECK(each(machine.states, [](const sys::State& state) { return "." + state.path; }) == "., .A, .A.X, .B, .A.Y");
  const sys::State& a = machine.states[machine.find("A").at(0)];
  CHECK(machine.states[a.initial].name == "Y");
  CHECK(each(a.entry.actions, printed) == "1, 2");
  CHECK(each(component.init.actions, printed) == "1, 2");
  CHECK(each(machine.transitions, [](const sys::Transition& t) { return t.guard.text; }) ==
        "first, second, third, third, base");
  CHECK(each(component.functions, [&](const sys::Function& f) { return each(f.body.actions, printed); }) == "2");
  CHECK(model.system->types[component.parameters.begin()->type].range->high == Value::integer(9));
  CHECK(model.system->components[model.system->components.find("Base")].abstract);
}

TEST_CASE("variants, nested parts and links") {
  const Sound model(R"(
    component Wheel { param side: u8; in cmd }
    component Axle {
      in cmd
      part wheel[2]: Wheel(index)
      for i in 0..1 { link cmd -> wheel[i].cmd { latency 1..2ms; queue 4 } }
      for i in 0..-1 { link cmd -> wheel[0].cmd }
    }
    system Car { part front, rear: Axle })");
  const sys::System& system = *model.system;
  CHECK(each(system.parts, [&](const sys::Part& part) {
          return part.name + each(system.components[part.component].parameters,
                                  [](const sys::Variable& p) { return "=" + to_text(p.initial); });
        }) == "front, front.wheel[0]=0, front.wheel[1]=1, rear, rear.wheel[0]=0, rear.wheel[1]=1");
  CHECK(system.components.size() == 3);
  CHECK(system.parts[system.parts.find("rear.wheel[1]")].parent == system.parts.find("rear"));
  CHECK(each(system.links, [&](const sys::Link& link) {
          return fmt::format("{}{}>{}", link.from.own ? "own " : "", system.parts[link.from.part].name,
                             system.parts[link.to.part].name);
        }) == "own front>front.wheel[0], own front>front.wheel[1], own rear>rear.wheel[0], own rear>rear.wheel[1]");
  const sys::Link& link = *system.links.begin();
  CHECK(fmt::format("{} {} {}", link.least_latency, link.greatest_latency, link.queue) == "1000000 2000000 4");
}

TEST_CASE("clauses in the form in which they are compared") {
  const Sound model(R"(
    message CMD { force: u16 unit "N"; on: bool; lag: u16 unit "ms"; wheel: u8[2] }
    message ACK { ok: bool }
    interface Service { request CMD; reply ACK; contract { assume lag < 5; guarantee on; guarantee ok } }
    component C {
      inout p provides Service
      contract {
        assume p.force in 0..10N and not p.on and 3 < p.wheel[1] and not p.lag in 1..2s
        guarantee p.ok or p.on within 20ms after p.CMD
      }
    })");
  const auto term = [](const sys::Term& of) {
    constexpr std::array relations{"==", "!=", "<", "<=", ">", ">=", "in", "outside"};
    const std::string fields = each(of.fields, [](const sys::PortField& field) { return field.path; });
    if (!of.comparison) return "(" + fields + ")";
    const auto& [relation, value, high, unit, admits_nan] = *of.comparison;
    return fmt::format("{} {} {}{}{}", fields, relations.at(static_cast<std::size_t>(relation)), to_text(value),
                       high.known() ? ".." + to_text(high) : "", unit);
  };
  const std::vector<sys::Clause>& contract = model.system->components.begin()->contract;
  REQUIRE(contract.size() == 4);
  CHECK(each(contract[0].terms, term) ==
        "force in 0..10N, on == 0, wheel[1] > 3, lag outside 1000000000..2000000000ns");
  CHECK(each(contract[1].terms, term) == "(ok, on)");
  CHECK(contract[1].within == 20'000'000);
  CHECK(contract[1].after_message == model.system->messages.find("CMD"));
  CHECK(each(contract[2].terms, term) == "lag < 5000000ns");
  CHECK(each(contract[3].terms, term) == "ok != 0");
}

TEST_CASE("cases") {
  const Sound model(R"(
    message M { a: u8; b: u8 }
    component C { in rx receives M; var v: f64; states { state A, B; A -> B on M; A -> B maybe } }
    system Car { part p: C }
    system Bench { part rig: C }
    requirement R1
    requirement R2 { verified-by TP }
    failure-mode FM { inject "stuck p.rx M.b = 7; delay p.rx 5ms" }
    test-plan TP {
      verifies R1
      case TC {
        step { expect within 4ms: p in B; wait 2ms; do send(p.rx, M(b = 3)); fault FM; at 1ms }
        fire p: A -> B
        ramp p.v to 2 over 10ms every 5ms
      }
      case ELSEWHERE { expect rig in A }
    })");
  const sys::System& system = *model.system;
  const sys::Case& test = system.cases[system.cases.find("TP/TC")];
  CHECK(each(test.verifies, [&](sys::RequirementId id) { return system.requirements[id].name; }) == "R1, R2");
  REQUIRE(test.steps.size() == 3);
  const sys::CaseStep& step = test.steps[0];
  CHECK(step.at == 1'000'000);
  CHECK(step.wait == 2'000'000);
  CHECK(step.faults.at(0).mode == system.failure_modes.find("FM"));
  CHECK(step.expectations.at(0).mode == sys::Expectation::Mode::Within);
  CHECK(step.expectations.at(0).duration == 4'000'000);
  CHECK(each(step.stimuli.at(0).body.actions.at(0).operands, [](const sys::Expr& e) { return to_text(e.value); }) ==
        "0, 3");
  CHECK(test.steps[1].stimuli.at(0).transitions == std::vector{sys::TransitionId(1)});
  CHECK(test.steps[2].stimuli.at(0).period == 5'000'000);
  CHECK(each(system.failure_modes.begin()->inject, [](const sys::Fault& fault) {
          const sys::FaultArgument& argument = fault.arguments.at(0);
          return fmt::format("{} {}{}={}", fault.verb, argument.message ? "M." : "", argument.name,
                             to_text(argument.value.value));
        }) == "stuck M.b=7, delay =5000000");
  CHECK(system.cases[system.cases.find("TP/ELSEWHERE")].skipped ==
        "it speaks of `rig`, which is not in the system `Car`");
}

} // namespace
} // namespace archec::arche
