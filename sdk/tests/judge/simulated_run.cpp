#include "judge/simulated_run.hpp"

#include "system/logic.hpp"

#include <doctest/doctest.h>

namespace archec::judge::test {
namespace {

using Kind = sys::Observable::Kind;
using Scope = SimulatedRun::Scope;

constexpr Nanoseconds ms = 1'000'000;

Value n(std::int64_t number) { return Value::integer(number); }

/// Keeps what some observables were at the last step, as text.
struct Spy final : monitor::Watcher {
  const monitor::Engine* engine = nullptr;
  std::vector<sys::ObservableId> ids;
  std::string seen;

  monitor::Wake observe(monitor::Moment /*moment*/) override {
    seen.clear();
    for (const sys::ObservableId id : ids) seen += (seen.empty() ? "" : " ") + to_text(engine->observed()[id.index()]);
    return {.next_step = true};
  }
};

/// Two parts with two ports each, and `message M { page: u8 in 0..2; heat: u8 when page == 1 invalid 255; pair: u8[2]
/// }`.
struct Bench {
  sys::System system;
  sys::MessageId m = system.messages.add({.name = "M"});
  sys::FieldId page{0}, heat{1}, pair{2};
  sys::ComponentId component = system.components.add({});
  sys::PortId in = system.components[component].ports.add({.name = "in", .input = true, .receives = {m}});
  sys::PortId out = system.components[component].ports.add({.name = "out", .output = true, .sends = {m}});
  sys::PartId a = system.parts.add({.name = "a", .component = component});
  sys::PartId b = system.parts.add({.name = "b", .component = component});
  std::optional<SimulatedRun> run;
  Spy spy;
  std::array<Value, 2> items;
  std::array<Value, 3> values;

  Bench() {
    for (int i = 0; i < 3; ++i) system.types.add({.kind = sys::Type::Kind::Bool, .bits = 1});
    const sys::TypeId byte = system.types.add({.kind = sys::Type::Kind::Integer, .bits = 8});
    const sys::TypeId few = system.types.add({.kind = sys::Type::Kind::Integer, .bits = 8, .range = {{n(0), n(2)}}});
    const sys::TypeId two = system.types.add({.kind = sys::Type::Kind::Array, .element = byte, .length = 2});
    sys::Table<sys::Field>& fields = system.messages[m].fields;
    fields.add({.name = "page", .type = few, .signals = {{0, 8}}});
    fields.add({.name = "heat",
                .type = byte,
                .signals = {{8, 8}},
                .when = {{page, {{n(1), n(1)}}}},
                .invalid = {{n(255), n(255)}}});
    fields.add({.name = "pair", .type = two, .signals = {{16, 8}, {24, 8}}});
  }

