#include "judge/field_checks.hpp"
#include "system/naming.hpp"
#include "wire/field.hpp"

#include <cmath>
#include <fmt/core.h>

namespace archec::judge {

bool has_range(const sys::System& system, sys::TypeId id) {
  const sys::Type& type = system.types[id];
  if (type.is_list()) return has_range(system, type.element);
  return type.range ||
         std::ranges::any_of(type.members, [&](const sys::Member& member) { return has_range(system, member.type); });
}

RangeCheck::RangeCheck(const Gate& gate, const sys::System& system, sys::MessageId message, sys::FieldId field)
    : ValueCheck("range", gate, system, message, field) {
  std::size_t signal = 0;
  if (!field_.signals.empty()) add_limits(field_.type, signal);
  if (system.types[field_.type].is_scalar()) range_ = system.types[field_.type].range;
}

void RangeCheck::add_limits(sys::TypeId id, std::size_t& signal) {
  const sys::Type& type = system_.types[id];
  for (std::uint32_t i = 0; i < type.length; ++i) add_limits(type.element, signal);
  for (const sys::Member& member : type.members) add_limits(member.type, signal);
  if (!type.is_scalar()) return;
  const wire::Signal& at = field_.signals[signal++];
  if (type.range) limits_.push_back({&at, id, wire::to_raw(at, *type.range)});
}

void RangeCheck::examine(wire::Bytes frame, Arrival arrival) {
  std::optional<Breach> breach;
  for (const Limit& limit : limits_) {
    const Value raw = wire::read_raw(*limit.signal, frame);
    if (!field_.invalid.empty() && wire::is_invalid(field_, raw)) return;
    if (!breach && !limit.raw.contains(raw)) breach = {limit.type, wire::to_value(*limit.signal, raw)};
  }
  record(breach, arrival.time);
}

void RangeCheck::examine(const Value& value, Arrival arrival) {
  if (range_ && range_->contains(value) && !was_outside_)
    count_inside(applies() ? 1 : 0);
  else
    record(breach_in(field_.type, value), arrival.time);
}

std::optional<Range> RangeCheck::raw_range() const {
  return range_ && !limits_.empty() ? std::optional(limits_.front().raw) : std::nullopt;
}

void RangeCheck::count_inside(std::uint64_t values) {
  shown_ = true;
  count_examined(values);
}

std::optional<RangeCheck::Breach> RangeCheck::breach_in(sys::TypeId id, const Value& value) const {
  const sys::Type& type = system_.types[id];
  if (value.kind() == Value::Kind::List) {
    for (std::size_t i = 0; i < value.as_list().size(); ++i)
      if (auto breach = breach_in(type.is_list() ? type.element : type.members[i].type, value.as_list()[i]))
        return breach;
    return std::nullopt;
  }
  if (!type.range || !value.known() || type.range->contains(value)) return std::nullopt;
  // It may be a value from the wire that only rounding has put outside.
  const auto limit = std::ranges::find(limits_, id, &Limit::type);
  if (limit != limits_.end() && limit->raw.contains(wire::to_raw(*limit->signal, value))) return std::nullopt;
  return Breach{id, value};
}

void RangeCheck::record(const std::optional<Breach>& breach, Nanoseconds now) {
  shown_ = true;
  if (applies()) count_examined();
  const bool outside = applies() && breach;
  if (outside && !was_outside_)
    violate(now, [&] {
      const sys::Type& type = system_.types[breach->type];
      return fmt::format("{} {} {} at {}, outside {}..{}{}", name(), breach->type == field_.type ? "is" : "holds",
                         sys::value_text(system_, breach->type, breach->value), format_duration(now),
                         to_text(type.range->low), to_text(type.range->high), type.unit);
    });
  if (outside)
    note_excess(*breach, now);
  else
    intervals_.close(now);
  was_outside_ = outside;
}

void RangeCheck::note_excess(const Breach& breach, Nanoseconds now) {
  const Range& range = *system_.types[breach.type].range;
  const double value = breach.value.as_real();
  const double excess = std::max(range.low.as_real() - value, value - range.high.as_real());
  // Nothing is worse than a NaN.
  if (furthest_ && (std::isnan(excess_) || excess <= excess_)) return;
  furthest_ = breach;
  excess_ = excess;
  furthest_at_ = now;
}

std::optional<Worst> RangeCheck::worst() const {
  if (!furthest_) return std::nullopt;
  const sys::Type& type = system_.types[furthest_->type];
  const double value = std::isnan(excess_) ? std::numeric_limits<double>::quiet_NaN() : furthest_->value.as_real();
  return Worst(name(), value, type.unit, furthest_at_,
               value < type.range->low.as_real() ? Worst::Side::Lower : Worst::Side::Higher);
}

} // namespace archec::judge
