// Makes letters of what one engine does.
#pragma once

#include "engine/engine.hpp"
#include "eval/evaluator.hpp"
#include "search/lookout.hpp"
#include "watch/senses.hpp"

namespace archec::verify {

class Sensor {
public:
  /// `width` is that of the words of a state that the senses' bits lie in.
  Sensor(const Senses& senses, const Alphabet& alphabet, const engine::Engine& engine, std::size_t width);

  void begin(ConstRow state);
  void hears(Telling what, const engine::Crossing& crossing, const Word* fields);

  /// A step is observed once for each time that a message passed in it. For each turn: `show` it, then `spell` it.
  std::uint64_t turns() const { return turns_; }
  void show(std::uint64_t turn);
  /// `captured` is empty unless a trigger is being followed.
  void spell(Row letter, std::span<const Value> captured);
  void end_step();

  void wait(Nanoseconds duration);
  /// Whether time alone can change what it would make of a step.
  bool is_counting(ConstRow state) const;
  /// The state as it began, with the senses' bits as they are now.
  ConstRow state() const { return state_.data(); }

  Signs signs = 0;

private:
  struct Heard {
    std::uint64_t turn;
    Telling what;
    const engine::Crossing* crossing;
    std::size_t first_word;
  };
  struct Judged {
    Truth truth;
    bool erred;
  };

  const sys::Observable& observable(sys::ObservableId id) const { return system_.observables[id]; }
  engine::ValueReader& reader_of(std::size_t key, prog::TypeId type);
  void pass(const Heard& heard);
  void hold(const Senses::Term& term, std::span<const Value> values);
  void keep(const Senses::KeptField& field, const Word* words);
  void count(const Senses::Tally& tally);
  void supply_parts();
  void supply(const Senses::KeptField& field, std::size_t number);
  void supply(const Senses::Tally& tally);
  void supply(sys::ObservableId id, const Value& sent);
  Judged judge(const Senses::Term& term, std::span<const Value> captured);
  void spell(std::size_t number, Row letter, std::span<const Value> captured);
  bool is_new(sys::ObservableId id) const;

  const Senses& senses_;
  const Alphabet& alphabet_;
  const engine::Engine& engine_;
  const sys::System& system_;
  std::vector<std::uint64_t> state_;
  std::vector<Value> observed_;
  eval::Evaluator evaluator_;
  std::vector<std::unique_ptr<engine::ValueReader>> readers_;
  std::vector<Value> captured_;
  std::vector<Word> scalars_;

  // Of the step:
  judge::Repeats repeats_;
  std::vector<Heard> heard_;
  std::vector<Word> words_;
  std::uint64_t turns_ = 1;
  // Of the turn:
  std::uint64_t turn_ = 0;
  std::vector<sys::ObservableId> raised_;
  std::vector<sys::MessageId> passed_;
  std::vector<sys::MessageId> published_;
};

} // namespace archec::verify
