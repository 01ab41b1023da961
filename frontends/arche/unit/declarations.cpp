// Data, systems, deployment, requirements and comments.
#include "reading.hpp"

namespace archec::arche {
namespace {

TEST_CASE("constants and types") {
  const Clean read(R"(const N: u8 = 5; const T = N *
      2ms
    enum Mode: u2
    {
      Off, Manual
      /// Hands off.
      Auto = 3,
    }
    type Grid = body.Cell[2][] unit "°C" range -40..125
    struct V { x: f64, state: u8 invalid 1, 2, size: bool })");
  const File& file = read.file;
  CHECK(row(file.constants[0].type, file.constants[1].value) == "u8 | N * 2ms");
  CHECK(row(file.enums[0].labels, file.enums[0].labels[2].value) == "Off, Manual, Auto | 3");
  CHECK(file.enums[0].labels[2].doc == "Hands off.");
  const TypeRef& grid = file.aliases[0].type;
  CHECK(row(grid.name, grid.lengths, grid.range) == "body.Cell | 2, - | -40..125");
  CHECK(grid.unit == "°C");
  CHECK(row(file.structs[0].members, file.structs[0].members[1].invalid) == "x, state, size | 1, 2");
}

TEST_CASE("messages") {
  const Clean read(R"(message watchdog
    message SPEED: f32 in 0..70m/s { period 10ms }
    message Rear = sensors.Scan
    message M {
      period 20ms tolerance 10%; size 8
      period: u8 offset -40 little-endian scale 1/2 at 3
      counter: u4 counter 0..14 big-endian when page in {1, 3..4} invalid 14, 20..30
      crc: u8 checksum crc8-j1850 data-id [1, 2] when page == 1
    }
    extend message b.E { period FAST; period counter in 0..3; size invalid 655.35 })");
  const auto& messages = read.file.messages;
  CHECK(row(messages[0].fields, messages[1].fields, messages[1].period, messages[2].same_as) ==
        " | value | 10ms | sensors.Scan");
  CHECK(row(messages[3].period, messages[3].tolerance, messages[3].size) == "20ms | 10% | 8");
  const auto& fields = messages[3].fields;
  CHECK(row(fields[0].name, fields[0].offset, fields[0].scale, fields[0].start_bit) == "period | -40 | 1 / 2 | 3");
  CHECK(fields[0].big_endian == false);
  CHECK(fields[1].big_endian == true);
  CHECK(row(fields[1].counter_range, fields[1].when->selector, fields[1].when->values, fields[1].invalid) ==
        "0..14 | page | 1, 3..4 | 14, 20..30");
  CHECK(row(fields[2].checksum->algorithm, fields[2].checksum->data_id, fields[2].when->values) ==
        "crc8-j1850 | [1, 2] | 1");
  const Message& extension = read.file.extensions[0];
  CHECK(row(extension.name, extension.period, extension.fields, extension.fields[0].type.range) ==
        "b.E | FAST | period, size | 0..3");
  CHECK(extension.fields[0].counter);
}

TEST_CASE("systems, deployment and imports") {
  const Clean read(R"(import "a b.dbc" as body on chassis
    system Car {
      part wheel[4], spare: lib.Ecu(limit = 900) satisfies R-1
      for i in 0..3 { for j in 0..1 { link c.cmd->wheel[i].cmd { latency 1..2ms; queue 4 } } }
      link diag <-> spare.diag { lossy }
    }
    deployment {
      bus chassis: can-fd { bitrate 500_000, data-bitrate 2000000; channel "can0", 1 }
      route M on chassis { id 0x100 extended; fd; j1939 }
      route N on ros { topic "/odom" }
      binary fw { thread main { period 10ms; runs wheel[0], spare } }
    })");
  const File& file = read.file;
  CHECK(row(file.imports[0].path, file.imports[0].prefix, file.imports[0].bus) == "a b.dbc | body | chassis");
  const Component& car = file.systems[0];
  CHECK(row(car.parts, car.parts[0].count, car.parts[1].count, car.parts[1].component, car.parts[0].arguments,
            car.parts[0].satisfies) == "wheel, spare | 4 | - | lib.Ecu | limit = 900 | R-1");
  const Link& link = *car.links[0].body[0].body[0].item;
  CHECK(row(car.links[0].loop.range, link.from, link.to, link.latency, link.queue) ==
        "0..3 | c.cmd | wheel[i].cmd | 1..2ms | 4");
  CHECK((car.links[1].item->both_ways && car.links[1].item->lossy && !link.both_ways && !link.lossy));
  const Bus& bus = file.buses[0];
  CHECK(row(bus.medium, bus.bitrate, bus.data_bitrate, bus.channels) == "can-fd | 500_000 | 2000000 | \"can0\", 1");
  CHECK((file.routes[0].extended && file.routes[0].fd && file.routes[0].j1939 && !file.routes[1].extended));
  CHECK(file.routes[1].topic == "/odom");
  CHECK(row(file.routes[0].id, file.binaries[0].threads[0].runs) == "0x100 | wheel[0], spare");
}

TEST_CASE("requirements") {
  const Clean read(R"(requirement REQ-BRK-1.2 "Title" {
  text "Prose."
  property a implies
    b leads to
    c
  property When p receives M,
    p shall send N within 5ms.
  metric x.shall < 1
  satisfied-by Ecu, Ecu.report
  verified-by TP-1a/TC-01, TP-2; verify { tests TC-3 }
  derived-from 4.1e3
  property R-CHILD: y
}
trace satisfies Ecu.Idle->R-1
trace verifies TP/TC-1->R-1, R-2
monitor period, stale-after while on for 1s
bound ADC.pack in { 0, 10..20, })");
  const Requirement& requirement = read.file.requirements[0];
  CHECK(row(requirement.id, requirement.properties, requirement.metrics, requirement.sentences[0].within) ==
        "REQ-BRK-1.2 | a implies b leads to c | x.shall < 1 | 5ms");
  CHECK(requirement.title == "Title");
  CHECK(requirement.text->where == Location(read.source, 2, 9, 6));
  CHECK(requirement.properties[0].where == Location(read.source, 3, 12, 9));
  CHECK(row(requirement.satisfied_by, requirement.verified_by, requirement.derived_from, requirement.children[0].id) ==
        "Ecu, Ecu.report | TP-1a/TC-01, TP-2, TC-3 | 4.1e3 | R-CHILD");
  const File& file = read.file;
  CHECK(row(file.satisfactions[0].element, file.verifications[1].test, file.verifications[1].requirement) ==
        "Ecu.Idle | TP/TC-1 | R-2");
  CHECK(row(file.monitor_conditions[0].checks, file.monitor_conditions[0].condition, file.bounds[0].values) ==
        "period, stale-after | on for 1s | 0, 10..20");
}

TEST_CASE("while blocks condition all that is inside") {
  const Clean read(R"(while a and b for 2s {
      while c for 1s or d { metric M1: x < 1; chain CH { from p receives M; to q sends N; budget 3ms } }
      requirement R { requirement R.1 }
    }
    property OUTSIDE: x)");
  const auto& requirements = read.file.requirements;
  CHECK(show(requirements[0].conditions) == "(a and b) for 2s, c for 1s or d");
  CHECK(show(requirements[1].children[0].conditions) == "(a and b) for 2s");
  CHECK(requirements[2].conditions.empty());
  const Chain& chain = read.file.chains[0];
  CHECK(row(chain.from, chain.to, chain.budget) == "p receives M | q sends N | 3ms");
  CHECK(chain.conditions.size() == 2);
}

