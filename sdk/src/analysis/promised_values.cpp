// Whether what is guaranteed of a field's values implies what is assumed of them.
#include "analysis/domain.hpp"
#include "analysis/promises.hpp"
#include "base/units.hpp"

#include <cmath>
#include <fmt/core.h>

namespace archec::sys {
namespace {

using Standing = Judgement::Standing;

/// The values of one field, in the unit that an assumption speaks of them.
class Scale {
public:
  Scale(const System& system, const TermAt& demand)
      : type_(system.types[demand.field->type]), unit_(demand.term->comparison->unit),
        field_time_(type_.kind == Type::Kind::Duration ? 1 : time_unit(type_.unit)) {
    if (field_time_ || !time_unit(unit_))
      domain_ = Domain::of(system.messages[demand.field->message].fields[demand.field->field], type_);
    else // Nothing says how the field counts time, so its limits say nothing but its sign.
      domain_ = Domain::whole_numbers({.low = type_.is_signed ? -infinity : 0});
  }

  ValueSet values_of(const Comparison& comparison) const {
    const auto number = [&](const Value& value) -> Number {
      const Number written = number_of(value).value_or(0);
      if (comparison.unit != "ns" || field_time_.value_or(1) == 1) return written;
      return static_cast<double>(written) / static_cast<double>(*field_time_);
    };
    const ValueSet numbers = ValueSet::where(comparison.relation, number(comparison.value), number(comparison.high));
    return ValueSet(numbers.intervals(), comparison.admits_nan);
  }

  ValueSet keep(const ValueSet& values) const { return domain_.keep(values); }

  std::string text_of(Number number) const {
    if (type_.kind == Type::Kind::Bool) return number == 0 ? "False" : "True";
    for (const Label& label : type_.labels)
      if (type_.kind == Type::Kind::Enum && number_of(label.value) == number) return label.name;
    if (std::isnan(number)) return "NaN";
    if (time_unit(unit_) && type_.kind != Type::Kind::Real && field_time_.value_or(1) == 1 &&
        std::abs(number) < 0x1p63L)
      return format_duration(static_cast<Nanoseconds>(number));
    const bool is_whole = number == std::floor(number) && std::abs(number) <= 0x1p64L;
    const std::string unit = time_unit(unit_) && field_time_ ? type_.unit : unit_;
    return (is_whole ? fmt::format("{:.0f}", number + 0) : fmt::format("{}", static_cast<double>(number))) + unit;
  }

private:
  const Type& type_;
  std::string unit_;
  std::optional<Nanoseconds> field_time_; ///< The length of the field's unit, if that is a time.
  Domain domain_;
};

bool is_against_zero(const Comparison& comparison) {
  return number_of(comparison.value) == 0 && number_of(comparison.high).value_or(0) == 0;
}

/// Met if the numbers of the two can be compared.
Judgement judge_units(const Comparison& assumed, const Comparison& promised) {
  const bool assumes_time = time_unit(assumed.unit).has_value();
  const bool promises_time = time_unit(promised.unit).has_value();
  if (assumes_time != promises_time) {
    const Comparison& other = assumes_time ? promised : assumed;
    if (!other.unit.empty())
      return {Standing::Unmet, fmt::format("one is a time, and the other is in `{}`", other.unit)};
    if (!is_against_zero(other)) return {Standing::Unknown, "one is a time, and the other has no unit"};
  } else if (!assumes_time && !assumed.unit.empty() && !promised.unit.empty() && assumed.unit != promised.unit) {
    return {Standing::Unknown, fmt::format("`{}` and `{}` are different units, and only times are converted",
                                           assumed.unit, promised.unit)};
  }
  return {};
}

Judgement beyond_comparing(const Term& term) {
  return {Standing::Unknown, fmt::format("`{}` is not a comparison of one field with a constant", term.text)};
}

} // namespace

std::vector<TermAt> terms_of(const ClauseAt& clause) {
  std::vector<TermAt> terms;
  for (const Term& term : clause.clause->terms)
    for (const PortField& field : term.fields)
      if (field.port == clause.end.port) terms.push_back({clause, &term, &field});
  return terms;
}

bool bears_on(const TermAt& promise, const TermAt& demand) {
  if (promise.field->message != demand.field->message) return false;
  if (!demand.field->field) return true;
  const bool both_select = promise.term->comparison && demand.term->comparison;
  return promise.field->field == demand.field->field && (!both_select || promise.field->path == demand.field->path);
}

Judgement judge_values(const System& system, const TermAt& demand, const std::vector<TermAt>& promises) {
  std::vector<TermAt> relevant;
  std::ranges::copy_if(promises, std::back_inserter(relevant), [&](const TermAt& at) { return bears_on(at, demand); });
  const auto quoting = [&](Judgement judgement) {
    for (const TermAt& promise : relevant) judgement.quote(promise.of);
    return judgement;
  };
  if (!demand.term->comparison) return quoting(beyond_comparing(*demand.term));

  const Comparison& assumed = *demand.term->comparison;
  const Scale scale(system, demand);
  ValueSet allowed = ~ValueSet();
  Judgement left_out; // Why some promise could not be used.
  for (const TermAt& promise : relevant) {
    const std::optional<Comparison>& promised = promise.term->comparison;
    Judgement obstacle = promised ? judge_units(assumed, *promised) : beyond_comparing(*promise.term);
    if (obstacle.standing == Standing::Met) allowed = allowed & scale.values_of(*promised);
    left_out.take_if_worse(std::move(obstacle));
  }
  if (scale.keep(allowed).empty()) return quoting({Standing::Unknown, "no value satisfies what is guaranteed"});
  const ValueSet excess = scale.keep(allowed & ~scale.values_of(assumed));
  const bool by_type_alone = scale.keep(~scale.values_of(assumed)).empty();
  // With doubt about the unit, the limits of the field's type prove nothing.
  if (excess.empty() && !(by_type_alone && left_out.standing != Standing::Met && !assumed.unit.empty()))
    return quoting({});
  if (relevant.empty()) return {Standing::Unknown, fmt::format("nothing is guaranteed of `{}`", demand.field->path)};
  if (left_out.standing != Standing::Met) return quoting(std::move(left_out));
  return quoting({Standing::Unmet, fmt::format("`{}` may be {}", demand.field->path, scale.text_of(excess.example()))});
}

} // namespace archec::sys
