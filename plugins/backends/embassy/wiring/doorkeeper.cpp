#include "wiring/doorkeeper.hpp"

#include "codegen/fields.hpp"
#include "wire/field.hpp"

#include <utility>

namespace archec::embassy {

bool Doorkeeper::accepts(const codegen::Way& way, sys::MessageId message, const prog::Expr& fields) {
  auto values = fields.operands.begin();
  return std::ranges::all_of(program_.system.messages[message].fields, [&](const sys::Field& field) {
    const prog::Expr& value = *values++;
    std::span<const wire::Signal> signals = field.signals;
    if (signals.empty() || !field.unusable.empty()) return true;
    if (!is_allowed(field, field.type, value, signals)) return false;
    if (!field.counter) return true;
    const Value count = wire::raw_of(field, value.value);
    return field.counter->contains(count) && std::exchange(counts_[{&way, &field}], count) != count;
  });
}

bool Doorkeeper::is_allowed(const sys::Field& field, prog::TypeId type, const prog::Expr& value,
                            std::span<const wire::Signal>& signals) const {
  const prog::Types& types = program_.types;
  for (std::size_t i = 0; i < value.operands.size(); ++i)
    if (!is_allowed(field, types.piece_of(type, i), value.operands[i], signals)) return false;
  if (types.is_compound(type)) return true;
  const wire::Signal& signal = std::exchange(signals, signals.subspan(1))[0];
  const std::optional<std::vector<Range>> ranges = codegen::allowed_raw(types[type], signal, field);
  const Value raw = signal.scaling ? wire::to_raw(signal, value.value) : value.value;
  return !ranges || std::ranges::any_of(*ranges, [&](const Range& range) { return range.contains(raw); });
}

} // namespace archec::embassy
