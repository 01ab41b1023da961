#include "monitor/engine.hpp"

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
    : system_(system), observed_(system.observables.size()), evaluator_(system, observed_), readers_(observed_.size()) {
  for (const sys::ObservableId id : system.observables.ids()) {
    observed_[id.index()] = at_start(system.observables[id]);
    if (system.observables[id].kind == Kind::Time) clock_ = id;
  }
}

void Engine::add(Watcher& watcher, std::span<const sys::ObservableId> reads,
                 std::vector<const sys::Expr*> clock_tests) {
  const auto number = static_cast<std::uint32_t>(entries_.size());
  entries_.push_back({.watcher = &watcher,
                      .clock_tests = std::move(clock_tests),
                      .reads_clock = std::ranges::count(reads, clock_) > 0});
  for (const sys::ObservableId id : reads) readers_[id.index()].push_back(number);
  wake(number);
}

void Engine::set(sys::ObservableId id, const Value& value) {
  if (is_unchanged(observed_[id.index()], value)) return;
  observed_[id.index()] = value;
  for (const std::uint32_t reader : readers_[id.index()]) wake(reader);
}

void Engine::raise(sys::ObservableId event) {
  set(event, Value::boolean(true));
  raised_.push_back(event);
}

void Engine::step() {
  started_ = true;
  // A duration that runs out now has done so at each step of this instant.
  while (!timers_.empty() && timers_.top().first == now_)
    if (const std::optional<std::uint32_t> watcher = pop_timer()) wake(*watcher);
  set_clock(now_);
  observing_.swap(awake_);
  for (const std::uint32_t watcher : observing_) {
    entries_[watcher].awake = false;
    observe(watcher, {now_, true});
  }
  observing_.clear();
  for (const sys::ObservableId event : raised_) observed_[event.index()] = Value::boolean(false);
  raised_.clear();
}

void Engine::finish(Nanoseconds end) {
  end_ = end;
  look_until(end);
  for (const Entry& entry : entries_) entry.watcher->finish(end);
}

void Engine::pass_time(Nanoseconds time) {
  look_until(time - 1);
  now_ = time;
}

void Engine::look_until(Nanoseconds time) {
  // Arithmetic on `age` or `time` gives no deadline, so it is looked at when the ages are greatest: just before a step.
  if (clock_ && started_ && time > now_) {
    for (const std::uint32_t reader : readers_[clock_.index()]) {
      entries_[reader].due = std::min(entries_[reader].due, time);
      queue(reader, entries_[reader].due);
    }
  }
  while (!timers_.empty() && timers_.top().first <= time) {
    const Nanoseconds due = timers_.top().first;
    const std::optional<std::uint32_t> watcher = pop_timer();
    if (!watcher) continue;
    look(*watcher, due);
    if (Entry& entry = entries_[*watcher]; entry.reads_clock && entry.observed_at < time)
      queue(*watcher, entry.due = std::min(entry.due, time));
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
  Entry& entry = entries_[watcher];
  if (entry.queued != time) return std::nullopt;
  entry.queued = never;
  if (entry.due == time) return watcher;
  queue(watcher, entry.due);
  return std::nullopt;
}

void Engine::wake(std::uint32_t watcher) {
  if (!std::exchange(entries_[watcher].awake, true)) awake_.push_back(watcher);
}

void Engine::observe(std::uint32_t watcher, Moment moment) {
  Entry& entry = entries_[watcher];
  const Wake next = entry.watcher->observe(moment);
  entry.observed_at = moment.time;
  if (moment.is_step) entry.lull_at = after(moment.time, next.lull);
  entry.due = std::min(next.at, entry.lull_at);
  queue(watcher, entry.due);
  if (next.next_step || entry.reads_clock || entry.lull_at != never) wake(watcher);
}

void Engine::queue(std::uint32_t watcher, Nanoseconds time) {
  if (time >= entries_[watcher].queued) return;
  entries_[watcher].queued = time;
  timers_.emplace(time, watcher);
}

void Engine::set_clock(Nanoseconds time) {
  if (clock_) observed_[clock_.index()] = Value::integer(time);
}

} // namespace archec::monitor
