#include "wire/field.hpp"

#include <algorithm>

namespace archec::wire {
namespace {

bool any_contains(std::span<const Range> ranges, const Value& raw) {
  return std::ranges::any_of(ranges, [&](const Range& range) { return range.contains(raw); });
}

bool fits(const sys::Field& field, Bytes frame) {
  return field.signals.empty() || bytes_needed(field.signals.back()) <= frame.size;
}

bool is_compound(const sys::Type& type) {
  return type.kind == sys::Type::Kind::Array || type.kind == sys::Type::Kind::Struct;
}

/// How many values an array or a struct holds, at every depth.
std::size_t values_inside(const sys::Table<sys::Type>& types, const sys::Type& type) {
  if (type.kind == sys::Type::Kind::Array) return type.length * (1 + values_inside(types, types[type.element]));
  std::size_t count = 0;
  for (const sys::Member& member : type.members) count += 1 + values_inside(types, types[member.type]);
  return count;
}

/// Takes signals and room for lists from the front of its spans.
struct CompoundReader {
  const sys::Table<sys::Type>& types;
  Bytes frame;
  std::span<const Signal> signals;
  std::span<Value> room;

  Value read(const sys::Type& type) {
    if (!is_compound(type)) {
      const Signal& signal = signals.front();
      signals = signals.subspan(1);
      return to_value(signal, read_raw(signal, frame));
    }
    const bool is_array = type.kind == sys::Type::Kind::Array;
    const std::span<Value> items = room.first(is_array ? type.length : type.members.size());
    room = room.subspan(items.size());
    for (std::size_t i = 0; i < items.size(); ++i)
      items[i] = read(types[is_array ? type.element : type.members[i].type]);
    return Value::list(items);
  }
};

} // namespace

Presence presence(const sys::Message& message, const sys::Field& field, Bytes frame) {
  Presence found = fits(field, frame) ? Presence::Present : Presence::CutOff;
  // The outermost multiplexer has the last word: on another of its pages, the inner ones are other signals' bits.
  for (const sys::Field* inner = &field; inner->when;) {
    const sys::Field& selector = message.fields[inner->when->selector];
    if (selector.signals.empty() || !fits(selector, frame))
      found = Presence::CutOff;
    else if (!any_contains(inner->when->values, read_raw(selector.signals.front(), frame)))
      found = Presence::OtherPage;
    inner = &selector;
  }
  return found;
}

bool is_on_page(const sys::Message& message, const sys::Field& field, std::span<const Value> fields) {
  for (const sys::Field* inner = &field; inner->when;) {
    const sys::Field& selector = message.fields[inner->when->selector];
    const Value& page = fields[inner->when->selector.index()];
    if (page.known() && !any_contains(inner->when->values, raw_of(selector, page))) return false;
    inner = &selector;
  }
  return true;
}

bool is_invalid(const sys::Field& field, const Value& raw) { return any_contains(field.invalid, raw); }

Value read_field(const sys::Table<sys::Type>& types, const sys::Field& field, Bytes frame,
                 std::vector<Value>& storage) {
  const sys::Type& type = types[field.type];
  if (is_compound(type)) storage.resize(values_inside(types, type));
  return CompoundReader{types, frame, field.signals, storage}.read(type);
}

} // namespace archec::wire
