#include "judge/field_taps.hpp"

#include "wire/field.hpp"

namespace archec::judge {

FieldTaps::Tap& FieldTaps::tap(sys::FieldId id) {
  if (const auto known = std::ranges::find(taps_, id, &Tap::id); known != taps_.end()) return *known;
  const sys::Field& field = message_.fields[id];
  const bool is_scaled = !field.signals.empty() && field.signals[0].scaling;
  return taps_.emplace_back(Tap{.id = id, .is_plain = !field.when && field.invalid.empty() && !is_scaled});
}

void FieldTaps::show_with_care(const Supply& to, Tap& tap, std::span<const Value> fields) const {
  const sys::Field& field = message_.fields[tap.id];
  tap.present = !field.when || wire::is_on_page(message_, field, fields);
  if (!tap.present) return;
  Value value = fields[tap.id.index()];
  if (value.kind() >= Value::Kind::Text) value = tap.kept[tap.turn ^= 1U].keep(value);
  const Value raw = wire::raw_of(field, value);
  if (!field.invalid.empty() && wire::is_invalid(field, raw)) value = {};
  show_field(to, tap.readers, raw, value, std::exchange(tap.value, value));
}

} // namespace archec::judge
