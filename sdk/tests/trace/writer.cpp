#include "trace/writer.hpp"

#include "folder.hpp"

#include "base/whole_file.hpp"

#include <doctest/doctest.h>
#include <fcntl.h>
#include <unistd.h>

namespace archec::trace::test {
namespace {

constexpr Nanoseconds ms = 1'000'000;

Value n(std::int64_t number) { return Value::integer(number); }

struct Writing : Folder {
  sys::System system;
  sys::TypeId byte = system.types.add({.kind = sys::Type::Kind::Integer, .bits = 8});
  sys::TypeId flag = system.types.add({.kind = sys::Type::Kind::Bool, .bits = 1});
  sys::TypeId pair = system.types.add({.kind = sys::Type::Kind::Struct, .members = {{"on", flag}, {"n", byte}}});
  sys::MessageId cmd = system.messages.add({.name = "CMD", .size = 2});
  sys::MessageId wide = system.messages.add({.name = "WIDE", .size = 9});
  sys::MessageId inner = system.messages.add({.name = "INNER"});
  sys::PartId part = system.parts.add({.name = "car.ctrl", .component = system.components.add({})});
  sys::Component& component = system.components[sys::ComponentId(0)];
  sys::PortId port = component.ports.add({.name = "cmd"});
  sys::VariableId last = component.variables.add({.name = "last", .type = pair});
  std::array<sys::StateId, 2> states{component.machine.states.add({.path = "Lamp.On"}),
                                     component.machine.states.add({.path = "Pump.Low"})};
  std::array<Value, 2> on_page{n(1), n(171)};
  std::array<Value, 2> off_page{n(0), n(171)};

  Writing() {
    sys::Table<sys::Field>& fields = system.messages[cmd].fields;
    const sys::FieldId page = fields.add({.name = "page", .type = byte, .signals = {{0, 8}}});
    fields.add({.name = "heat", .type = byte, .signals = {{8, 8}}, .when = {{page, {{n(1), n(1)}}}}});
    const sys::BusId body = system.buses.add({.name = "body", .channels = {"can1", "2"}});
    const sys::BusId chassis = system.buses.add({.name = "chassis"});
    system.routes.add({.message = cmd, .bus = body, .id = 0x2A});
    system.routes.add({.message = cmd, .bus = chassis, .id = 0x2B});
    system.routes.add({.message = wide, .bus = chassis, .id = 0x1FF, .extended = true, .fd = true});
  }

