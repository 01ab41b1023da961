// One run of an image, with its monitors and its trace. Whoever has it says which move comes next.
#pragma once

#include "simulation/choices.hpp"
#include "simulation/observer.hpp"

namespace archec::simulation {

struct Setup {
  judge::SimulatedRun::Scope scope = judge::SimulatedRun::Scope::Formulas;
  trace::Writer* trace = nullptr;
  /// Is given each line that the model prints, with its time and its part.
  std::function<void(std::string line)> print;
  std::size_t own_slots = 0; ///< In the agenda.
};

struct Failure {
  Nanoseconds at = 0;
  Location where;
  std::string message; ///< "at 20ms, brakes met a division by zero"
};

/// The messages that a queue has lost, though it is not `lossy`.
struct Overflow {
  Failure first;
  std::uint64_t lost = 0;
};

class Simulation final : private engine::World {
public:
  Simulation(const engine::Image& image, Setup setup);

  engine::Engine& engine() { return engine_; }
  judge::SimulatedRun& judge() { return judge_; }
  Choices& choices() { return choices_; }

  Nanoseconds now() const { return engine_.now(); }
  /// Nothing may be due before it.
  void pass_time(Nanoseconds time) {
    engine_.pass_time(time);
    judge_.advance_to(time);
  }
  struct Next {
    std::uint32_t slot;
    Nanoseconds due; ///< What has waited for a suspended part is due now.
  };
  Next next() {
    const std::uint32_t slot = engine_.agenda().first();
    return {slot, std::max(now(), engine_.agenda().due(slot))};
  }
  /// Whether the last instant is cut short, so that a deadline in it has not run out: by an error, or with more due.
  bool is_mid_instant() { return last_error_at_ == now() || next().due == now(); }

  // The moves.
  static constexpr std::string_view start_move = "start";
  /// Once any watchers have been added to the judge's engine. The driver's procedures `first` come before it, in the
  /// same move, whose name is then such as "start after fault FM-1 after fault FM-2".
  void start(std::span<const prog::ProcedureId> first = {});
  static constexpr std::string_view start_after = " after ";
  void take(std::uint32_t slot);
  /// A procedure of the rig's driver. Gives its result.
  const Word* call(prog::ProcedureId procedure);
  /// One of the part's spontaneous transitions. Gives whether it was a move: it fired, or its guard met an error.
  bool attempt(sys::PartId part, const prog::Transition& transition);
  static std::string name_of(const sys::System& system, sys::PartId part, const prog::Transition& transition);

  /// A procedure of the driver that changes nothing. It is no move, and may be called while one is observed.
  const Word* ask(prog::ProcedureId procedure);

  /// The verdicts on the run so far.
  std::vector<Result> conclude(const std::string& pass) { return judge_.conclude(pass, now(), is_mid_instant()); }
  /// Finishes the trace, if there is one. Throws Unusable.
  std::vector<Diagnostic> finish_trace() {
    return tracer_ ? setup_.trace->finish(now(), is_mid_instant()) : std::vector<Diagnostic>();
  }

  std::uint64_t moves() const { return moves_; }
  /// The first run-time error. Only a counterexample goes on after one, as firmware would.
  const std::optional<Failure>& error() const { return error_; }
  const std::map<const engine::Slot*, Overflow>& overflows() const { return overflows_; }

private:
  void end_move(std::string_view name) {
    observer_.observe();
    ++moves_;
    if (tracer_) tracer_->end_move(name);
  }
  std::string name_of(sys::PartId part) const;

  Word choose(const engine::Question& question) override;
  bool read(const prog::Expr& observed, Word* words) override;
  void steps(sys::PartId part) override { observer_.steps(part); }
  void ends_step() override { observer_.observe(); }
  void sends(const engine::Crossing& crossing, const Word* fields) override { observer_.sends(crossing, fields); }
  void publishes(const engine::Crossing& crossing, const Word* fields) override {
    observer_.publishes(crossing, fields);
  }
  void receives(const engine::Crossing& crossing, const Word* fields) override { observer_.receives(crossing, fields); }
  void discards(const engine::Crossing& crossing, const Word* fields, const prog::Fault& cause) override;
  void overflows(const engine::Crossing& crossing, const Word* fields, const engine::Slot& full) override;
  void prints(const prog::Statement& print, const Word* operands, sys::PartId part) override;
  void fails(engine::RunTimeError error) override;

  const engine::Image& image_;
  const sys::System& system_;
  Setup setup_;
  engine::Engine engine_;
  judge::SimulatedRun judge_;
  std::optional<Tracer> tracer_;
  Observer observer_;
  Choices choices_;
  bool is_asking_ = false;
  std::uint64_t moves_ = 0;
  std::optional<Failure> error_;
  std::uint64_t errors_ = 0;
  std::optional<Nanoseconds> last_error_at_;
  std::map<const engine::Slot*, Overflow> overflows_;
  std::vector<Word> words_;
};

} // namespace archec::simulation
