#include "simulation/observer.hpp"

#include "base/words.hpp"

namespace archec::simulation {

Observer::Observer(const engine::Engine& engine, judge::SimulatedRun& judge, Tracer* tracer)
    : engine_(engine), image_(engine.image()), judge_(judge), monitors_(judge.engine()), tracer_(tracer),
      taps_(image_.parts.size()) {
  monitors_.name_states = [&engine](sys::PartId part) {
    const sys::Machine& machine = engine.image().program.system.component_of(part).machine;
    std::vector<std::string> paths;
    for (const sys::StateId state : innermost_states(engine, part)) paths.push_back(machine.states[state].path);
    return listed(paths);
  };
}

void Observer::prepare() {
  const sys::System& system = image_.program.system;
  for (const sys::ObservableId id : system.observables.ids())
    if (monitors_.is_read(id) && system.observables[id].kind >= sys::Observable::Kind::Variable)
      add_tap(id, system.observables[id]);
  const auto reader_for = [&](const sys::Passage& passage) {
    if (!judge_.reads_fields(passage)) return static_cast<engine::ValueReader*>(nullptr);
    return &message_readers_.try_emplace(passage.message, image_, image_.program.types.of(passage.message))
                .first->second;
  };
  for (const engine::Crossing& crossing : image_.crossings)
    readers_.push_back({reader_for({crossing.at.part, crossing.at.port, crossing.message}),
                        reader_for({.message = crossing.message})});
}

void Observer::add_tap(sys::ObservableId id, const sys::Observable& what) {
  const engine::Part& part = image_.parts[what.part.index()];
  Taps& taps = taps_[what.part.index()];
  if (what.state) {
    const std::optional<prog::Activity>& activity = image_.program.component_of(what.part).activity[what.state.index()];
    monitors_.set(id, Value::boolean(!activity));
    if (activity) taps.states.push_back({id, engine_.at(part.variables[activity->variable]), activity->value});
    return;
  }
  const std::uint32_t index = what.variable.index();
  const Word* words = engine_.at(part.variables[index]);
  taps.variables.push_back({id,
                            words,
                            {words, words + (part.variables[index + 1] - part.variables[index])},
                            {image_, part.unit->variables[index].type}});
  monitors_.set(id, taps.variables.back().reader.read(words));
}

inline void Observer::show_changes(sys::PartId part) {
  if (tracer_ != nullptr) [[unlikely]]
    tracer_->shows_changes(part);
  Taps& taps = taps_[part.index()];
  for (StateTap& tap : taps.states)
    if (const bool is_active = *tap.variable == tap.value; std::exchange(tap.was_active, is_active) != is_active)
      monitors_.set(tap.id, Value::boolean(is_active));
  for (VariableTap& tap : taps.variables) {
    if (tap.last.size() == 1 ? tap.last[0] == *tap.words : std::equal(tap.last.begin(), tap.last.end(), tap.words))
      continue;
    std::copy_n(tap.words, tap.last.size(), tap.last.begin());
    monitors_.set(tap.id, tap.reader.read(tap.words));
  }
}

void Observer::end_step() {
  has_news_ = false;
  if (!stepped_before_.empty()) [[unlikely]] {
    for (const sys::PartId part : stepped_before_) show_changes(part);
    stepped_before_.clear();
  }
  if (stepped_) show_changes(std::exchange(stepped_, {}));
  judge_.step();
  if (tracer_ != nullptr) tracer_->observes();
}

} // namespace archec::simulation