  void start(const std::vector<sys::Observable>& watched, Scope scope = Scope::Formulas) {
    for (const sys::Observable& what : watched) spy.ids.push_back(system.observables.add(what));
    spy.engine = &run.emplace(system, scope).engine();
    run->engine().add(spy, {.reads = spy.ids});
    run->prepare();
  }
  /// Each passage reuses the same storage, as a simulator's does.
  sys::Passage at(sys::PartId part, sys::PortId port, int on_page = 0, int value = 0) {
    items = {n(value), n(value + 1)};
    values = {n(on_page), n(value), Value::list(items)};
    return {part, port, m, values};
  }
  std::string step() {
    run->step();
    return spy.seen;
  }
  std::string publish(Nanoseconds time, int on_page, int value) {
    run->advance_to(time);
    run->publishes(at(a, out, on_page, value));
    items = {};
    return step();
  }
  /// `always what`
  void require(const std::string& id, const sys::Observable& what) {
    const sys::Expr read{sys::Op::Observed, sys::types::boolean, system.observables.add(what).index()};
    system.checks.push_back({.id = id, .properties = {{.claim = sys::atom(read, id)}}});
  }
};

TEST_CASE_FIXTURE(Bench, "events hold where they are told, for one step") {
  start({{Kind::Sent, m},
         {Kind::Sent, m, {}, a},
         {Kind::Sent, m, {}, b},
         {Kind::Received, m, {}, b, in},
         {Kind::SentCount, m},
         {Kind::ReceivedCount, m}});
  CHECK_FALSE(run->reads_fields({a, out, m}));
  run->sends({a, out, m});
  CHECK(step() == "0 1 0 0 0 0");
  run->publishes({a, out, m});
  CHECK(step() == "1 0 0 0 1 0");
  run->receives({b, in, m}, true);
  CHECK(step() == "0 0 0 1 1 0");
  run->receives({a, in, m}, false);
  CHECK(step() == "0 0 0 0 1 1");
}

TEST_CASE_FIXTURE(Bench, "each port has its own last value") {
  start({{Kind::Field, m, heat},
         {Kind::Field, m, heat, a, out},
         {Kind::Field, m, heat, b, in},
         {Kind::Carried, m, heat, b, in}});
  CHECK(run->reads_fields({a, out, m}));
  CHECK(run->reads_fields({.message = m}));
  CHECK_FALSE(run->reads_fields({a, in, m}));
  run->sends(at(a, out, 1, 7));
  run->publishes(at(a, out, 1, 8));
  CHECK(step() == "8 7 unknown 0");
  run->receives(at(b, in, 1, 9), false);
  CHECK(step() == "8 7 9 1");
  run->receives(at(b, in, 0, 0), false);
  CHECK(step() == "8 7 9 0");
}

TEST_CASE_FIXTURE(Bench, "an invalid value is unknown, and another page changes nothing") {
  start({{Kind::Field, m, heat}, {Kind::Previous, m, heat}, {Kind::Raw, m, heat}, {Kind::Valid, m, heat}});
  CHECK(publish(0, 1, 7) == "7 unknown 7 1");
  CHECK(publish(1, 2, 0) == "7 unknown 7 1");
  CHECK(publish(2, 1, 255) == "unknown 7 255 0");
}

TEST_CASE_FIXTURE(Bench, "lists outlast the passage that brought them") {
  start({{Kind::Field, m, pair}, {Kind::Previous, m, pair}, {Kind::Interval, m}, {Kind::LogTime, m}});
  CHECK(publish(2, 0, 1) == "[1, 2] unknown unknown 2");
  CHECK(publish(5, 0, 3) == "[3, 4] [1, 2] 3 5");
  CHECK(publish(9, 0, 5) == "[5, 6] [3, 4] 4 9");
}

TEST_CASE_FIXTURE(Bench, "a field that was never sent is no pass, and a variable is the caller's to set") {
  const sys::VariableId ready = system.components[component].variables.add({"ready", {}, {}, sys::types::boolean});
  require("of a variable", {.kind = Kind::Variable, .part = a, .variable = ready});
  require("of a field", {Kind::Field, m, heat});
  start({});
  run->engine().set(sys::ObservableId(0), n(1));
  publish(0, 0, 1);
  const std::vector<Result> results = run->conclude("test", ms);
  REQUIRE(results.size() == 2);
  CHECK(results[0].verdict() == Verdict::Pass);
  CHECK(results[1].verdict() == Verdict::NotCheckable);
  CHECK(results[1].message() == "the run never shows a value of `M.heat`");
}

TEST_CASE_FIXTURE(Bench, "built-in checks, in words that have no logs in them") {
  system.components[component].ports[in].stale_after = 10 * ms;
  start({}, Scope::All);
  publish(3 * ms, 3, 0);
  run->advance_to(8 * ms);
  run->receives(at(b, in), false);
  step();
  std::string verdicts;
  for (const Result& result : run->conclude("simulate", 15 * ms)) {
    verdicts += result.id() + (result.first() ? " fails at " + format_duration(*result.first()) : " holds") + "; ";
    CHECK(result.message().find("log") == std::string::npos);
    CHECK_FALSE(result.first_log_time());
  }
  CHECK(verdicts == "stale-after a.in M fails at 10ms; stale-after b.in M holds; range M.page fails at 3ms; ");
}

} // namespace
} // namespace archec::judge::test
