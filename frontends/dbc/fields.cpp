#include "attributes.hpp"
#include "base/warning_codes.hpp"
#include "declarations.hpp"
#include "scanner.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace archec::dbc {
namespace {

model::Expr to_range(const Number& low, const Number& high) {
  model::Expr range{model::Op::Range, low.word.where.through(high.word.where)};
  range.operands.push_back(to_expr(low));
  range.operands.push_back(to_expr(high));
  return range;
}

bool is(const Number& number, std::int64_t value) { return number.value == Value::integer(value); }

class FieldMaker {
public:
  FieldMaker(const Database& database, const Message& message, Diagnostics& diagnostics)
      : database_(database), message_(message), diagnostics_(diagnostics), selectors_(message.signals.size()) {}

  std::vector<model::Field> make() && {
    fields_.reserve(message_.signals.size());
    for (const Signal& signal : message_.signals) fields_.push_back(to_field(signal));
    for (std::size_t i = 0; i < fields_.size(); ++i) multiplex(i);
    for (std::size_t i = 0; i < fields_.size(); ++i)
      if (fields_[i].unusable.empty()) fields_[i].unusable = fault_of_selectors(i);
    for (model::Field& field : fields_)
      if (!field.unusable.empty()) make_harmless(field);
    return std::move(fields_);
  }

private:
  Subject subject(const Signal& signal) const { return Subject(message_.id, signal.name.text); }

  model::Field to_field(const Signal& signal) const {
    const Remarks& remarks = database_.about(subject(signal));
    const std::int64_t value_type = remarks.value_type ? remarks.value_type->value.as_integer() : 0;
    const char letter = value_type != 0 ? 'f' : (signal.is_signed ? 'i' : 'u');

    model::Field field;
    field.name = long_name(database_, subject(signal), signal.name);
    field.doc = unescaped(remarks.comment.text);
    field.type.name = {letter + std::to_string(signal.bits.value.as_integer()), signal.bits.word.where};
    field.type.range = range_of(signal);
    if (!signal.unit.text.empty()) field.type.unit = unescaped(signal.unit.text);
    field.start_bit = to_expr(signal.start);
    field.big_endian = signal.big_endian;
    if (!is(signal.factor, 1) || !is(signal.offset, 0)) {
      field.scale = to_expr(signal.factor);
      field.offset = to_expr(signal.offset);
    }
    field.labels = to_labels(labels_in(remarks));
    field.unusable = fault_of(signal, value_type);
    return field;
  }

  static std::string fault_of(const Signal& signal, std::int64_t value_type) {
    const std::int64_t bits = signal.bits.value.as_integer();
    if (bits == 0 || bits > 64) return fmt::format("it has {} bits, and a signal can have 1 to 64", bits);
    if (signal.start.value.as_integer() > 0xFFFF) return "it starts far past the end of any frame";
    if (value_type > 2) return fmt::format("its SIG_VALTYPE_ is {}, which is neither a float nor a double", value_type);
    if (value_type != 0 && bits != value_type * 32)
      return fmt::format("it is a {} of {} bits", value_type == 1 ? "float" : "double", bits);
    return is(signal.factor, 0) ? "its factor is zero" : "";
  }

  std::optional<model::Expr> range_of(const Signal& signal) const {
    if (is(signal.low, 0) && is(signal.high, 0)) return std::nullopt;
    model::Expr range = to_range(signal.low, signal.high);
    if (signal.low.value <= signal.high.value) return range;
    diagnostics_
        .warning(warning_code::doubtful_dbc, range.where,
                 fmt::format("the minimum of `{}` is above its maximum, so its range is not checked", signal.name.text))
        .suggest("give it a range with `extend message`");
    return std::nullopt;
  }

  std::span<const Label> labels_in(const Remarks& remarks) const {
    if (remarks.value_table)
      for (const ValueTable& table : database_.value_tables)
        if (table.name.text == remarks.value_table->text) return table.labels;
    return remarks.labels;
  }

  void multiplex(std::size_t index) {
    const Signal& signal = message_.signals[index];
    const std::vector<Pages>& pages = database_.about(subject(signal)).pages;
    if (!pages.empty())
      multiplex_as_listed(index, pages);
    else if (signal.page)
      multiplex_by_mark(index, *signal.page);
  }

