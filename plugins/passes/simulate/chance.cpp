#include "chance.hpp"

#include "program/durations.hpp"

namespace archec::simulate {

Chance::Chance(const prog::Program& program, const lower::Environment& environment, std::int64_t seed) : dice_(seed) {
  std::set<Nanoseconds> durations = durations_of(program);
  tick_ = prog::tick_of(durations);
  if (durations.empty()) durations.insert(tick_);
  // Gaps are drawn on the scale of one of the model's durations. Each scale gets the same share of the time.
  for (const Nanoseconds duration : durations) {
    durations_.push_back(duration);
    weights_.push_back((weights_.empty() ? 0 : weights_.back()) + 1 / static_cast<double>(duration));
  }

  std::map<prog::Gate, Source> ports;
  for (const lower::Environment::Input& input : environment.inputs) {
    if (const std::optional<Nanoseconds>& period = program.system.messages[input.message].period)
      sources_.push_back({period, {input.procedure}});
    else
      ports[input.at].inputs.push_back(input.procedure);
  }
  for (auto& [gate, source] : ports) sources_.push_back(std::move(source));
  for (const sys::PartId part : program.system.parts.ids()) {
    Source source{.part = part};
    for (const prog::Transition& transition : program.component_of(part).transitions)
      if (transition.attempt) source.transitions.push_back(&transition);
    if (!source.transitions.empty()) sources_.push_back(std::move(source));
  }
}

void Chance::start(simulation::Simulation& run) {
  run.engine().shuffle(dice_.bits());
  run.choices().draw_with(dice_, tick_);
  run.start();
  for (std::size_t slot = 0; slot < sources_.size(); ++slot) {
    const Source& source = sources_[slot];
    schedule(slot, source.period ? draw_ticks(*source.period - 1) : draw_gap(source) - (source.part ? 0 : tick_), run);
  }
}

void Chance::act(std::size_t slot, simulation::Simulation& run) {
  Source& source = sources_[slot];
  schedule(slot, source.period ? *source.period : draw_gap(source), run);
  if (!source.part) {
    run.call(source.inputs[dice_.up_to(source.inputs.size() - 1)]);
    return;
  }
  // In an order that is drawn as far as it is needed, so that each enabled one is as likely as any other.
  std::vector<const prog::Transition*>& transitions = source.transitions;
  for (std::size_t tried = 0; tried < transitions.size(); ++tried) {
    std::swap(transitions[tried], transitions[tried + dice_.up_to(transitions.size() - tried - 1)]);
    if (run.attempt(source.part, *transitions[tried])) return;
  }
}

void Chance::schedule(std::size_t slot, Nanoseconds delay, simulation::Simulation& run) {
  engine::Engine& engine = run.engine();
  engine.agenda().set(static_cast<std::uint32_t>(engine.image().slots.size() + slot), engine::later(run.now(), delay),
                      engine.next_order());
}

Nanoseconds Chance::draw_gap(const Source& source) {
  const auto drawn = std::ranges::lower_bound(weights_, weights_.back() * dice_.fraction());
  const Nanoseconds scale = durations_[static_cast<std::size_t>(drawn - weights_.begin())];
  // A part may make several moves in one instant, but a port gets one input at most.
  return engine::later(draw_ticks(engine::later(scale, scale)), source.part ? 0 : tick_);
}

Nanoseconds Chance::draw_ticks(Nanoseconds most) {
  return tick_ * static_cast<Nanoseconds>(dice_.up_to(static_cast<std::uint64_t>(most / tick_)));
}

} // namespace archec::simulate
