#include "quantity.hpp"

#include "base/words.hpp"
#include "beyond.hpp"
#include "system/naming.hpp"

#include <cmath>
#include <fmt/core.h>

namespace archec::verify::conflicts {
namespace {

using sys::Interval;
using sys::Number;
using sys::Op;
using sys::ValueSet;
using Kind = sys::Type::Kind;

ValueSet between(Number a, Number b) { return ValueSet({{std::min(a, b), std::max(a, b)}}); }

ValueSet declared_values(const sys::Type& type) {
  if (type.kind == Kind::Enum) {
    ValueSet others = ~ValueSet();
    for (const sys::Label& label : type.labels)
      others = others & ~between(*sys::number_of(label.value), *sys::number_of(label.value));
    return ~others;
  }
  if (type.kind == Kind::Bool) return between(0, 1);
  const Range range = type.range.value_or(limits_of(type));
  return between(*sys::number_of(range.low), *sys::number_of(range.high));
}

ValueSet without_invalid(ValueSet values, const sys::Field& field) {
  const auto scaled = [&](const Value& raw) -> Number {
    const bool scales = !field.signals.empty() && field.signals[0].scaling;
    return scales ? field.signals[0].scaling->apply(raw.as_real()) : *sys::number_of(raw);
  };
  for (const Range& raw : field.invalid) values = values & ~between(scaled(raw.low), scaled(raw.high));
  return values;
}

template <class Real>
double least_real_in(const Interval& interval) {
  const auto nearest = static_cast<Real>(interval.low);
  return interval.contains(nearest) ? nearest : std::nextafter(nearest, std::numeric_limits<Real>::infinity());
}

Value value_of(const sys::Type& type, Number number) {
  return type.kind == Kind::Real ? Value::real(static_cast<double>(number)) : Value::whole(number);
}

} // namespace

std::optional<Place> place_of(const sys::System& system, const sys::Expr& expr) {
  if (expr.op == Op::Observed) {
    using enum sys::Observable::Kind;
    const sys::Observable& what = system.observables[sys::ObservableId(expr.index)];
    if (what.kind == Variable) return Place{.part = what.part, .variable = what.variable};
    if (what.kind == Field || what.kind == Previous || what.kind == Valid) return Place{what.message, what.field};
    return std::nullopt;
  }
  const bool selects =
      expr.op == Op::Member || (expr.op == Op::Element && expr.operands[1].op == Op::Constant &&
                                expr.operands[1].value.as_bits() < system.types[expr.operands[0].type].length);
  std::optional<Place> place = selects ? place_of(system, expr.operands[0]) : std::nullopt;
  if (place)
    place->path.push_back(expr.op == Op::Member ? expr.index
                                                : static_cast<std::uint32_t>(expr.operands[1].value.as_bits()));
  return place;
}

Quantity::Quantity(const sys::System& system, const Place& place) : system_(system) {
  const sys::Field* field = place.field ? &system.messages[place.message].fields[place.field] : nullptr;
  if (field != nullptr) {
    name_ = system.messages[place.message].name + "." + field->name;
    type_ = field->type;
  } else {
    const sys::Variable& variable = system.component_of(place.part).variables[place.variable];
    name_ = system.parts[place.part].name + "." + variable.name;
    type_ = variable.type;
    initial_ = variable.initial;
  }
  for (const std::uint32_t step : place.path) {
    name_ += type().is_list() ? fmt::format("[{}]", step) : "." + type().members[step].name;
    type_ = type().is_list() ? type().element : type().members[step].type;
    if (initial_.known()) initial_ = initial_.as_list()[step];
  }
  if (!type().is_scalar())
    throw Beyond::words(fmt::format("it reads `{}` as a whole, and not one number of it", name_));
  if (field != nullptr && field->when) throw Beyond::words(fmt::format("it reads `{}`, which is multiplexed", name_));
  domain_ = field != nullptr ? sys::Domain::of(*field, type()) : sys::Domain::of(type());
  values_ = field != nullptr ? without_invalid(declared_values(type()), *field) : declared_values(type());
  if (const std::optional<Number> initial = sys::number_of(initial_))
    values_ = ~(~values_ & ~between(*initial, *initial));
  may_be_invalid_ = field != nullptr && !field->invalid.empty();
  std::vector<Band> any;
  add_bands(values_, 0, any);
  if (any.empty()) throw Beyond::words(fmt::format("`{}` has no value inside its range", name_));
}

void Quantity::compare_with(Op op, Number constant) {
  if (op != Op::LessEqual && op != Op::Greater) cuts_.emplace(constant, false);
  if (op != Op::Less && op != Op::GreaterEqual) cuts_.emplace(constant, true);
}

/// With three values to a band, it can differ at once from what was last sent and from what was last received.
void Quantity::watch_for_changes() { singles_ = std::max<std::size_t>(singles_, 2); }

void Quantity::need_every_value() {
  if (singles_ == most_values) return;
  std::vector<Band> all;
  add_bands(values_, most_values, all);
  if (all.size() > most_values)
    throw Beyond::limit(fmt::format("it does more with `{}` than compare it with constants, and that has over {} "
                                    "values; give it a narrower range",
                                    name_, most_values));
  singles_ = most_values;
}

std::optional<Band> Quantity::band_in(const Interval& interval) const {
  const ValueSet kept = domain_.keep(ValueSet({interval}));
  if (kept.intervals().empty()) return std::nullopt;
  const Interval& values = kept.intervals().front();
  if (type().kind != Kind::Real) return Band{values, value_of(type(), values.low)};
  const double least = type().bits == 32 ? least_real_in<float>(values) : least_real_in<double>(values);
  return values.contains(least) ? std::optional(Band{values, Value::real(least)}) : std::nullopt;
}

void Quantity::add_bands(const ValueSet& values, std::size_t singles, std::vector<Band>& bands) const {
  for (const Interval& interval : values.intervals()) {
    std::optional<Band> rest = band_in(interval);
    for (std::size_t i = 0; rest && i < singles; ++i) {
      const Number least = *sys::number_of(rest->sample);
      bands.push_back({{least, least}, rest->sample});
      rest = band_in({least, interval.high, false, interval.has_high});
    }
    if (rest) bands.push_back(*rest);
  }
}

void Quantity::split() {
  Interval stretch;
  for (const auto& [at, above] : cuts_) {
    add_bands(values_ & ValueSet({{stretch.low, at, stretch.has_low, above}}), singles_, bands_);
    stretch = {.low = at, .has_low = !above};
  }
  add_bands(values_ & ValueSet({stretch}), singles_, bands_);
  if (may_be_invalid_) bands_.emplace_back();
}

std::size_t Quantity::initial_band() const {
  const auto holds_it = [&](const Band& band) { return band.values.contains(sys::number_of(initial_).value_or(0)); };
  return static_cast<std::size_t>(std::ranges::find_if(bands_, holds_it) - bands_.begin());
}

std::string Quantity::sample_text(std::size_t number) const {
  const Band& band = bands_[number];
  if (!band.sample.known()) return name_ + " = invalid";
  // The least value may be -3.4e38, where one near zero does as well.
  Interval upper = band.values;
  if (upper.low < 0)
    upper = {std::min<Number>(0, std::floor(upper.high - (upper.has_high ? 0 : 1))), upper.high, true, upper.has_high};
  const std::optional<Band> plain = band.values.contains(upper.low) ? band_in(upper) : std::nullopt;
  return name_ + " = " + sys::value_text(system_, type_, plain.value_or(band).sample);
}

std::string Quantity::text(Number number) const { return sys::value_text(system_, type_, value_of(type(), number)); }

std::string Quantity::comparison(const Interval& values) const {
  std::string below = fmt::format("{} {} {}", name_, values.has_high ? "<=" : "<", text(values.high));
  if (values.low == values.high) return name_ + " = " + text(values.low);
  if (values.low == bands_.front().values.low && values.has_low) return below;
  if (values.high == values_.intervals().back().high && values.has_high)
    return fmt::format("{} {} {}", name_, values.has_low ? ">=" : ">", text(values.low));
  return fmt::format("{} {} {}", text(values.low), values.has_low ? "<=" : "<", below);
}

std::string Quantity::text(std::span<const std::size_t> bands) const {
  const bool compares = type().kind == Kind::Real;
  const auto goes_on = [&](std::size_t i) {
    return i < bands.size() && bands[i] == bands[i - 1] + 1 && bands_[bands[i]].sample.known() && type().is_number();
  };
  std::vector<std::string> runs;
  for (std::size_t i = 0; i < bands.size(); ++i) {
    const Band& first = bands_[bands[i]];
    while (goes_on(i + 1)) ++i;
    const Interval& last = bands_[bands[i]].values;
    if (!first.sample.known())
      runs.push_back(compares ? name_ + " = invalid" : "invalid");
    else if (compares)
      runs.push_back(comparison({first.values.low, last.high, first.values.has_low, last.has_high}));
    else
      runs.push_back((first.values.low == last.high ? "" : to_text(first.sample) + "..") + text(last.high));
  }
  if (!compares) return name_ + " = " + listed(runs, "or");
  return runs.size() == 1 ? runs[0] : "(" + listed(runs, "or") + ")";
}

} // namespace archec::verify::conflicts
