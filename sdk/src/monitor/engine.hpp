// Runs monitors over a stream of steps, and wakes each only when something that it tests turns or its timer runs out.
#pragma once

#include "monitor/quantities.hpp"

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

/// What a watcher reads, and what wakes it.
struct Interests {
  std::vector<sys::ObservableId> reads;     ///< All that must be supplied.
  std::vector<sys::ObservableId> follows;   ///< Each change wakes it.
  std::vector<sys::ObservableId> overhears; ///< The same, while its last `Wake` says that it listens.
  std::vector<Quantities::Probe*> probes;
  std::vector<const sys::Expr*> clock_tests; ///< It gets a look whenever time alone turns one.
};

/// For each step: advance_to its time, set and raise what it shows, then step. It allocates nothing once warmed up.
class Engine {
public:
  explicit Engine(const sys::System& system);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  /// Before the first step. The watcher must outlive the run.
  void add(Watcher& watcher, Interests interests);
  /// Whether any watcher reads it; nothing else need be supplied.
  bool is_read(sys::ObservableId id) const { return audiences_[id.index()].is_read; }

  /// Times count from the start of the run, and never go back.
  void advance_to(Nanoseconds time) {
    if (time > next_timer_ || samples_clock_) pass_time(time);
    now_ = time;
  }
  /// A text or a list must stay where it is until the observable is set again.
  void set(sys::ObservableId id, Value value) {
    if (is_followed(id)) tell_followers(id, value);
    put(id, value, eval::Sketches::number_of(value));
    quantities_.note(id);
  }
  // The parts of `set`, for a caller that notes a whole group of quantities at once.
  bool is_followed(sys::ObservableId id) const { return audiences_[id.index()].is_followed; }
  void tell_followers(sys::ObservableId id, Value value);
  void put(sys::ObservableId id, Value value, double number) {
    observed_[id.index()] = value;
    quantities_.put(id, number);
  }

  /// An event holds for the coming step only.
  void raise(sys::ObservableId event);
  void step() {
    started_ = true;
    quantities_.update();
    if (!awake_.empty() || next_timer_ == now_ || !raised_.empty()) observe_step();
  }
  /// In place of `step`, for each observation of a step in which a message passed several times.
  void step_in_turns(bool goes_on);
  /// Before such an observation: the message passes in it once more.
  void passes_again(sys::MessageId message) { passed_again_.push_back(message); }
  /// During one that `repeats`: whether it is itself what brings that, rather than an earlier one of its step.
  bool shows_anew(sys::ObservableId id) const;
  bool shows_anew(const sys::Formula& formula) const;
  /// No step comes before `time`: gives the looks that are due before it now, rather than with the next step.
  void catch_up(Nanoseconds time) { give_looks(time - 1); }
  void finish(Nanoseconds end);
  /// `finish`, where the instant `end` may have had more steps: no deadline runs out in it.
  void break_off(Nanoseconds end);

  const sys::System& system() const { return system_; }
  std::span<const Value> observed() const { return observed_; }
  /// Whether an event holds. It stays where it is.
  const Truth& holds(sys::ObservableId event) const { return audiences_[event.index()].holds; }
  eval::Evaluator& evaluator() { return evaluator_; }
  Quantities& quantities() { return quantities_; }

  /// The states that a part is in, for messages: formulas ask only whether it is in one of theirs.
  std::function<std::string(sys::PartId)> name_states;

private:
  struct Entry {
    Watcher* watcher = nullptr;
    Nanoseconds observed_at = 0;
    Nanoseconds lull_at = never;
    Nanoseconds due = never;
    Nanoseconds queued = never; ///< Its earliest timer in the queue, which may be earlier than it now needs.
    bool reads_clock = false;
    bool listens = false;
    std::vector<const sys::Expr*> clock_tests;
  };
  struct Audience {
    bool is_read = false;
    bool is_followed = false; ///< Or overheard.
    Truth holds = Truth::False;
    std::vector<std::uint32_t> followers;
    std::vector<std::uint32_t> overhearers;
  };
  using Timer = std::pair<Nanoseconds, std::uint32_t>;

  void observe_step();
  void wake_for_timers();
  void lower(sys::ObservableId event);
  void pass_time(Nanoseconds time);
  void look_until(Nanoseconds time);
  void give_looks(Nanoseconds until);
  void look(std::uint32_t watcher, Nanoseconds time);
  /// When one of its clock tests first differs from its last observation; `latest` if none does by then.
  Nanoseconds first_turn(const Entry& entry, Nanoseconds latest);
  /// The watcher of the earliest timer, if that is still wanted.
  std::optional<std::uint32_t> pop_timer();
  void observe(std::uint32_t watcher, Moment moment);
  void queue(std::uint32_t watcher, Nanoseconds time);
  void set_clock(Nanoseconds time);

  const sys::System& system_;
  std::vector<Value> observed_;
  std::vector<Audience> audiences_;
  eval::Evaluator evaluator_;
  Agenda awake_;
  Quantities quantities_;
  sys::ObservableId clock_;
  bool samples_clock_ = false; ///< Some watcher reads it.
  bool started_ = false;
  Nanoseconds now_ = 0;
  Nanoseconds end_ = never;

  std::vector<Entry> entries_;
  std::vector<sys::ObservableId> raised_;
  // Of a step that is observed in turns:
  std::vector<sys::ObservableId> lasting_; ///< The events of its earlier observations.
  std::vector<std::uint32_t> have_observed_;
  std::vector<sys::MessageId> passed_again_;
  std::priority_queue<Timer, std::vector<Timer>, std::greater<>> timers_;
  Nanoseconds next_timer_ = never;
};

} // namespace archec::monitor
