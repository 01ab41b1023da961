#include "simulation/observer.hpp"

#include "base/words.hpp"

#include <tuple>

namespace archec::simulation {

Observer::Observer(const engine::Engine& engine, judge::SimulatedRun& judge, Tracer* tracer)
    : engine_(engine), image_(engine.image()), judge_(judge), monitors_(judge.engine()), tracer_(tracer),
      taps_(image_.parts.size()), readers_(image_.program.system.messages.size()), marks_(readers_.size()) {
  std::map<std::tuple<sys::PartId, sys::PortId, sys::MessageId>, std::uint32_t> numbers;
  for (const engine::Crossing& crossing : image_.crossings)
    ports_.push_back(
        numbers.try_emplace({crossing.at.part, crossing.at.port, crossing.message}, numbers.size()).first->second);
  port_marks_.resize(numbers.size());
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
  for (const engine::Crossing& crossing : image_.crossings)
    if (auto& reader = readers_[crossing.message.index()]; !reader && judge_.reads_fields(crossing.message))
      reader.emplace(image_, image_.program.types.of(crossing.message));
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

void Observer::tell(Telling what, const engine::Crossing& crossing, const Word* fields, bool sent_on) {
  has_news_ = true;
  Marks& marks = marks_[crossing.message.index()];
  std::uint64_t& told = what == Telling::Publishes
                            ? marks.published
                            : port_marks_[ports_[static_cast<std::size_t>(&crossing - image_.crossings.data())]];
  marks.latest = std::max(marks.latest, observation_);
  if (told == marks.latest || (what == Telling::Sends && !sent_on && marks.sent == marks.latest)) ++marks.latest;
  told = marks.latest;
  if (what != Telling::Receives) marks.sent = told;

  if (told == observation_) return show(what, crossing, fields);
  later_.push_back({told, what, &crossing, later_fields_.size()});
  later_fields_.insert(later_fields_.end(), fields, fields + crossing.words);
}

void Observer::show(Telling what, const engine::Crossing& crossing, const Word* fields) {
  sys::Passage passage{crossing.at.part, crossing.at.port, crossing.message};
  if (std::optional<engine::ValueReader>& reader = readers_[crossing.message.index()])
    passage.fields = reader->read(fields).as_list();
  if (what == Telling::Sends)
    judge_.sends(passage);
  else if (what == Telling::Publishes)
    judge_.publishes(passage);
  else
    judge_.receives(passage, !crossing.hops.empty());
  if (tracer_ != nullptr) tracer_->passes(what, crossing, fields);
}

void Observer::show_changes(Taps& taps) {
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

void Observer::observe(bool even_without_news) {
  if (!std::exchange(has_news_, false) && !even_without_news) return;
  for (const sys::PartId part : stepped_) {
    show_changes(taps_[part.index()]);
    if (tracer_ != nullptr) tracer_->shows_changes(part);
  }
  stepped_.clear();
  end_observation();
  if (later_.empty()) return;

  // By their fields too, which keeps their order without the memory that a stable sort takes.
  std::ranges::sort(later_, {},
                    [](const Later& later) { return std::tuple(later.observation, later.fields, later.what); });
  for (const Later& later : later_) {
    if (later.observation > observation_) end_observation();
    show(later.what, *later.crossing, later_fields_.data() + later.fields);
  }
  end_observation();
  later_.clear();
  later_fields_.clear();
}

void Observer::end_observation() {
  ++observation_;
  judge_.step();
  if (tracer_ != nullptr) tracer_->observes();
}

} // namespace archec::simulation
