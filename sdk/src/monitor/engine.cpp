#include "monitor/engine.hpp"

#include "system/logic.hpp"

namespace archec::monitor {
namespace {

using Kind = sys::Observable::Kind;

Value at_start(const sys::Observable& observable) {
  const bool counts_from_zero = observable.kind == Kind::SentCount || observable.kind == Kind::ReceivedCount;
  return observable.is_event() || observable.kind == Kind::Valid || counts_from_zero ? Value::integer(0) : Value();
}

/// A text or a list may be new in the same storage.
bool is_unchanged(const Value& before, const Value& now) {
  return before.kind() == now.kind() && now.kind() < Value::Kind::Text && (!now.known() || before == now);
}

} // namespace

Engine::Engine(const sys::System& system)
    : system_(system), observed_(system.observables.size()), audiences_(observed_.size()),
      evaluator_(system, observed_), quantities_(system, observed_, evaluator_, awake_) {
  for (const sys::ObservableId id : system.observables.ids()) {
    observed_[id.index()] = at_start(system.observables[id]);
    quantities_.put(id, eval::Sketches::number_of(observed_[id.index()]));
    if (system.observables[id].kind == Kind::Time) clock_ = id;
  }
}

void Engine::add(Watcher& watcher, Interests interests) {
  const auto number = static_cast<std::uint32_t>(entries_.size());
  const bool reads_clock = std::ranges::count(interests.reads, clock_) > 0;
  entries_.push_back(
      {.watcher = &watcher, .reads_clock = reads_clock, .clock_tests = std::move(interests.clock_tests)});
  const auto join = [&](sys::ObservableId id, std::vector<std::uint32_t> Audience::* list) {
    Audience& audience = audiences_[id.index()];
    audience.is_followed = true;
    if (std::ranges::count(audience.*list, number) == 0) (audience.*list).push_back(number);
  };
  for (const sys::ObservableId id : interests.reads) audiences_[id.index()].is_read = true;
  for (const sys::ObservableId id : interests.follows) join(id, &Audience::followers);
  for (const sys::ObservableId id : interests.overhears) join(id, &Audience::overhearers);
  for (Quantities::Probe* probe : interests.probes) probe->watcher = number;
  if (reads_clock) join(clock_, &Audience::followers);
  samples_clock_ = samples_clock_ || reads_clock;
  awake_.grow();
  awake_.add(number);
}

void Engine::tell_followers(sys::ObservableId id, Value value) {
  if (is_unchanged(observed_[id.index()], value)) return;
  awake_.add(audiences_[id.index()].followers);
  for (const std::uint32_t watcher : audiences_[id.index()].overhearers)
    if (entries_[watcher].listens) awake_.add(watcher);
}

void Engine::raise(sys::ObservableId event) {
  Audience& audience = audiences_[event.index()];
  audience.holds = Truth::True;
  observed_[event.index()] = Value::boolean(true);
  awake_.add(audience.followers);
  raised_.push_back(event);
}

inline void Engine::lower(sys::ObservableId event) {
  observed_[event.index()] = Value::boolean(false);
  audiences_[event.index()].holds = Truth::False;
}

/// A duration that runs out now has done so at each step of this instant.
inline void Engine::wake_for_timers() {
  while (next_timer_ == now_ && !timers_.empty())
    if (const std::optional<std::uint32_t> watcher = pop_timer()) awake_.add(*watcher);
}

void Engine::observe_step() {
  wake_for_timers();
  if (!awake_.empty()) {
    set_clock(now_);
    awake_.work_through([&](std::uint32_t watcher) { observe(watcher, {now_, true}); });
  }
  for (const sys::ObservableId event : raised_) lower(event);
  raised_.clear();
}

void Engine::step_in_turns(bool goes_on) {
  started_ = true;
  quantities_.update();
  wake_for_timers();
  set_clock(now_);
  awake_.work_through([&](std::uint32_t watcher) {
    const bool repeats = std::ranges::count(have_observed_, watcher) > 0;
    if (!repeats) have_observed_.push_back(watcher);
    observe(watcher, {.time = now_, .repeats = repeats, .goes_on = goes_on});
  });
  for (const sys::ObservableId event : raised_) {
    // A contract speaks of each message at its port by itself.
    if (system_.observables[event].port)
      lower(event);
    else if (std::ranges::count(lasting_, event) == 0)
      lasting_.push_back(event);
  }
  raised_.clear();
  passed_again_.clear();
  if (goes_on) return;
  for (const sys::ObservableId event : lasting_) lower(event);
  lasting_.clear();
  have_observed_.clear();
}

bool Engine::shows_anew(sys::ObservableId id) const {
  const sys::Observable& what = system_.observables[id];
  return (what.is_event() ? std::ranges::count(raised_, id) : std::ranges::count(passed_again_, what.message)) > 0;
}

bool Engine::shows_anew(const sys::Formula& formula) const {
  bool is_new = false;
  for_each_observable(formula, [&](sys::ObservableId id) { is_new = is_new || shows_anew(id); });
  return is_new;
}

void Engine::finish(Nanoseconds end) {
  end_ = end;
  look_until(end);
  for (const Entry& entry : entries_) entry.watcher->finish(end);
}

void Engine::break_off(Nanoseconds end) {
  advance_to(end);
  for (const Entry& entry : entries_) entry.watcher->finish(end);
}

void Engine::pass_time(Nanoseconds time) {
  if (time != now_) look_until(time - 1);
}

void Engine::look_until(Nanoseconds time) {
  // Arithmetic on `age` or `time` gives no deadline, so it is looked at when the ages are greatest: just before a step.
  if (samples_clock_ && started_ && time > now_) {
    for (const std::uint32_t reader : audiences_[clock_.index()].followers) {
      entries_[reader].due = std::min(entries_[reader].due, time);
      queue(reader, entries_[reader].due);
    }
  }
  give_looks(time);
}

void Engine::give_looks(Nanoseconds until) {
  while (next_timer_ <= until && !timers_.empty()) {
    const Nanoseconds due = next_timer_;
    const std::optional<std::uint32_t> watcher = pop_timer();
    if (!watcher) continue;
    look(*watcher, due);
    if (Entry& entry = entries_[*watcher]; entry.reads_clock && entry.observed_at < until)
      queue(*watcher, entry.due = std::min(entry.due, until));
  }
}

void Engine::look(std::uint32_t watcher, Nanoseconds time) {
  Entry& entry = entries_[watcher];
  const bool starts_lull = time == entry.lull_at;
  if (starts_lull) entry.lull_at = never;
  const Nanoseconds at = starts_lull ? entry.observed_at : first_turn(entry, time);
  set_clock(at);
  observe(watcher, {at, false, starts_lull, at == end_});
}

Nanoseconds Engine::first_turn(const Entry& entry, Nanoseconds latest) {
  for (const sys::Expr* test : entry.clock_tests) {
    const auto truth_at = [&](Nanoseconds time) {
      set_clock(time);
      return truth_of(evaluator_.evaluate(*test));
    };
    Nanoseconds same = entry.observed_at;
    const Truth before = truth_at(same);
    if (truth_at(latest) == before) continue;
    while (latest - same > 1) {
      const Nanoseconds middle = same + (latest - same) / 2;
      (truth_at(middle) == before ? same : latest) = middle;
    }
  }
  evaluator_.take_error(); // A test is tried here even where an `and` or `or` around it would spare it.
  return latest;
}

std::optional<std::uint32_t> Engine::pop_timer() {
  const auto [time, watcher] = timers_.top();
  timers_.pop();
  next_timer_ = timers_.empty() ? never : timers_.top().first;
  Entry& entry = entries_[watcher];
  if (entry.queued != time) return std::nullopt;
  entry.queued = never;
  if (entry.due == time) return watcher;
  queue(watcher, entry.due);
  return std::nullopt;
}

inline void Engine::observe(std::uint32_t watcher, Moment moment) {
  Entry& entry = entries_[watcher];
  const Wake next = entry.watcher->observe(moment);
  entry.observed_at = moment.time;
  entry.listens = next.listens;
  if (moment.is_step) entry.lull_at = after(moment.time, next.lull);
  entry.due = std::min(next.at, entry.lull_at);
  queue(watcher, entry.due);
  if (next.next_step || entry.reads_clock || entry.lull_at != never) awake_.add(watcher);
}

inline void Engine::queue(std::uint32_t watcher, Nanoseconds time) {
  if (time >= entries_[watcher].queued) return;
  entries_[watcher].queued = time;
  timers_.emplace(time, watcher);
  next_timer_ = std::min(next_timer_, time);
}

void Engine::set_clock(Nanoseconds time) {
  if (clock_) observed_[clock_.index()] = Value::integer(time);
}

} // namespace archec::monitor
