#include "monitor/quantities.hpp"

#include "system/operands.hpp"

#include "system/logic.hpp"

#include <cmath>
#include <ranges>
#include <set>

namespace archec::monitor {
namespace {

using sys::Op;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr Band nowhere{infinity, -infinity};
/// Below this, integers and doubles stand for each other exactly.
constexpr double exact = 0x1p52;

bool is_limit(const sys::Expr& expr) {
  const bool is_number = expr.value.known() && expr.value.kind() <= Value::Kind::Real;
  return is_fixed(expr) && is_number && !std::isnan(expr.value.as_real());
}

/// Around `number`, those that compare with `level` as it does. Rounding to a double keeps the order of integers.
Band same_side(double number, double level) {
  if (number < level) return {-infinity, std::nextafter(level, -infinity)};
  if (number > level) return {std::nextafter(level, infinity), infinity};
  return number == level && std::abs(level) < exact ? Band{level, level} : nowhere;
}

} // namespace

std::optional<Comparison> Comparison::in(const sys::Expr& condition) {
  if (!sys::is_comparison(condition.op)) return std::nullopt;
  const bool limit_first = is_limit(condition.operands[0]);
  const sys::Expr& limit = condition.operands[limit_first ? 0 : 1];
  if (!is_limit(limit)) return std::nullopt;
  const sys::Expr* number = &condition.operands[limit_first ? 1 : 0];
  if (number->op == Op::ToReal && std::abs(limit.value.as_real()) < exact) number = number->operands.data();
  return Comparison{number, limit_first ? sys::mirrored(condition.op) : condition.op, limit.value};
}

Quantities::Quantities(const sys::System& system, std::span<const Value> observed, eval::Evaluator& evaluator,
                       Agenda& awake)
    : observed_(observed), sketches_(system), evaluator_(evaluator), awake_(awake), all_(observed.size()),
      rest_(observed.size()) {
  for (std::uint32_t i = 0; i < observed.size(); ++i) {
    all_[i].place = i;
    stale_.grow();
  }
}

Quantities::Group Quantities::group(std::span<const sys::ObservableId> ids) const {
  std::set<std::uint32_t> quantities;
  for (const sys::ObservableId id : ids) {
    if (!rest_[id.index()].probes.empty()) quantities.insert(id.index());
    quantities.insert(rest_[id.index()].users.begin(), rest_[id.index()].users.end());
  }
  Group group{.quantities = {quantities.begin(), quantities.end()}};
  for (const std::uint32_t quantity : quantities)
    std::ranges::copy(rest_[quantity].operations, std::back_inserter(group.operations));
  return group;
}

std::uint32_t Quantities::quantity_of(const sys::Expr& number) {
  if (number.op == Op::Observed) return number.index;
  std::vector<std::uint32_t> inputs;
  for_each_observable(number, [&](sys::ObservableId id) {
    if (std::ranges::count(inputs, id.index()) == 0) inputs.push_back(id.index());
  });
  // Sharing only saves time, and a look through thousands for each would cost more than it saves.
  constexpr std::ptrdiff_t most_compared = 256;
  if (!inputs.empty())
    for (const std::uint32_t user : rest_[inputs.front()].users | std::views::take(most_compared))
      if (same(*rest_[user].expr, number)) return user;
  const auto added = static_cast<std::uint32_t>(all_.size());
  eval::Sketches::Sketch sketch = sketches_.add(number);
  all_.push_back({.place = sketch.result});
  rest_.push_back({.expr = &number, .operations = std::move(sketch.operations)});
  for (const std::uint32_t input : inputs) rest_[input].users.push_back(added);
  stale_.grow();
  stale_.add(added);
  return added;
}

Quantities::Probe& Quantities::test(const sys::Expr& condition) {
  const Comparison comparison = Comparison::in(condition).value_or(Comparison{&condition});
  Probe& probe = add({.op = comparison.op, .quantity = quantity_of(*comparison.number), .limit = comparison.limit});
  probe.truth = truth_of(eval::compare(probe.op, value(probe), probe.limit));
  return probe;
}

Quantities::Probe& Quantities::gauge(const sys::Expr& number) { return add({.quantity = quantity_of(number)}); }

Quantities::Probe& Quantities::add(Probe probe) {
  Probe& added = probes_.emplace_back(probe);
  if (added.op != Op::Constant) added.band = nowhere;
  rest_[added.quantity].probes.push_back(&added);
  all_[added.quantity].quiet = nowhere;
  return added;
}

void Quantities::set_band(Probe& gauge, Band band) {
  gauge.band = band;
  // It is widened when the number next leaves it.
  Band& quiet = all_[gauge.quantity].quiet;
  quiet = {std::max(quiet.low, band.low), std::min(quiet.high, band.high)};
}

void Quantities::leave_band(std::uint32_t quantity) {
  if (quantity >= observed_.size()) work_out(quantity);
  const Value value = value_of(quantity);
  const double number = eval::Sketches::number_of(value);
  Band quiet;
  for (Probe* probe : rest_[quantity].probes) {
    if (!probe->band.contains(number)) {
      if (probe->op == Op::Constant) {
        if (value.known()) awake_.add(probe->watcher);
      } else {
        const Truth truth = truth_of(eval::compare(probe->op, value, probe->limit));
        if (std::exchange(probe->truth, truth) != truth) awake_.add(probe->watcher);
        probe->band = same_side(number, probe->limit.as_real());
      }
    }
    quiet = {std::max(quiet.low, probe->band.low), std::min(quiet.high, probe->band.high)};
  }
  all_[quantity].quiet = rest_[quantity].troubled ? nowhere : quiet;
}

void Quantities::update_stale() {
  stale_.work_through([&](std::uint32_t quantity) {
    sketches_.run(rest_[quantity].operations);
    check(quantity);
  });
}

void Quantities::work_out(std::uint32_t quantity) {
  Rest& rest = rest_[quantity];
  if (std::isnan(sketches_[all_[quantity].place])) rest.result = evaluator_.evaluate(*rest.expr);
  const bool troubled = evaluator_.take_error() != eval::RunError::None;
  if (std::exchange(rest.troubled, troubled) == troubled) return;
  troubled_ = troubled ? troubled_ + 1 : troubled_ - 1;
  for (const Probe* probe : rest.probes) awake_.add(probe->watcher);
}

} // namespace archec::monitor
