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
  void tell(Telling what, const engine::Crossing& crossing, const Word* fields, bool sent_on = false);
  /// If there is anything new. It is several observations where a message has passed several times.
  void observe(bool even_without_news = false);

private:
  /// In which observations a message was last told.
  struct Marks {
    std::uint64_t latest = 0;
    std::uint64_t sent = 0;
    std::uint64_t published = 0;
  };
  struct Later {
    std::uint64_t observation;
    Telling what;
    const engine::Crossing* crossing;
    std::size_t fields;
  };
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
  void show(Telling what, const engine::Crossing& crossing, const Word* fields);
  void show_changes(Taps& taps);
  void end_observation();

  const engine::Engine& engine_;
  const engine::Image& image_;
  judge::SimulatedRun& judge_;
  monitor::Engine& monitors_;
  Tracer* tracer_;

  std::vector<Taps> taps_;                                  ///< For each part.
  std::vector<std::optional<engine::ValueReader>> readers_; ///< For each message whose fields the judge reads.
  std::vector<Marks> marks_;                                ///< For each message.
  std::vector<std::uint32_t> ports_;                        ///< For each crossing, one number for both directions.
  std::vector<std::uint64_t> port_marks_;

  std::uint64_t observation_ = 1; ///< The coming one.
  bool has_news_ = false;
  std::vector<sys::PartId> stepped_;
  std::vector<Later> later_;
  std::vector<Word> later_fields_;
};

} // namespace archec::simulation
