// `src/executor.rs`: the test that runs a binary's tasks on the real executor, and holds them to the simulator.
#include "wiring/binary.hpp"

namespace archec::embassy {

GeneratedFile Binary::write_executor_test(const Excerpt& excerpt) const {
  Source out = source(
      "src/executor.rs",
      "Runs the binary's threads on Embassy's executor, with embassy-time's mock driver for a clock. It is given what "
      "the simulator gives its parts, and must send what they send there, at the same times.");
  const Source::From from(out, excerpt.test != nullptr ? excerpt.test->where : plan_.written().where);
  out.use("crate::app");
  for (const Thread& thread : threads_) {
    out.line("struct {};", thread.placeholder);
    out.blank();
    write_placeholders(out, thread, thread.placeholder, true);
    out.add("#[embassy_executor::task]");
    out.begin({thread.task, {}, "!", "async"});
    out.line("app::{}(0, {}).await", thread.run, thread.placeholder);
    out.end();
  }
  out.doc(fmt::format("The first {} of {}.", format_duration(excerpt.end),
                      excerpt.test != nullptr ? "`" + excerpt.test->name + "`"
                                              : "a run in which nothing drives the system"));
  out.begin({"script", {"spawner: Spawner", "clock: &mock::Stepper"}, "", "async"});
  write_script(out, excerpt);
  out.end();

  Texts expected;
  for (const Excerpt::Output& output : excerpt.outputs) expected.push_back(expecting(out, output));
  out.add("#[test]");
  // A test that passes must have looked at something.
  if (excerpt.end == 0)
    out.add(R"(#[ignore = "the model lets this binary differ from the simulator from the very start"])");
  out.begin({excerpt.test != nullptr ? "follows_" + codegen::snake_case(excerpt.test->name) : "follows_a_free_run"});
  out.line("let expected = [{}];", joined(expected));
  out.add("mock::run(&app::BINARY, script, &expected);");
  out.end();
  return out.finish();
}

void Binary::write_script(Source& out, const Excerpt& excerpt) const {
  for (const Thread& thread : threads_) out.line("spawner.spawn({}().unwrap());", thread.task);
  std::vector<Excerpt::Input> inputs = excerpt.inputs;
  std::ranges::stable_sort(inputs, {},
                           [](const Excerpt::Input& input) { return std::pair(input.time, input.follows_timers); });
  Nanoseconds now = 0;
  for (const Excerpt::Input& input : inputs) {
    if (std::exchange(now, input.time) != input.time) out.line("clock.reach({}).await;", duration_text(now));
    if (input.follows_timers) out.add("clock.settle().await;");
    out.add(giving(out, input));
  }
  out.line("clock.reach({}).await;", duration_text(excerpt.end));
}

std::string Binary::text_of(Source& out, const prog::Expr& fields) const {
  ScopeOfNothing scope;
  const codegen::Tidied nothing;
  return Body(out, project_, scope, nothing).expressions().as(fields, fields.type).text;
}

/// By the way that a driver would take, unless that would give more than the simulator does.
std::string Binary::giving(Source& out, const Excerpt::Input& input) const {
  const Inlet& inlet = *std::ranges::find(inlets_, input.inlet, [](const Inlet& each) { return &each.plan; });
  const std::string fields = text_of(out, input.fields);
  if (!inlet.command.empty()) return fmt::format("app::{}({});", inlet.command, inlet.port.wrap(input.message, fields));
  if (inlet.deliveries.contains(input.message))
    return fmt::format("app::{}({});", inlet.deliveries.at(input.message), fields);
  // A frame has checksums and lacks other pages' fields, and each port that hears the bus gets it.
  const bool is_faithful = std::ranges::none_of(system_.messages[input.message].fields, [](const sys::Field& field) {
    return field.when || field.checksum || !field.unusable.empty();
  });
  if (is_faithful && hearers_of(input.message) == std::vector{&inlet})
    return fmt::format("mock::bring(&app::{}, {});",
                       buses_.at(codegen::frames_of(system_, input.message)[0]->bus).first,
                       string_literal(input.frame));
  return fmt::format("app::{}.post({}, time::now(), Arrival::Plain);", inlet.link,
                     inlet.port.wrap(input.message, fields));
}

std::string Binary::expecting(Source& out, const Excerpt::Output& output) const {
  Texts all;
  const auto add = [&](const std::string& what) {
    all.push_back(fmt::format("({}, {})", duration_text(output.time), what));
  };
  if (!output.frame.empty())
    add(fmt::format("mock::frame(&app::{}, {})", buses_.at(codegen::frames_of(system_, output.message)[0]->bus).first,
                    string_literal(output.frame)));
  if (deployment_.is_for_driver(output.from, output.message))
    add(fmt::format("mock::output({}, {})",
                    string_literal(prog::port_name(system_, output.from.part, output.from.port)),
                    part_of(output.from.part)
                        .component.port(output.from.port, true)
                        ->wrap(output.message, text_of(out, output.fields))));
  return joined(all);
}

} // namespace archec::embassy
