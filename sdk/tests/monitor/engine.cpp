#include "monitor/engine.hpp"

#include <doctest/doctest.h>

namespace {

using namespace archec;
using Kind = sys::Observable::Kind;
using Looks = std::vector<std::pair<Nanoseconds, bool>>;

struct Recorder final : monitor::Watcher {
  Looks looks;
  Nanoseconds timer = monitor::never;

  monitor::Wake observe(monitor::Moment moment) override {
    looks.emplace_back(moment.time, moment.is_step);
    if (!moment.is_step) timer = monitor::never;
    return {timer};
  }
};

struct Bench {
  sys::System system;
  sys::ObservableId field = system.observables.add({.kind = Kind::Field});
  sys::ObservableId event = system.observables.add({.kind = Kind::Sent});
  monitor::Engine engine{system};
  Recorder on_field;
  Recorder on_event;

  Bench() {
    engine.add(on_field, {.reads = {field}, .follows = {field}});
    engine.add(on_event, {.reads = {event}, .follows = {event}});
  }

  void step(Nanoseconds time, std::int64_t value, bool raised) {
    engine.advance_to(time);
    engine.set(field, Value::integer(value));
    if (raised) engine.raise(event);
    engine.step();
  }
};

} // namespace

TEST_CASE_FIXTURE(Bench, "after the first step, a watcher wakes only for what it reads") {
  step(0, 1, false);
  step(1, 1, true);
  step(2, 2, false);
  step(3, 2, false);
  step(4, 2, true);
  CHECK(on_field.looks == Looks{{0, true}, {2, true}});
  CHECK(on_event.looks == Looks{{0, true}, {1, true}, {4, true}});
}

TEST_CASE_FIXTURE(Bench, "a timer's look comes after the steps of its instant, and before later ones") {
  on_event.timer = 5;
  step(0, 1, false);
  step(5, 1, false);
  step(9, 1, true);
  CHECK(on_event.looks == Looks{{0, true}, {5, true}, {5, false}, {9, true}});
}

TEST_CASE_FIXTURE(Bench, "a timer gets its look if the run lasts until then") {
  on_field.timer = 7;
  on_event.timer = 8;
  step(0, 1, false);
  engine.finish(7);
  CHECK(on_field.looks == Looks{{0, true}, {7, false}});
  CHECK(on_event.looks == Looks{{0, true}});
}