TEST_CASE("comments") {
  const Clean read(R"(/// One.
///   Two.
//// Not this.
// archec: allow a-1, b -- why
/* archec: allow c */

message A // archec: allow d: why
const S = "// archec: allow e" /* a
  b */ message B)");
  CHECK(read.file.messages[0].doc == "One.\n  Two.");
  CHECK(read.file.messages[1].doc.empty());
  std::string allowed;
  for (const Allowance& allowance : read.file.allowances)
    allowed += allowance.code.text + "@" + std::to_string(allowance.line) + " ";
  CHECK(allowed == "a-1@7 b@7 c@7 d@7 ");
  CHECK(read.file.allowances[1].code.where == Location(read.source, 4, 23, 1));

  for (const char* bad : {"alow a", "allow", "allow a b", "allow a,", "allow A", "allow -- why"}) {
    const Read malformed(std::string("message A // archec: ") + bad);
    REQUIRE(malformed.diagnostics.all().size() == 1);
    CHECK(malformed.diagnostics.all()[0].severity() == Severity::Warning);
    CHECK(malformed.file.allowances.empty());
  }
}

TEST_CASE("any line ending gives the same places") {
  for (const std::string ending : {"\n", "\r\n", "\r"}) {
    const Clean read(
        std::string("\xEF\xBB\xBF/// é").append(ending).append("message A").append(ending).append("/*é*/\tmessage B"));
    CHECK(read.file.messages[0].doc == "é");
    CHECK(read.file.messages[1].name.where == Location(read.source, 3, 15, 1));
  }
}

} // namespace
} // namespace archec::arche
