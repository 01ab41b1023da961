// Tells a trace what a run does. A move's line holds its choices and comes first, so the rest waits for the move's end.
#pragma once

#include "engine/engine.hpp"
#include "judge/repeats.hpp"
#include "trace/writer.hpp"

namespace archec::simulation {

using engine::Word;
using judge::Telling;

/// One for each active region, in the order written.
std::vector<sys::StateId> innermost_states(const engine::Engine& engine, sys::PartId part);

class Tracer {
public:
  Tracer(const engine::Engine& engine, trace::Writer& writer)
      : engine_(engine), writer_(writer), shown_(engine.image().parts.size()), states_shown_(shown_.size()) {}

  void chooses(Word choice) { choices_.push_back(choice); }
  void passes(Telling what, const engine::Crossing& crossing, const Word* fields);
  void drops(const engine::Crossing& crossing, const Word* fields, std::string cause);
  /// Its states and variables, where they differ from when it was last shown.
  void shows_changes(sys::PartId id);
  void prints(sys::PartId part, std::string text);
  void fails(sys::PartId part, std::string error);
  void observes();

  void end_move(std::string_view name);
  /// What was tried was no move after all.
  void forget_move() { choices_.clear(); }

private:
  /// Has `write` called with the passage, once the move's line is written.
  void keep_passage(const engine::Crossing& crossing, const Word* fields,
                    std::function<void(const sys::Passage&)> write);
  const Value& read(prog::TypeId type, const Word* words);

  const engine::Engine& engine_;
  trace::Writer& writer_;
  std::vector<Word> choices_;
  std::vector<std::function<void()>> lines_;
  std::vector<std::optional<std::vector<Word>>> shown_; ///< Each part's variables.
  std::vector<std::vector<sys::StateId>> states_shown_;
  std::map<prog::TypeId, engine::ValueReader> readers_;
};

} // namespace archec::simulation
