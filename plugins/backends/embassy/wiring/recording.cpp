#include "wiring/recording.hpp"

#include "codegen/checksums.hpp"
#include "codegen/ways.hpp"
#include "program/expressions.hpp"
#include "testing/case_run.hpp"
#include "wire/encoder.hpp"

namespace archec::embassy {
namespace {

using Kind = Recording::Happening::Kind;

constexpr std::uint64_t most_steps = 2'000;
constexpr Nanoseconds longest_free_run = 1'000'000'000;

/// A value's list is good only while it is told of.
prog::Expr kept(const prog::Types& types, prog::TypeId type, std::span<const Value> pieces) {
  std::vector<prog::Expr> all;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const prog::TypeId inner = types.piece_of(type, i);
    all.push_back(types.is_compound(inner) ? kept(types, inner, pieces[i].as_list())
                                           : prog::constant(pieces[i], inner));
  }
  return prog::list(type, std::move(all));
}

/// Nothing if it meets a run-time error, which the simulator does not, since it encodes nothing.
std::optional<std::string> frame_of(const sys::System& system, const sys::Passage& passage) {
  const std::vector<const sys::Route*> routes = codegen::frames_of(system, passage.message);
  if (routes.empty()) return "";
  const std::uint32_t id = routes[0]->id.value_or(0);
  wire::Encoder encoder(system, system.messages[passage.message], id, codegen::frame_length(system, passage.message));
  const wire::Bytes bytes = encoder.encode(passage.fields);
  if (encoder.has_had_trouble()) return std::nullopt;
  std::string text = fmt::format("{:0{}X}{}", id, routes[0]->extended ? 8 : 3, routes[0]->fd ? "##0" : "#");
  for (const std::uint8_t byte : std::span(bytes.data, bytes.size)) text += fmt::format("{:02X}", byte);
  return text;
}

class Recorder final : public trace::Writer {
public:
  Recorder(const engine::Image& image, Recording& recording)
      : image_(image), program_(image.program), recording_(recording), run_(image, {.trace = this}) {}

  simulation::Simulation& run() { return run_; }

  void move(Nanoseconds time, std::string_view name, std::span<const std::int64_t> /*choices*/) override {
    for (const sys::PartId part : program_.system.parts.ids())
      if (name.starts_with(fmt::format("timer of {}: ", program_.system.parts[part].name)))
        recording_.happenings.push_back({time, has_timer_due(part, time) ? Kind::Timer : Kind::LastTimer, {part}});
  }
  void sends(Nanoseconds time, const sys::Passage& passage) override { add(time, Kind::Sends, passage); }
  void receives(Nanoseconds time, const sys::Passage& passage, bool /*passes_on*/) override {
    add(time, Kind::Receives, passage);
  }
  void states(Nanoseconds time, sys::PartId part, std::span<const sys::StateId> active) override {
    const std::vector<std::optional<prog::Activity>>& activities = program_.component_of(part).activity;
    std::map<std::uint32_t, std::int64_t> values;
    for (const std::optional<prog::Activity>& activity : activities)
      if (activity) values[activity->variable] = 0;
    for (sys::StateId state : active)
      for (; state; state = program_.system.component_of(part).machine.states[state].parent)
        if (const std::optional<prog::Activity>& activity = activities[state.index()])
          values[activity->variable] = activity->value;
    for (const auto& [variable, value] : values)
      recording_.changes.push_back({time, part, variable, Value::integer(value)});
  }
  void variable(Nanoseconds time, sys::PartId part, sys::VariableId variable, const Value& value) override {
    if (value.kind() < Value::Kind::Text) recording_.changes.push_back({time, part, variable.index(), value});
  }
  void fails(Nanoseconds time, sys::PartId /*part*/, std::string_view /*error*/) override {
    recording_.end = std::min(recording_.end, time);
  }
  std::vector<Diagnostic> finish(Nanoseconds end, bool /*mid_instant*/) override {
    recording_.end = std::min(recording_.end, end);
    return {};
  }

  void publishes(Nanoseconds /*time*/, const sys::Passage& /*passage*/) override {}
  void drops(Nanoseconds /*time*/, const sys::Passage& /*passage*/, std::string_view /*cause*/) override {}

  void prints(Nanoseconds /*time*/, sys::PartId /*part*/, std::string_view /*text*/) override {}
  void observe(Nanoseconds /*time*/) override {}

private:
  bool has_timer_due(sys::PartId part, Nanoseconds time) {
    for (std::uint32_t slot = 0; slot < image_.slots.size(); ++slot)
      if (image_.slots[slot].kind == engine::Slot::Kind::Timer && image_.slots[slot].part == part &&
          run_.engine().agenda().due(slot) <= time)
        return true;
    return false;
  }

  void add(Nanoseconds time, Kind kind, const sys::Passage& passage) {
    const std::optional<std::string> frame = frame_of(program_.system, passage);
    if (!frame) recording_.end = std::min(recording_.end, time);
    recording_.happenings.push_back({time,

                                     kind,
                                     {passage.part, passage.port, kind == Kind::Sends},
                                     passage.message,
                                     kept(program_.types, program_.types.of(passage.message), passage.fields),
                                     frame.value_or("")});
  }

  const engine::Image& image_;
  const prog::Program& program_;
  Recording& recording_;
  simulation::Simulation run_;
};

void run_freely(simulation::Simulation& run) {
  run.start();
  for (auto next = run.next(); run.moves() < most_steps; next = run.next()) {
    run.pass_time(std::min(next.due, longest_free_run));
    if (next.due >= longest_free_run) return;
    run.take(next.slot);
  }
}

} // namespace

Recording record(prog::Program& program, const sys::Case* test, Catalogue& plugins) {
  Recording recording{test,
                      test != nullptr ? lower::script_of(program, *test, plugins) : std::make_unique<lower::Script>(),
                      {},
                      {},
                      std::numeric_limits<Nanoseconds>::max()};
  const engine::Image image = engine::compile(program, recording.script->rig);
  Recorder recorder(image, recording);
  simulation::Simulation& run = recorder.run();
  if (test != nullptr)
    test::CaseRun(*test, {}, *recording.script, run, most_steps).run();
  else
    run_freely(run);
  run.finish_trace();
  return recording;
}

} // namespace archec::embassy
