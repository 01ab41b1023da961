// What a field does for its message besides holding a value: it may be multiplexed, count, or be a checksum.
#include "elaborate/constants.hpp"
#include "elaborate/functions.hpp"
#include "elaborate/messages.hpp"

namespace archec::elaborate {
namespace {

/// The signal of a field that is one whole number on the wire; null after an error.
const wire::Signal* whole_number(Context& cx, const sys::Field& field, std::string_view role, Location where) {
  if (field.signals.size() == 1 && field.signals[0].encoding != wire::Signal::Encoding::Float &&
      cx.type(field.type).is_scalar())
    return field.signals.data();
  if (field.type != sys::types::invalid)
    cx.error(
        "bad-layout", where,
        fmt::format("{} must be a whole number in a message with a wire layout, and `{}` is not", role, field.name));
  return nullptr;
}

void add_multiplexing(const Given<model::Multiplexing>& when, bool foreign, sys::Message& message, sys::Field& field) {
  Context& cx = when.scope.cx;
  const sys::FieldId id = message.fields.find(when.setting.selector.text);
  if (!id) {
    if (!cx.is_incomplete(message.where))
      cx.no_field(message.name, when.setting.selector, [&] { return names_in(message.fields); });
    return;
  }
  const sys::Field& selector = message.fields[id];
  cx.notes.use(when.setting.selector.where, selector.where);
  if (foreign && !selector.signals.empty() && selector.signals[0].encoding == wire::Signal::Encoding::Float) {
    field.unusable = "its multiplexer is a float";
    return;
  }
  if (whole_number(cx, selector, "a multiplexer", when.setting.selector.where) == nullptr) return;
  sys::Multiplexing& multiplexing = field.when.emplace(sys::Multiplexing{id});
  const sys::TypeId raw_type = selector.signals[0].scaling ? sys::types::integer : selector.type;
  for (const model::Expr& written : when.setting.values) {
    const std::optional<Range> values = constant_range(when.scope, written, raw_type);
    if (!values) continue;
    if (!foreign)
      warn_if_outside(cx, *values, raw_limits(selector.signals[0]), written.where, "`" + selector.name + "`");
    multiplexing.values.push_back(*values);
  }
}

void add_counter(const FieldSource& source, const FieldSource::Said& said, sys::Field& field) {
  Context& cx = said.scope.cx;
  const wire::Signal* signal = whole_number(cx, field, "a counter", said.field->name.where);
  if (signal == nullptr) return;
  const Range all = raw_limits(*signal);
  field.counter = all;
  if (const auto range = given(source, &model::Field::counter_range)) {
    const std::optional<Counting> count = constant_count(range->scope, range->setting);
    if (!count) return;
    field.counter = Range{Value::integer(count->first), Value::integer(count->last)};
    if (count->first >= count->last || !all.contains(field.counter->low) || !all.contains(field.counter->high))
      cx.error("out-of-range", range->setting.where,
               fmt::format("a counter's range must rise, within {}..{}", to_text(all.low), to_text(all.high)));
  } else if (const std::optional<Range>& declared = cx.type(field.type).range) {
    const Range raw = wire::to_raw(*signal, *declared);
    field.counter = Range{raw.low > all.low ? raw.low : all.low, raw.high < all.high ? raw.high : all.high};
  }
}

void add_data_ids(const Scope& scope, const model::Expr& written, sys::Checksum& checksum) {
  const Value ids = constant(scope, written).value;
  for (const Value& id : ids.kind() == Value::Kind::List ? ids.as_list() : std::span(&ids, 1)) {
    if (id.kind() == Value::Kind::Integer && id.as_bits() <= 0xFFFF)
      checksum.data_ids.push_back(static_cast<std::uint16_t>(id.as_bits()));
    else if (id.known())
      scope.cx.error("out-of-range", written.where, "a data id is a whole number in 0..65535");
  }
}

sys::FunctionId checksum_function(const Scope& scope, const model::Name& name) {
  Context& cx = scope.cx;
  auto* entry = cx.functions.find(scope.prefix, name.text);
  if (entry == nullptr) {
    const std::vector<std::string> algorithms(wire::algorithm_names().begin(), wire::algorithm_names().end());
    cx.unresolved("checksum", name, [&] { return cx.functions.names(algorithms); });
    return {};
  }
  const sys::FunctionId id = used_function(scope, *entry, name.where);
  if (!id) return id;
  const sys::Function& function = cx.system.functions[id];
  const auto parameter = [&](std::size_t i) -> const sys::Type& { return cx.type(function.body.locals[i].type); };
  if (function.parameters != 3 || parameter(0).kind != sys::Type::Kind::Integer ||
      parameter(1).kind != sys::Type::Kind::Integer || !parameter(2).is_list() ||
      cx.type(parameter(2).element).kind != sys::Type::Kind::Integer ||
      cx.type(function.result).kind != sys::Type::Kind::Integer)
    cx.error("type-mismatch", name.where,
             "a checksum's function takes the frame's id, length and bytes, and gives a whole number",
             fmt::format("declare `fn {}(id: u32, length: u8, bytes: u8[8]) -> u8`", name.text));
  return id;
}

void add_checksum(const Given<model::Checksum>& said, sys::Field& field) {
  Context& cx = said.scope.cx;
  const model::Name& name = said.setting.algorithm;
  const wire::Signal* signal = whole_number(cx, field, "a checksum", name.where);
  if (signal == nullptr) return;
  sys::Checksum& checksum = field.checksum.emplace();
  const auto names = wire::algorithm_names();
  if (const auto known = std::ranges::find(names, name.text); known != names.end()) {
    checksum.algorithm = static_cast<wire::Algorithm>(known - names.begin());
    if (signal->bits != wire::bits_of(checksum.algorithm))
      cx.error("bad-layout", name.where,
               fmt::format("`{}` has {} bits, and `{}` has {}", name.text, wire::bits_of(checksum.algorithm),
                           field.name, signal->bits),
               "write a `fn` for a checksum of another width");
    if (said.setting.data_id) add_data_ids(said.scope, *said.setting.data_id, checksum);
  } else {
    checksum.function = checksum_function(said.scope, name);
    if (said.setting.data_id && checksum.function)
      cx.error("misplaced", said.setting.data_id->where, "a function takes no data id", "put it in the function");
  }
}

} // namespace

void add_roles(const FieldSource& source, sys::Message& message, sys::FieldId id) {
  sys::Field& field = message.fields[id];
  if (const auto when = given(source, &model::Field::when)) add_multiplexing(*when, source.foreign(), message, field);
  if (const auto* counts = source.last(&model::Field::counter)) add_counter(source, *counts, field);
  if (const auto checksum = given(source, &model::Field::checksum)) add_checksum(*checksum, field);
}

} // namespace archec::elaborate
