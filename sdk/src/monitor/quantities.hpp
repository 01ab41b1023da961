// The numbers that formulas compare with constants. A signal changes with nearly every frame, and a comparison of it
// hardly ever, so each number keeps the band in which none of its comparisons turns. Inside that, it costs nothing.
#pragma once

#include "eval/evaluator.hpp"
#include "eval/sketch.hpp"
#include "monitor/agenda.hpp"
#include "monitor/moment.hpp"

namespace archec::monitor {

/// `low..high`, with both ends.
struct Band {
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();

  bool contains(double number) const { return low <= number && number <= high; }
  bool operator==(const Band&) const = default;
};

/// `number op limit`
struct Comparison {
  const sys::Expr* number = nullptr;
  sys::Op op = sys::Op::NotEqual;
  Value limit = Value::integer(0);

  /// Nothing unless one side is a constant number.
  static std::optional<Comparison> in(const sys::Expr& condition);
};

class Quantities {
public:
  /// What one watcher asks of one number: to be woken when a comparison turns, or when the number leaves a band.
  struct Probe {
    Truth truth = Truth::Unknown;
    sys::Op op = sys::Op::Constant; ///< That of the comparison, if there is one.
    std::uint32_t quantity = 0;
    std::uint32_t watcher = 0;
    Value limit;
    Band band; ///< Its watcher sleeps while the number is inside.
  };

  /// There is a number for each of the `observed` values from the start.
  Quantities(const sys::System& system, std::span<const Value> observed, eval::Evaluator& evaluator, Agenda& awake);

  /// For expressions that read no event, no clock and no `trigger()`. A probe stays where it is.
  Probe& test(const sys::Expr& condition);
  Probe& gauge(const sys::Expr& number);
  /// A computed whole number may be given as a real.
  Value value(const Probe& gauge) const { return value_of(gauge.quantity); }
  void set_band(Probe& gauge, Band band);

  /// An observable has a new value, which a sketch reads as `number`.
  void note(sys::ObservableId id, double number) {
    const Quantity& quantity = all_[id.index()];
    sketches_.set(id, number);
    stale_.add(quantity.users);
    if (!quantity.quiet.contains(number)) leave_band(id.index(), observed_[id.index()]);
  }
  /// Before a step: works out again what reads the observables that have new values.
  void update() {
    if (!stale_.empty()) update_stale();
  }
  /// Whether working out some number met a run-time error.
  bool any_trouble() const { return troubled_ > 0; }

private:
  /// What is needed for each new value.
  struct alignas(64) Quantity {
    Band quiet;
    std::vector<std::uint32_t> users; ///< Of an observable: the computed ones that read it.
    eval::Sketches::Sketch sketch;
    bool troubled = false;
    double number = eval::Sketches::nothing; ///< What the sketch last gave.
  };
  /// What is needed when it leaves its band.
  struct Rest {
    const sys::Expr* expr = nullptr; ///< Null for an observable.
    Value result;                    ///< Where the sketch gave nothing.
    std::vector<Probe*> probes;
  };

  std::uint32_t quantity_of(const sys::Expr& number);
  Value value_of(std::uint32_t quantity) const;
  Probe& add(Probe probe);
  void leave_band(std::uint32_t quantity, Value value);
  void update_stale();
  void work_out(std::uint32_t quantity);

  std::span<const Value> observed_;
  eval::Sketches sketches_;
  eval::Evaluator& evaluator_;
  Agenda& awake_;
  Agenda stale_;
  std::vector<Quantity> all_;
  std::vector<Rest> rest_;
  std::deque<Probe> probes_;
  std::size_t troubled_ = 0;
};

} // namespace archec::monitor
