#include "program/types.hpp"

#include <bit>
#include <cmath>
#include <fmt/core.h>

namespace archec::prog {
namespace {

using Kind = sys::Type::Kind;

constexpr double infinity = std::numeric_limits<double>::infinity();

std::uint8_t bits_for(std::uint64_t greatest) {
  return static_cast<std::uint8_t>(std::max<std::uint64_t>(std::bit_width(greatest), 1));
}

} // namespace

sys::Type raw_type_of(const wire::Signal& signal) {
  using Encoding = wire::Signal::Encoding;
  return {.kind = signal.encoding == Encoding::Float ? Kind::Real : Kind::Integer,
          .bits = signal.bits,
          .is_signed = signal.encoding != Encoding::Unsigned};
}

Types::Types(const sys::System& system) {
  for (const sys::Type& type : system.types) add(type);
  sys::Type delay = table_[sys::types::duration];
  delay.range = {Value::integer(0), limits_of(delay).high};
  delay_ = add(std::move(delay));

  for (const sys::Message& message : system.messages) {
    sys::Type fields{.kind = Kind::Struct, .name = message.name, .where = message.where};
    for (const sys::Field& field : message.fields)
      fields.members.push_back({field.name, on_the_wire(field.type, field)});
    messages_.push_back(message.log_only ? TypeId() : add(std::move(fields)));
  }
}

TypeId Types::add(sys::Type type) {
  std::size_t scalars = type.kind == Kind::Struct || type.kind == Kind::Nothing ? 0 : 1;
  if (type.is_list()) scalars = type.length * scalars_in(type.element);
  for (const sys::Member& member : type.members) scalars += scalars_in(member.type);
  scalars_.push_back(scalars);
  return table_.add(std::move(type));
}

TypeId Types::on_the_wire(TypeId id, const sys::Field& field) {
  if (field.signals.empty()) return id;
  const bool is_scaled = field.signals[0].scaling.has_value();
  if (table_[id].is_scalar() && !table_[id].range && !is_scaled) return id;
  sys::Type type = table_[id];
  type.range.reset();
  if (type.kind == Kind::Integer) type.name = fmt::format("{}{}", type.is_signed ? 'i' : 'u', type.bits);
  if (type.kind == Kind::Array) type.element = on_the_wire(type.element, field);
  for (sys::Member& member : type.members) member.type = on_the_wire(member.type, field);
  const TypeId made = add(std::move(type));
  if (is_scaled && is_real(made)) grids_[made] = field.signals.data();
  return made;
}

const wire::Signal* Types::grid_of(TypeId id) const {
  const auto found = grids_.find(id);
  return found != grids_.end() ? found->second : nullptr;
}

Range Types::range_of(TypeId id) const {
  const sys::Type& type = table_[id];
  if (!type.is_scalar()) return {};
  if (type.kind == Kind::Bool) return {Value::integer(0), Value::integer(1)};
  if (const wire::Signal* grid = grid_of(id); grid != nullptr && grid->encoding != wire::Signal::Encoding::Float) {
    const Value first = to_value(*grid, limits_of(raw_type_of(*grid)).low);
    const Value last = to_value(*grid, limits_of(raw_type_of(*grid)).high);
    return first < last ? Range{first, last} : Range{last, first};
  }
  if (!type.range)
    return type.kind == Kind::Real ? Range{Value::real(-infinity), Value::real(infinity)} : limits_of(type);
  eval::RunError ignored{};
  return {eval::cast(type, type.range->low, ignored), eval::cast(type, type.range->high, ignored)};
}

TypeId Types::piece_of(TypeId whole, std::size_t position) const {
  return table_[whole].is_list() ? table_[whole].element : table_[whole].members[position].type;
}

Value Types::stored(TypeId id, const Value& value, eval::RunError& error) const {
  const wire::Signal* grid = grid_of(id);
  if (grid == nullptr) return eval::store(table_[id], value, error);
  return to_value(*grid, eval::store(raw_type_of(*grid), to_raw(*grid, value), error));
}

Value Types::zero_of(TypeId id) const {
  eval::RunError ignored{};
  return table_[id].kind == Kind::Text ? Value::text("") : stored(id, Value::integer(0), ignored);
}

std::string Types::text_of(TypeId id, const Value& value) const {
  const sys::Type& type = table_[id];
  if (value.kind() == Value::Kind::Text) return std::string(value.as_text());
  if (type.kind == Kind::Bool) return value.is_true() ? "True" : "False";
  if (type.kind == Kind::Duration) return format_duration(value.as_integer());
  if (const auto label = std::ranges::find(type.labels, value, &sys::Label::value);
      label != type.labels.end() && type.kind == Kind::Enum)
    return label->name;
  if (value.kind() != Value::Kind::List) return std::isnan(value.as_real()) ? "nan" : to_text(value);
  std::string pieces;
  for (std::size_t i = 0; i < value.as_list().size(); ++i)
    pieces += (i > 0 ? ", " : "") + text_of(piece_of(id, i), value.as_list()[i]);
  return type.is_list() ? "[" + pieces + "]" : type.name + "(" + pieces + ")";
}

TypeId Types::add_enum(std::string name, const std::vector<std::string>& labels) {
  sys::Type type{.kind = Kind::Enum, .name = std::move(name), .bits = bits_for(labels.size() - 1)};
  for (const std::string& label : labels) type.labels.push_back({label, Value::integer(std::ssize(type.labels))});
  type.range = {type.labels.front().value, type.labels.back().value};
  type.origin = TypeId(table_.size());
  return add(std::move(type));
}

TypeId Types::integer_in(std::int64_t low, std::int64_t high) {
  TypeId& id = integers_[{low, high}];
  if (id) return id;
  sys::Type type{.kind = Kind::Integer, .is_signed = low < 0, .range = {{Value::integer(low), Value::integer(high)}}};
  type.bits = low < 0 ? 1 + bits_for(static_cast<std::uint64_t>(std::max(~low, high)))
                      : bits_for(static_cast<std::uint64_t>(high));
  type.name = fmt::format("{}{}", type.is_signed ? 'i' : 'u', type.bits);
  return id = add(std::move(type));
}

TypeId Types::large() {
  if (!large_) large_ = add({.kind = Kind::Integer, .name = "u64", .bits = 64});
  return large_;
}

TypeId Types::array_of(TypeId element, std::uint32_t length) {
  return add({.kind = Kind::Array,
              .name = fmt::format("{}[{}]", table_[element].name, length),
              .element = element,
              .length = length});
}

} // namespace archec::prog
