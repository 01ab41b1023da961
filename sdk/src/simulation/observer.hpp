// Makes observations of what the engine does, for the judge and for a trace.
#pragma once

#include "engine/engine.hpp"
#include "judge/simulated_run.hpp"
#include "simulation/tracer.hpp"

namespace archec::simulation {

class Observer {
public:
  Observer(const engine::Engine& engine, judge::SimulatedRun& judge, Tracer* tracer);

  /// Once the judge is prepared.
  void prepare();

  void steps(sys::PartId part) {
    if (stepped_.empty() || stepped_.back() != part) stepped_.push_back(part);
    has_news_ = true;
  }
  void sends(const engine::Crossing& crossing, const Word* fields) {
    judge_.sends(tell(Telling::Sends, crossing, fields));
  }
  void publishes(const engine::Crossing& crossing, const Word* fields) {
    judge_.publishes(tell(Telling::Publishes, crossing, fields));
  }
  void receives(const engine::Crossing& crossing, const Word* fields) {
    const bool passes_on = !crossing.hops.empty();
    judge_.receives(tell(passes_on ? Telling::PassesOn : Telling::Receives, crossing, fields), passes_on);
  }
  /// Ends a step, if there has been one.
  void observe() {
    if (has_news_) end_step();
  }

private:
  /// Something of a part that a formula reads.
  struct StateTap {
    sys::ObservableId id;
    const Word* variable;
    Word value;
    bool was_active = false;
  };
  struct VariableTap {
    sys::ObservableId id;
    const Word* words;
    std::vector<Word> last;
    engine::ValueReader reader;
  };
  struct Taps {
    std::vector<StateTap> states;
    std::vector<VariableTap> variables;
  };

  void add_tap(sys::ObservableId id, const sys::Observable& what);
  sys::Passage tell(Telling what, const engine::Crossing& crossing, const Word* fields) {
    has_news_ = true;
    if (tracer_ != nullptr) tracer_->passes(what, crossing, fields);
    std::optional<engine::ValueReader>& reader = readers_[crossing.message.index()];
    return {crossing.at.part, crossing.at.port, crossing.message,
            reader ? reader->read(fields).as_list() : std::span<const Value>()};
  }
  void show_changes(Taps& taps);
  void end_step();

  const engine::Engine& engine_;
  const engine::Image& image_;
  judge::SimulatedRun& judge_;
  monitor::Engine& monitors_;
  Tracer* tracer_;

  std::vector<Taps> taps_;                                  ///< For each part.
  std::vector<std::optional<engine::ValueReader>> readers_; ///< For each message whose fields the judge reads.

  bool has_news_ = true;
  std::vector<sys::PartId> stepped_;
};

} // namespace archec::simulation
