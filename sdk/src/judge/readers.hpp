// From a message to the observables that formulas read of it.
#pragma once

#include "judge/evidence.hpp"
#include "monitor/engine.hpp"

namespace archec::judge {

/// Where values go.
struct Supply {
  monitor::Engine& engine;
  Evidence& evidence;

  void set(sys::ObservableId id, Value value) const {
    engine.set(id, value);
    if (value.known()) evidence.saw_value_of(id);
  }
};

struct Reader {
  sys::ObservableId id;
  sys::Observable::Kind kind;
};

/// A message had the field that they read. `value` is unknown if it is invalid.
[[gnu::always_inline]] inline void show_field(const Supply& to, std::span<const Reader> readers, Value raw, Value value,
                                              Value previous) {
  using Kind = sys::Observable::Kind;
  for (const auto [id, kind] : readers) {
    if (kind == Kind::Field)
      to.set(id, value);
    else if (kind == Kind::Carried)
      to.engine.raise(id);
    else
      to.set(id, kind == Kind::Previous ? previous : (kind == Kind::Raw ? raw : Value::boolean(value.known())));
  }
}

/// When and how often one message came.
class Timings {
public:
  /// For `interval`, `age`, `log_time`, `sent` or `received`.
  void add(Reader reader);
  bool empty() const { return readers_.empty() && !received_count_; }

  void show_sent(const Supply& to, Nanoseconds now, Nanoseconds log_time);
  void show_received(const Supply& to, std::int64_t receivers) {
    if (received_count_) to.set(received_count_, Value::integer(received_ += receivers));
  }

private:
  std::vector<Reader> readers_;
  sys::ObservableId received_count_;
  std::int64_t sent_ = 0;
  std::int64_t received_ = 0;
  Nanoseconds last_ = 0;
};

} // namespace archec::judge