  void multiplex_by_mark(std::size_t index, const Number& page) {
    const auto is_outermost = [](const Signal& other) { return other.is_multiplexer && !other.page; };
    const auto count = std::ranges::count_if(message_.signals, is_outermost);
    if (count == 1)
      select(index, std::ranges::find_if(message_.signals, is_outermost), page.word.where, {to_expr(page)});
    else
      fields_[index].unusable = count == 0
                                    ? "it is multiplexed, and its message has no multiplexer"
                                    : "its message has several multiplexers, and no SG_MUL_VAL_ names one for it";
  }

  void multiplex_as_listed(std::size_t index, const std::vector<Pages>& pages) {
    const Word& name = pages.front().selector;
    std::string& unusable = fields_[index].unusable;
    std::vector<model::Expr> values;
    for (const Pages& listed : pages) {
      if (listed.selector.text != name.text) unusable = "SG_MUL_VAL_ gives it more than one multiplexer";
      for (const auto& [low, high] : listed.ranges) {
        if (high.value < low.value) unusable = "SG_MUL_VAL_ gives it a range that runs backwards";
        values.push_back(to_range(low, high));
      }
    }
    const auto selector =
        std::ranges::find_if(message_.signals, [&](const Signal& other) { return other.name.text == name.text; });
    if (selector == message_.signals.end())
      unusable = fmt::format("its multiplexer `{}` is not in its message", name.text);
    else
      select(index, selector, name.where, std::move(values));
  }

  void select(std::size_t index, std::vector<Signal>::const_iterator selector, Location where,
              std::vector<model::Expr> values) {
    const auto chosen = static_cast<std::size_t>(selector - message_.signals.begin());
    selectors_[index] = chosen;
    fields_[index].when = {{fields_[chosen].name.text, where}, std::move(values)};
  }

  std::string fault_of_selectors(std::size_t index) const {
    std::size_t depth = 0;
    for (std::optional<std::size_t> at = selectors_[index]; at; at = selectors_[*at]) {
      const model::Field& selector = fields_[*at];
      if (++depth > fields_.size()) return "its multiplexers depend on each other in a circle";
      if (!selector.unusable.empty()) return fmt::format("its multiplexer `{}` cannot be read", selector.name.text);
      if (selector.type.name.text.starts_with('f'))
        return fmt::format("its multiplexer `{}` is not an integer", selector.name.text);
    }
    return {};
  }

  /// Leaves nothing that elaboration could object to, so that the fault matters only where the field is used.
  static void make_harmless(model::Field& field) {
    field.type = {.name = {"u1", field.type.name.where}};
    field.start_bit = to_expr({Value::integer(0), {"0", field.name.where}});
    field.scale.reset();
    field.offset.reset();
    field.when.reset();
    field.labels.clear();
  }

  const Database& database_;
  const Message& message_;
  Diagnostics& diagnostics_;
  std::vector<model::Field> fields_;
  std::vector<std::optional<std::size_t>> selectors_; ///< Each field's multiplexer.
};

} // namespace

model::Expr to_expr(const Number& number) {
  std::string_view digits = number.word.text;
  if (digits.starts_with('-') || digits.starts_with('+')) digits.remove_prefix(1);
  model::Expr size{model::Op::Number, number.word.where, std::string(digits), number.value};
  if (number.value >= Value::integer(0)) return size;
  size.value = number.value.is_real() ? Value::real(-number.value.as_real())
                                      : Value::unsigned_integer(0 - number.value.as_bits());
  model::Expr negative{model::Op::Negate, number.word.where};
  negative.operands.push_back(std::move(size));
  return negative;
}

std::vector<model::Label> to_labels(std::span<const Label> labels) {
  std::vector<model::Label> made;
  made.reserve(labels.size());
  for (const Label& label : labels)
    made.push_back({.name = {unescaped(label.text.text), label.text.where}, .value = to_expr(label.value)});
  return made;
}

std::vector<model::Field> to_fields(const Database& database, const Message& message, Diagnostics& diagnostics) {
  return FieldMaker(database, message, diagnostics).make();
}

} // namespace archec::dbc
