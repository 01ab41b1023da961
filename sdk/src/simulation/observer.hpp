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
    if (stepped_ && stepped_ != part) stepped_before_.push_back(stepped_);
    stepped_ = part;
    has_news_ = true;
  }
  void sends(const engine::Crossing& crossing, const Word* fields) {
    judge_.sends(tell(Telling::Sends, crossing, fields, &Readers::at_port));
  }
  void publishes(const engine::Crossing& crossing, const Word* fields) {
    judge_.publishes(tell(Telling::Publishes, crossing, fields, &Readers::published));
  }
  void receives(const engine::Crossing& crossing, const Word* fields) {
    const bool passes_on = !crossing.hops.empty();
    judge_.receives(tell(passes_on ? Telling::PassesOn : Telling::Receives, crossing, fields, &Readers::at_port),
                    passes_on);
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
  /// Of a crossing's fields; null where the judge does not read them.
  struct Readers {
    engine::ValueReader* at_port = nullptr;
    engine::ValueReader* published = nullptr;
  };
  struct Taps {
    std::vector<StateTap> states;
    std::vector<VariableTap> variables;
  };

  void add_tap(sys::ObservableId id, const sys::Observable& what);
  sys::Passage tell(Telling what, const engine::Crossing& crossing, const Word* fields,
                    engine::ValueReader* Readers::* where) {
    has_news_ = true;
    if (tracer_ != nullptr) [[unlikely]]
      tracer_->passes(what, crossing, fields);
    engine::ValueReader* reader = readers_[crossing.number].*where;
    return {crossing.at.part, crossing.at.port, crossing.message,
            reader != nullptr ? reader->read(fields).as_list() : std::span<const Value>()};
  }
  void show_changes(sys::PartId part);
  void end_step();

  const engine::Engine& engine_;
  const engine::Image& image_;
  judge::SimulatedRun& judge_;
  monitor::Engine& monitors_;
  Tracer* tracer_;

  std::vector<Taps> taps_;       ///< For each part.
  std::vector<Readers> readers_; ///< For each crossing.
  std::map<sys::MessageId, engine::ValueReader> message_readers_;

  bool has_news_ = true;
  sys::PartId stepped_;
  std::vector<sys::PartId> stepped_before_; ///< Since the last observation, as when all parts start.
};

} // namespace archec::simulation
