// Runs monitors over a stream of steps, and wakes each only when something that it reads changes or its timer runs out.
#pragma once

#include "eval/evaluator.hpp"
#include "monitor/moment.hpp"

#include <functional>
#include <queue>

namespace archec::monitor {

class Watcher {
public:
  virtual ~Watcher() = default;
  virtual Wake observe(Moment moment) = 0;
  /// The run has ended, and every timer up to its end has had its look.
  virtual void finish(Nanoseconds /*end*/) {}
};

/// For each step: advance_to its time, set and raise what it shows, then step. It allocates nothing once warmed up.
class Engine {
public:
  explicit Engine(const sys::System& system);

  /// Before the first step. The watcher must outlive the run. It gets a look whenever time alone turns a clock test.
  void add(Watcher& watcher, std::span<const sys::ObservableId> reads, std::vector<const sys::Expr*> clock_tests = {});
  /// Whether any watcher reads it; nothing else need be supplied.
  bool is_read(sys::ObservableId id) const { return !readers_[id.index()].empty(); }

  /// Times count from the start of the run, and never go back.
  void advance_to(Nanoseconds time) {
    if (time != now_) pass_time(time);
  }
  /// A text or a list must stay where it is until the observable is set again.
  void set(sys::ObservableId id, const Value& value);
  /// An event holds for the coming step only.
  void raise(sys::ObservableId event);
  void step();
  void finish(Nanoseconds end);

  const sys::System& system() const { return system_; }
  std::span<const Value> observed() const { return observed_; }
  eval::Evaluator& evaluator() { return evaluator_; }

  /// The states that a part is in, for messages: formulas ask only whether it is in one of theirs.
  std::function<std::string(sys::PartId)> name_states;

private:
  struct Entry {
    Watcher* watcher = nullptr;
    std::vector<const sys::Expr*> clock_tests;
    Nanoseconds observed_at = 0;
    Nanoseconds lull_at = never;
    Nanoseconds due = never;
    Nanoseconds queued = never; ///< Its earliest timer in the queue, which may be earlier than it now needs.
    bool awake = false;
    bool reads_clock = false;
  };
  using Timer = std::pair<Nanoseconds, std::uint32_t>;

  void pass_time(Nanoseconds time);
  void look_until(Nanoseconds time);
  void look(std::uint32_t watcher, Nanoseconds time);
  /// When one of its clock tests first differs from its last observation; `latest` if none does by then.
  Nanoseconds first_turn(const Entry& entry, Nanoseconds latest);
  /// The watcher of the earliest timer, if that is still wanted.
  std::optional<std::uint32_t> pop_timer();
  void wake(std::uint32_t watcher);
  void observe(std::uint32_t watcher, Moment moment);
  void queue(std::uint32_t watcher, Nanoseconds time);
  void set_clock(Nanoseconds time);

  const sys::System& system_;
  std::vector<Value> observed_;
  eval::Evaluator evaluator_;
  sys::ObservableId clock_;
  Nanoseconds now_ = 0;
  Nanoseconds end_ = never;
  bool started_ = false;

  std::vector<Entry> entries_;
  std::vector<std::vector<std::uint32_t>> readers_;
  std::vector<std::uint32_t> awake_;
  std::vector<std::uint32_t> observing_;
  std::vector<sys::ObservableId> raised_;
  std::priority_queue<Timer, std::vector<Timer>, std::greater<>> timers_;
};

} // namespace archec::monitor