  void tell_all(Writer& writer) {
    writer.states(0, part, states);
    writer.variable(0, part, last, Value::list(on_page));
    writer.observe(0);
    writer.move(10 * ms, "tick", std::array<std::int64_t, 2>{0, -2});
    writer.sends(10 * ms, {part, port, cmd, on_page});
    writer.publishes(10 * ms, {part, port, cmd, off_page});
    writer.publishes(10 * ms, {part, port, inner, {}});
    writer.states(10 * ms, part, std::span(states).first(1));
    writer.observe(10 * ms);
    writer.move(11 * ms, "tock", {});
    writer.receives(11 * ms, {part, port, inner, {}}, false);
    writer.receives(11 * ms, {part, port, wide, {}}, true);
    writer.drops(11 * ms, {part, port, inner, {}}, "drop ctrl.cmd");
    writer.prints(11 * ms, {}, "a \"b\"\n");
    writer.fails(11 * ms, part, "overflow");
  }
};

TEST_CASE_FIXTURE(Writing, "JSON lines hold all of a run") {
  const auto writer = open(system, file("new/run.jsonl"), {"TP/TC", 3});
  tell_all(*writer);
  CHECK(writer->finish(20 * ms + 1, false).empty());
  CHECK(read_file(path / "new/run.jsonl") == R"({"t": 0.000, "trace": 1, "case": "TP/TC", "seed": 3}
{"t": 0.000, "part": "car.ctrl", "state": ["Lamp.On", "Pump.Low"]}
{"t": 0.000, "part": "car.ctrl", "vars": {"last": {"on": true, "n": 171}}}
{"t": 0.000, "step": true}
{"t": 0.010, "move": "tick", "choices": [0, -2]}
{"t": 0.010, "part": "car.ctrl", "port": "cmd", "sends": "CMD", "fields": {"page": 1, "heat": 171}}
{"t": 0.010, "message": "CMD", "fields": {"page": 0}}
{"t": 0.010, "message": "INNER", "fields": {}}
{"t": 0.010, "part": "car.ctrl", "state": "Lamp.On"}
{"t": 0.010, "step": true}
{"t": 0.011, "move": "tock"}
{"t": 0.011, "part": "car.ctrl", "port": "cmd", "receives": "INNER", "fields": {}}
{"t": 0.011, "part": "car.ctrl", "port": "cmd", "receives": "WIDE", "fields": {}, "passes-on": true}
{"t": 0.011, "part": "car.ctrl", "port": "cmd", "dropped": "INNER", "cause": "drop ctrl.cmd", "fields": {}}
{"t": 0.011, "print": "a \"b\"\u000a"}
{"t": 0.011, "part": "car.ctrl", "error": "overflow"}
{"t": 0.020000001, "end": true}
)");
}

TEST_CASE_FIXTURE(Writing, "a candump log has one frame for each published message") {
  const auto writer = open(system, file("run.log"), {});
  writer->publishes(0, {part, port, cmd, on_page});
  writer->publishes(1500 * ms, {part, port, wide, {}});
  writer->publishes(1500 * ms + 7, {part, port, cmd, off_page});
  CHECK(writer->finish(1500 * ms + 7, false).empty());
  CHECK(read_file(path / "run.log") == "(0000000000.000000) can1 02A#01AB\n"
                                       "(0000000001.500000) chassis 000001FF##0000000000000000000000000\n"
                                       "(0000000001.500000007) can1 02A#0000\n");
}

TEST_CASE_FIXTURE(Writing, "a candump log warns once of all that it lacks") {
  const auto writer = open(system, file("run.log"), {});
  tell_all(*writer);
  const std::vector<Diagnostic> warnings = writer->finish(25 * ms, false);
  REQUIRE(warnings.size() == 1);
  CHECK(warnings[0].code() == "partial-trace");
  CHECK(warnings[0].message().ends_with(
      "(`INNER`), states, variables, 1 dropped message, the error that ended the run, the 10ms before the first "
      "frame and the 15ms after the last frame"));
  CHECK(read_file(path / "run.log") == "(0000000000.010000) can1 02A#0000\n");
}

TEST_CASE_FIXTURE(Writing, "a trace that is not finished leaves no file") {
  for (const char* name : {"run.jsonl", "run.log"}) tell_all(*open(system, file(name), {}));
  CHECK(std::filesystem::is_empty(path));
}

TEST_CASE_FIXTURE(Writing, "a descriptor that leads to an ordinary file is written through, and not replaced") {
  const int descriptor = creat((path / "out").c_str(), 0600);
  open(system, {.text = fmt::format("/dev/fd/{}", descriptor)}, {})->finish(0, false);
  close(descriptor);
  CHECK(read_file(path / "out") == "{\"t\": 0.000, \"trace\": 1}\n{\"t\": 0.000, \"end\": true}\n");
}

TEST_CASE_FIXTURE(Writing, "where a trace may go") {
  Sources inputs;
  open(system, file("input.jsonl"), {})->finish(0, false);
  inputs.add(path / "input.jsonl");
  const auto refused = [&](const char* name) {
    return !refusal([&] { check_destination(file(name), inputs); }).empty();
  };
  for (const char* name : {"a.jsonl", "a.JSON", "a.ndjson", "a.log", "a"}) CHECK_FALSE(refused(name));
  for (const char* name : {"a.blf", "a.jsonl.gz", "./input.jsonl", "."}) CHECK(refused(name));
}

} // namespace
} // namespace archec::trace::test
