#include "codegen/fields.hpp"

namespace archec::codegen {
namespace {

/// The raw values of its labels, with neighbours joined.
std::vector<Range> labelled(const sys::Type& type) {
  std::vector<Value> values;
  for (const sys::Label& label : type.labels)
    if (!type.range || type.range->contains(label.value)) values.push_back(label.value);
  std::ranges::sort(values, std::less<>());
  std::vector<Range> ranges;
  for (const Value& value : values) {
    if (ranges.empty() || value.as_bits() - ranges.back().high.as_bits() > 1) ranges.push_back({value, value});
    ranges.back().high = value;
  }
  return ranges;
}

/// How many multiplexers decide whether it is in a frame.
std::size_t depth_of(const sys::Message& message, const sys::Field& field) {
  return field.when ? 1 + depth_of(message, message.fields[field.when->selector]) : 0;
}

} // namespace

sys::FieldId counter_of(const sys::Message& message) {
  for (const sys::FieldId id : message.fields.ids())
    if (message.fields[id].counter) return id;
  return {};
}

bool is_limited(const prog::Types& types, prog::TypeId id) {
  for (std::size_t i = 0; i < types.pieces_in(id); ++i)
    if (is_limited(types, types.piece_of(id, i))) return true;
  return types[id].is_scalar() && (types[id].range || types[id].kind == sys::Type::Kind::Enum);
}

std::optional<std::vector<Range>> allowed_raw(const sys::Type& type, const wire::Signal& signal,
                                              const sys::Field& field) {
  if (type.kind != sys::Type::Kind::Enum && !type.range) return std::nullopt;
  std::vector<Range> ranges =
      type.kind == sys::Type::Kind::Enum ? labelled(type) : std::vector{wire::to_raw(signal, *type.range)};
  ranges.insert(ranges.end(), field.invalid.begin(), field.invalid.end());
  return ranges;
}

std::vector<std::vector<sys::FieldId>> pages_of(const sys::Message& message,
                                                const std::function<bool(const sys::Field&)>& wanted,
                                                const std::function<std::string(sys::FieldId)>& condition) {
  std::map<std::pair<std::size_t, std::string>, std::vector<sys::FieldId>> pages;
  for (const sys::FieldId id : message.fields.ids())
    if (const sys::Field& field = message.fields[id]; field.unusable.empty() && !field.signals.empty() && wanted(field))
      pages[{depth_of(message, field), condition(id)}].push_back(id);
  std::vector<std::vector<sys::FieldId>> all;
  all.reserve(pages.size());
  for (auto& [page, fields] : pages) all.push_back(std::move(fields));
  return all;
}

bool is_in_a_row(std::span<const wire::Signal> signals) {
  return std::ranges::adjacent_find(signals, [](const wire::Signal& a, const wire::Signal& b) {
           return b.start != a.start + a.bits;
         }) == signals.end();
}

} // namespace archec::codegen
