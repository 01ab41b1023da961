// One judgement of a condition over the steps of the present instant.
#pragma once

#include "eval/evaluator.hpp"
#include "testing/recent_steps.hpp"

namespace archec::test {

class Instant {
public:
  /// `at_rest` gives a piece's truth now, apart from any event.
  Instant(const sys::System& system, const Clauses& clauses, RecentSteps::Steps steps, std::span<const Value> present,
          std::function<Truth(const sys::Formula&)> at_rest);

  /// If it holds, the events that made it so have been its answer.
  Truth judge(const Clause& condition);
  /// Whether it had that truth at an event that no line has asked about, or at a send that its own step overwrote.
  bool has_been(const Clause& condition, Truth truth);
  /// Whether it held by pairing events whose values matter, where they might belong together otherwise.
  bool guessed() const { return std::ranges::any_of(answers_, &Answer::is_guess); }
  /// The values as they were last read, if any was read at a step; otherwise none.
  const std::vector<Value>& values_read() const { return read_; }
  eval::RunError error() const { return error_; }

private:
  using Step = RecentSteps::Step;

  /// An event whose terms are being judged, and where it came.
  struct Occasion {
    const Clause* event;
    Step* step;
    bool is_premise; ///< As `A` is in `A implies B`.
  };
  struct Answer {
    const Clause* event;
    Step* step;
    const Step* asker; ///< Where the event that it stands beside came.
    bool is_guess;
  };

  Truth judge(const Clause& clause, Truth wanted);
  Truth all(const std::vector<Clause>& terms, Truth wanted);
  Truth came(const Clause& event, Truth wanted);
  bool can_answer(const Clause& event, Step& step) const;
  bool can_follow_premise(const Step& step) const;
  bool is_guess(const Clause& event, const Step& step) const;
  const Step* asker() const;
  Truth value(const sys::Formula& piece);
  Truth unless_a_step_decides(const sys::Formula& piece);
  Truth at_step(const sys::Formula& piece, const Step& step);
  Truth with_all_events(const sys::Formula& piece, const Step& step);
  std::span<const Value> closest_values(sys::ObservableId value) const;
  void take(sys::ObservableId id, std::span<const Value> from);
  Truth evaluate(const sys::Formula& piece);

  const sys::System& system_;
  const Clauses& clauses_;
  RecentSteps::Steps steps_;
  std::span<const Value> present_;
  std::function<Truth(const sys::Formula&)> at_rest_;
  std::vector<Occasion> occasions_; ///< Outermost first.
  std::vector<Answer> answers_;
  std::vector<Value> read_;
  eval::RunError error_ = eval::RunError::None;
};

} // namespace archec::test
