// The numbers that formulas compare with constants. A signal changes with nearly every frame, and a comparison of it
// hardly ever, so each number keeps the band in which none of its comparisons turns. Inside that, it costs nothing.
#pragma once

#include "eval/evaluator.hpp"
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
  Quantities(std::span<const Value> observed, eval::Evaluator& evaluator, Agenda& awake);

  /// For expressions that read no event, no clock and no `trigger()`. A probe stays where it is.
  Probe& test(const sys::Expr& condition);
  Probe& gauge(const sys::Expr& number);
  const Value& value(const Probe& probe) const { return *all_[probe.quantity].value; }
  void set_band(Probe& gauge, Band band);

  /// An observable has a new value.
  void note(sys::ObservableId id, const Value& value) {
    Quantity& quantity = all_[id.index()];
    for (const std::uint32_t user : quantity.users) stale_.add(user);
    if (!is_inside(quantity.quiet, value)) leave_band(quantity);
  }
  /// Before a step: works out again what reads the observables that have new values.
  void update() {
    if (!stale_.empty()) update_stale();
  }
  /// Whether working out some number met a run-time error.
  bool any_trouble() const { return troubled_ > 0; }

private:
  struct Quantity {
    Band quiet;
    std::vector<std::uint32_t> users; ///< Of an observable: the computed ones that read it.
    const Value* value = nullptr;
    const sys::Expr* expr = nullptr; ///< Null for an observable.
    Value* result = nullptr;
    bool troubled = false;
    std::vector<Probe*> probes;
  };

  static bool is_inside(Band band, const Value& value) {
    if (value.is_real()) return band.contains(value.as_real());
    return value.kind() == Value::Kind::Integer && band.contains(static_cast<double>(value.as_integer()));
  }
  std::uint32_t quantity_of(const sys::Expr& number);
  Probe& add(Probe probe);
  void leave_band(Quantity& quantity);
  void update_stale();

  eval::Evaluator& evaluator_;
  Agenda& awake_;
  Agenda stale_;
  std::vector<Quantity> all_;
  std::deque<Value> results_;
  std::deque<Probe> probes_;
  std::size_t troubled_ = 0;
};

} // namespace archec::monitor
