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
  void put(sys::ObservableId id, double number) { sketches_[id.index()] = number; }
  /// After `put`.
  void note(sys::ObservableId id) {
    stale_.add(rest_[id.index()].users);
    if (!all_[id.index()].quiet.contains(sketches_[id.index()])) leave_band(id.index());
  }

  /// Observables that get their values together, and all that follows from those, laid out to be run through.
  struct Group {
    std::vector<eval::Sketches::Operation> operations;
    std::vector<std::uint32_t> quantities;
  };
  /// Once all probes have been added.
  Group group(std::span<const sys::ObservableId> ids) const;
  /// As `note` for each.
  void note(const Group& group) {
    sketches_.run(group.operations);
    for (const std::uint32_t quantity : group.quantities) check(quantity);
  }
  /// Before a step: works out again what reads the observables that have new values.
  void update() {
    if (!stale_.empty()) update_stale();
  }
  /// Whether working out some number met a run-time error.
  bool any_trouble() const { return troubled_ > 0; }

private:
  /// What is needed for each new value.
  struct Quantity {
    Band quiet;              ///< Empty while working it out meets a run-time error.
    std::uint32_t place = 0; ///< Among the sketches' numbers.
  };
  struct Rest {
    std::vector<std::uint32_t> users; ///< Of an observable: the computed ones that read it.
    std::vector<Probe*> probes;
    const sys::Expr* expr = nullptr; ///< Null for an observable.
    std::vector<eval::Sketches::Operation> operations;
    Value result; ///< Where the sketch gave nothing.
    bool troubled = false;
  };

  std::uint32_t quantity_of(const sys::Expr& number);
  Value value_of(std::uint32_t quantity) const {
    if (quantity < observed_.size()) return observed_[quantity];
    const double number = sketches_[all_[quantity].place];
    return std::isnan(number) ? rest_[quantity].result : Value::real(number);
  }
  Probe& add(Probe probe);
  void check(std::uint32_t quantity) {
    if (!all_[quantity].quiet.contains(sketches_[all_[quantity].place])) [[unlikely]]
      leave_band(quantity);
  }
  void leave_band(std::uint32_t quantity);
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
