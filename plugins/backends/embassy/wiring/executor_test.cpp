// `src/executor.rs`: the test that runs a binary's tasks on the real executor, and holds them to the simulator.
#include "wiring/binary.hpp"

#include "wiring/reading.hpp"

namespace archec::embassy {

GeneratedFile Binary::write_executor_test(const Excerpt& excerpt) const {
  Source out = source(
      "src/executor.rs",
      "Runs the binary's threads on Embassy's executor, with embassy-time's mock driver for a clock. It is given what "
      "the simulator gives its parts, and must send what they send there, at the same times. At each period its "
      "variables and states must be theirs too.");
  const Source::From from(out, excerpt.test != nullptr ? excerpt.test->where : plan_.written().where);
  out.use("crate::app");
  for (const Thread& thread : threads_) {
    out.line("struct {};", thread.placeholder);
    out.blank();
    write_placeholders(out, thread, &excerpt);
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

  std::multimap<Nanoseconds, std::string> by_time;
  for (const Recording::Change& change : excerpt.changes) by_time.emplace(change.time, expecting(change));
  for (const Excerpt::Output& output : excerpt.outputs) by_time.emplace(output.time, expecting(out, output));
  Texts expected;
  for (const auto& [time, text] : by_time) expected.push_back(text);
  out.add("#[test]");
  // A test that passes must have looked at something.
  if (expected.empty()) out.add(R"(#[ignore = "no run of the simulator shows anything that this binary must do"])");
  out.begin({excerpt.test != nullptr ? "follows_" + codegen::snake_case(excerpt.test->name) : "follows_a_free_run"});
  out.line("let expected = [{}];", joined(expected));
  out.add("mock::run(&app::BINARY, script, &expected);");
  out.end();
  return out.finish();
}

std::string Binary::label_of(sys::PartId part, std::uint32_t variable) const {
  return string_literal(name_of(part) + "." + part_of(part).component.lowered().variables[variable].name);
}

void Binary::write_looking(Source& out, const Thread& thread, const Excerpt& excerpt) const {
  std::set<std::pair<sys::PartId, std::uint32_t>> variables;
  for (const Recording::Change& change : excerpt.changes)
    if (std::ranges::count(thread.parts, change.part) > 0) variables.emplace(change.part, change.variable);
  if (variables.empty()) return;
  out.open("if now > 0");
  for (const auto& [part, variable] : variables)
    out.line("mock::note_value({}, view.{}.{}());", label_of(part, variable), part_of(part).field,
             part_of(part).component.getter_of(variable));
  out.close();
}

std::string Binary::expecting(const Recording::Change& change) const {
  const prog::TypeId type = part_of(change.part).component.lowered().variables[change.variable].type;
  const Code value = types_.as(types_.constant(type, change.value), type);
  return fmt::format("({}, mock::value({}, {}))", duration_text(change.time), label_of(change.part, change.variable),
                     value.type == Scalar::Enum ? value.text : value.typed().text);
}

void Binary::write_script(Source& out, const Excerpt& excerpt) const {
  for (const Thread& thread : threads_) out.line("spawner.spawn({}().unwrap());", thread.task);
  std::map<std::pair<Nanoseconds, bool>, Waiting> moments;
  for (const Excerpt::Input& input : excerpt.inputs) moments[{input.time, input.follows_timers}].push_back(&input);
  Nanoseconds now = 0;
  for (auto& [moment, waiting] : moments) {
    const auto [time, follows_timers] = moment;
    if (std::exchange(now, time) != time) out.line("clock.reach({}).await;", duration_text(time));
    if (follows_timers) out.add("clock.settle().await;");
    while (!waiting.empty()) waiting = write_giving(out, waiting);
  }
  out.line("clock.reach({}).await;", duration_text(excerpt.end));
}

std::string Binary::text_of(Source& out, const prog::Expr& fields) const {
  ScopeOfNothing scope;
  const codegen::Tidied nothing;
  return Body(out, project_, scope, nothing).expressions().as(fields, fields.type).text;
}

/// Those that are left once the first has come as a frame. Nothing, unless that is the next for each port that hears
/// it.
std::optional<Binary::Waiting> Binary::after_frame(Waiting waiting) const {
  const Excerpt::Input& first = *waiting[0];
  for (const Inlet* hearer : hearers_of(first.message)) {
    const auto next = std::ranges::find(waiting, hearer->part.id,
                                        [](const Excerpt::Input* each) { return each->inlet->way.to.part; });
    if (next == waiting.end() || (*next)->inlet != &hearer->plan || (*next)->message != first.message ||
        (*next)->frame != first.frame)
      return std::nullopt;
    waiting.erase(next);
  }
  return waiting;
}

/// A field that some part reads, and that a frame does not hold as the simulator does; null if there is none.
const sys::Field* Binary::misread_in_frame(const Excerpt::Input& input) const {
  const sys::Table<sys::Field>& fields = system_.messages[input.message].fields;
  for (const sys::FieldId id : fields.ids())
    for (const Inlet* hearer : hearers_of(input.message))
      if ((fields[id].checksum || !fields[id].unusable.empty()) &&
          may_read(hearer->part.component.lowered(), input.fields.type, id))
        return &fields[id];
  return nullptr;
}

/// Gives the first of one moment's inputs by the way that a driver would take, and returns those that still wait.
Binary::Waiting Binary::write_giving(Source& out, const Waiting& waiting) const {
  const Excerpt::Input& input = *waiting[0];
  const Inlet& inlet = *std::ranges::find(inlets_, input.inlet, [](const Inlet& each) { return &each.plan; });
  const auto fields = [&] { return text_of(out, input.fields); };
  const auto post = [&](const std::string& reason) {
    out.comment(fmt::format("Past the bus and its decoding. It cannot come as a frame, since {}.", reason));
    out.line("app::{}.post({}, time::now(), Arrival::Plain);", inlet.link, inlet.port.wrap(input.message, fields()));
  };
  if (!inlet.command.empty()) {
    out.line("app::{}({});", inlet.command, inlet.port.wrap(input.message, fields()));
  } else if (inlet.deliveries.contains(input.message)) {
    out.line("app::{}({});", inlet.deliveries.at(input.message), fields());
  } else if (const sys::Field* field = misread_in_frame(input)) {
    post(fmt::format("a part reads `{}`, which has another value there than in the simulator", field->name));
  } else if (std::optional<Waiting> rest = after_frame(waiting); rest && rest->size() < waiting.size()) {
    out.line("mock::bring(&app::{}, {});", buses_.at(codegen::frames_of(system_, input.message)[0]->bus).first,
             string_literal(input.frame));
    return std::move(*rest);
  } else {
    post("other ports would hear it than do in the simulator, or in another order");
  }
  return {waiting.begin() + 1, waiting.end()};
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
