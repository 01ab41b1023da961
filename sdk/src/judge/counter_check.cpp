#include "judge/field_checks.hpp"
#include "wire/field.hpp"

#include <fmt/core.h>

namespace archec::judge {

CounterCheck::CounterCheck(const Gate& gate, const sys::System& system, sys::MessageId message, sys::FieldId field)
    : ValueCheck("counter", gate, system, message, field), cycle_(field_.counter.value_or(Range())) {
  if (field_.invalid.empty() && !field_.signals.empty()) window_ = wire::Window::of(field_.signals[0]);
}

void CounterCheck::examine_fully(wire::Bytes frame, Arrival arrival) {
  if (const Value raw = wire::read_raw(field_.signals[0], frame); !wire::is_invalid(field_, raw)) count(raw, arrival);
}

void CounterCheck::examine(const Value& value, Arrival arrival) {
  count(wire::to_raw(field_.signals[0], value), arrival);
}

void CounterCheck::count(const Value& raw, Arrival arrival) {
  const Nanoseconds now = arrival.time;
  shown_ = true;
  const Value last = std::exchange(last_.of(arrival.source, {}), applies() && cycle_.contains(raw) ? raw : Value());
  if (!applies() || (!last.known() && cycle_.contains(raw))) return;
  count_examined();
  if (!cycle_.contains(raw)) {
    violate_once(now, [&] {
      return fmt::format("{} is {} at {}, outside {}..{}", name(), to_text(raw), format_duration(now),
                         to_text(cycle_.low), to_text(cycle_.high));
    });
  } else if (raw.as_bits() != (last == cycle_.high ? cycle_.low.as_bits() : last.as_bits() + 1)) {
    violate_once(now, [&] {
      return fmt::format("{} goes from {} to {} at {}", name(), to_text(last), to_text(raw), format_duration(now));
    });
  }
}

std::string CounterCheck::nothing_examined() const {
  return fmt::format("there were no two values of `{}` in a row to compare", name());
}

} // namespace archec::judge
