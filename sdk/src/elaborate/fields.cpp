// The type and the layout of one field of a message.
#include "elaborate/constants.hpp"
#include "elaborate/messages.hpp"
#include "elaborate/types.hpp"

#include <cmath>

namespace archec::elaborate {
namespace {

using Kind = sys::Type::Kind;
using Said = FieldSource::Said;
using Written = model::Field;

std::optional<wire::Scaling> scaling_of(const FieldSource& source) {
  const auto scale = given(source, &Written::scale);
  const auto offset = given(source, &Written::offset);
  if (!scale && !offset) return std::nullopt;
  const auto number = [](const std::optional<Given<model::Expr>>& said, double otherwise) {
    const Value value = said ? constant(said->scope, said->setting, sys::types::real).value : Value();
    return value.known() ? value.as_real() : otherwise;
  };
  const double factor = number(scale, 1);
  if (factor != 0 && std::isfinite(factor)) return wire::Scaling(factor, number(offset, 0));
  if (scale && !source.foreign())
    scale->scope.cx.error("bad-layout", scale->setting.where, "a scale must be a finite number other than zero");
  return std::nullopt;
}

/// Lays out the scalars of a type one after another, from `next.start`, which moves on.
void add_signals(const Context& cx, sys::TypeId id, wire::Signal& next, std::vector<wire::Signal>& signals) {
  const sys::Type& type = cx.type(id);
  for (std::uint32_t i = 0; i < type.length; ++i) add_signals(cx, type.element, next, signals);
  for (const sys::Member& member : type.members) add_signals(cx, member.type, next, signals);
  if (!type.is_scalar()) return;
  using Encoding = wire::Signal::Encoding;
  next.bits = type.bits;
  next.encoding = type.is_signed ? Encoding::Signed : Encoding::Unsigned;
  if (type.kind == Kind::Real) next.encoding = Encoding::Float;
  signals.push_back(next);
  next.start = wire::start_after(next, next.big_endian);
}

wire::Signal first_signal(const FieldSource& source, const wire::Signal* previous) {
  const auto order = given(source, &Written::big_endian);
  wire::Signal signal{.big_endian = order && order->setting, .scaling = scaling_of(source)};
  signal.start = signal.big_endian ? 7 : 0;
  if (previous != nullptr) signal.start = wire::start_after(*previous, signal.big_endian);
  if (const auto start = given(source, &Written::start_bit))
    signal.start = static_cast<std::uint32_t>(
        constant_integer(start->scope, start->setting, "a start bit", 0, 64 * limits::array_length).value_or(0));
  return signal;
}

/// A scaled field's value is a real, and the range and the unit of its type speak of that.
sys::TypeId scaled(Context& cx, sys::TypeId id, Location where) {
  sys::Type type = cx.type(id);
  if (type.kind == Kind::Invalid) return id;
  if (!type.is_number()) return cx.error("bad-layout", where, "only a number can have a scale or an offset").type;
  return cx.system.types.add(
      {.kind = Kind::Real, .name = "f64", .bits = 64, .is_signed = true, .range = type.range, .unit = type.unit});
}

/// Files write a signed signal's raw -128 as 128, too.
Value as_signed(const wire::Signal& signal, const Value& raw) {
  if (signal.encoding != wire::Signal::Encoding::Signed || raw.is_real() || raw.as_bits() >> (signal.bits - 1) != 1)
    return raw;
  return Value::integer(static_cast<std::int64_t>(raw.as_bits() | ~std::uint64_t{0} << (signal.bits - 1)));
}

/// A foreign file's words for raw values. One outside the field's range means that there is no value.
sys::TypeId with_labels(const Said& said, sys::TypeId id, const wire::Signal& signal, std::vector<Range>& invalid) {
  sys::Type type = said.scope.cx.type(id);
  for (const model::Label& label : said.field->labels) {
    const Value raw = label.value ? as_signed(signal, constant(said.scope, *label.value).value) : Value();
    if (!raw.known()) continue;
    type.labels.push_back({label.name.text, wire::to_value(signal, raw)});
    if (type.range && !wire::to_raw(signal, *type.range).contains(raw)) invalid.push_back({raw, raw});
  }
  const sys::TypeId labelled = said.scope.cx.system.types.add(std::move(type));
  said.scope.cx.notes.labels(labelled, said.field->name.where);
  for (const model::Label& label : said.field->labels) said.scope.cx.label_owners.emplace(label.name.text, labelled);
  return labelled;
}

/// All the values that a signal of whole numbers carries.
std::optional<Range> carried_by(const std::vector<wire::Signal>& signals) {
  if (signals.empty() || signals[0].encoding == wire::Signal::Encoding::Float) return std::nullopt;
  const Range raw = raw_limits(signals[0]);
  Range values{wire::to_value(signals[0], raw.low), wire::to_value(signals[0], raw.high)};
  if (values.low > values.high) std::swap(values.low, values.high);
  return values;
}

void add_invalid(const Said& said, sys::Field& field) {
  for (const model::Expr& written : said.field->invalid) {
    if (!said.scope.cx.type(field.type).is_scalar()) {
      if (field.type != sys::types::invalid)
        said.scope.cx.error("bad-layout", written.where, "only a field that is one number can be `invalid`");
    } else if (const std::optional<Range> values = constant_range(said.scope, written, field.type)) {
      if (const std::optional<Range> carried = carried_by(field.signals))
        warn_if_outside(said.scope.cx, *values, *carried, written.where, "the field");
      if (field.signals.empty())
        field.invalid.push_back(*values);
      else if (written.op == model::Op::Range)
        field.invalid.push_back(wire::to_raw(field.signals[0], *values));
      else
        field.invalid.push_back(
            {wire::to_raw(field.signals[0], values->low), wire::to_raw(field.signals[0], values->low)});
    }
  }
}

} // namespace

Range raw_limits(const wire::Signal& signal) {
  return limits_of(sys::Type{.bits = signal.bits, .is_signed = signal.encoding == wire::Signal::Encoding::Signed});
}

sys::Field field_of(const FieldSource& source, const wire::Signal* previous) {
  const Written& declaration = source.declaration();
  const Said* typed = source.last([](const Written& layer) { return !layer.type.name.text.empty(); });
  if (typed == nullptr) typed = &source.layers().front();
  Context& cx = typed->scope.cx;
  sys::Field field{.name = declaration.name.text,
                   .where = declaration.name.where,
                   .doc = declaration.doc,
                   .unusable = typed->field->unusable};

  wire::Signal next = first_signal(source, previous);
  const sys::TypeId stored = named_type(typed->scope, typed->field->type);
  const sys::TypeId whole = with_lengths(typed->scope, stored, typed->field->type);
  if (cx.spend(field.where, size_of(cx, whole).scalars)) add_signals(cx, whole, next, field.signals);

  sys::TypeId element = next.scaling ? scaled(cx, stored, field.where) : stored;
  const std::optional<Range> limits =
      next.scaling && !cx.type(stored).range ? carried_by(field.signals) : values_of(cx, stored);
  for (const Said& layer : source.layers()) {
    const bool is_foreign = source.foreign() && layer.field == &declaration;
    element = narrowed(layer.scope, element, layer.field->type, is_foreign ? std::nullopt : limits);
  }
  const Said* labelled = source.last([](const Written& layer) { return !layer.labels.empty(); });
  if (labelled != nullptr && field.signals.size() == 1)
    element = with_labels(*labelled, element, field.signals[0], field.invalid);
  field.type = with_lengths(typed->scope, element, typed->field->type);
  for (const Said& layer : source.layers()) add_invalid(layer, field);
  return field;
}

} // namespace archec::elaborate
