// What a part assumes of each message at an open port, where that is more than a range for each field.
#pragma once

#include "engine/words.hpp"
#include "eval/evaluator.hpp"
#include "slice/demands.hpp"

namespace archec::verify {

struct Assumption {
  void demand(const Flows& flows, Demands& demands) const;

  MoveId input = 0;
  const engine::Crossing* crossing = nullptr;
  const sys::Property* property = nullptr;
  std::vector<sys::ObservableId> reads;
};

std::vector<Assumption> assumptions_of(const Stage& stage);

/// Whether the check is an assumption about what comes to an open port, which a run may therefore not break.
bool binds_environment(const Stage& stage, const sys::Check& check);

/// Tells the inputs that the environment does not give.
class Doorkeeper {
public:
  Doorkeeper(const Stage& stage, std::span<const Assumption> assumptions);

  bool admits(const engine::Crossing& crossing, const Word* fields);

private:
  const sys::System& system_;
  std::span<const Assumption> assumptions_;
  std::vector<Value> observed_;
  eval::Evaluator evaluator_;
  std::vector<engine::ValueReader> readers_;
};

} // namespace archec::verify
