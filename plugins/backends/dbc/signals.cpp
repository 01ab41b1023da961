#include "signals.hpp"

#include "base/words.hpp"
#include "wire/wording.hpp"

#include <cmath>
#include <fmt/format.h>

namespace archec::dbc_writer {
namespace {

std::string text_of(std::span<const Range> ranges) {
  std::vector<std::string> texts;
  for (const Range& range : ranges) texts.push_back(wire::text_of(range));
  return listed(texts);
}

/// A value description is of a whole number, also where the signal is a float.
std::optional<Value> whole(const Value& raw) {
  if (!raw.is_real()) return raw;
  const double number = raw.as_real();
  if (number != std::trunc(number) || std::abs(number) > 0x1p53) return std::nullopt;
  return Value::integer(static_cast<std::int64_t>(number));
}

/// The values of its multiplexer that a file can give for a field: they have no sign, and fit in the multiplexer.
std::vector<Range> pages_of(const sys::Message& message, const sys::Multiplexing& when) {
  const wire::Signal& selector = message.fields[when.selector].signals.front();
  const Value most =
      sys::limits_of({.bits = selector.bits, .is_signed = selector.encoding == wire::Signal::Encoding::Signed}).high;
  std::vector<Range> pages;
  for (const Range& values : when.values)
    if (const Range page{std::max(values.low, Value::integer(0)), std::min(values.high, most)}; page.low <= page.high)
      pages.push_back(page);
  return pages;
}

/// Empty if the field can be written.
std::string obstacle_to(const sys::Message& message, const sys::Field& field) {
  if (!field.unusable.empty() || !field.when) return field.unusable;
  const sys::Field& selector = message.fields[field.when->selector];
  if (!obstacle_to(message, selector).empty()) return fmt::format("its multiplexer `{}` is left out", selector.name);
  if (!pages_of(message, *field.when).empty()) return {};
  return fmt::format("a DBC file cannot give `{}` the value {}", selector.name, text_of(field.when->values));
}

std::string description_of(const sys::System& system, const sys::Checksum& checksum) {
  if (checksum.function)
    return fmt::format("Checksum: the model's function `{}`.", system.functions[checksum.function].name);
  std::string text = fmt::format("Checksum: {} of the frame's other bytes",
                                 wire::algorithm_names()[static_cast<std::size_t>(checksum.algorithm)]);
  if (checksum.data_ids.empty()) return text + ".";
  return fmt::format("{}, with the data id {:#x}{}.", text, fmt::join(checksum.data_ids, ", "),
                     checksum.data_ids.size() > 1 ? " for each value of the counter in turn" : "");
}

class SignalMaker {
public:
  SignalMaker(const sys::System& system, Frame& frame, Losses& losses)
      : system_(system), message_(*frame.message), frame_(frame), losses_(losses) {}

  void make() {
    for (const sys::Field& field : message_.fields) add(field);
    settle_names_of(frame_.signals);
    for (Signal& signal : frame_.signals)
      if (signal.field->when) multiplex(signal, *signal.field->when);
    for (Signal& signal : frame_.signals) {
      if (signal.is_multiplexer) drop_long_name(signal);
      add_labels(signal);
      add_roles(signal);
    }
  }

private:
  std::string path_of(const sys::Field& field) const { return fmt::format("`{}.{}`", message_.name, field.name); }

  void add(const sys::Field& field) {
    if (const std::string why = obstacle_to(message_, field); !why.empty())
      return losses_.left_out(field.where, path_of(field), why, frame_.remarks);
    const wire::Signal* next = field.signals.data();
    add_scalars(field, system_.types[field.type], "", next);
  }

  /// `inside` leads from the field to this type: "[2].x".
  void add_scalars(const sys::Field& field, const sys::Type& type, const std::string& inside,
                   const wire::Signal*& next) {
    for (std::uint32_t i = 0; i < type.length; ++i)
      add_scalars(field, system_.types[type.element], fmt::format("{}[{}]", inside, i), next);
    for (const sys::Member& member : type.members)
      add_scalars(field, system_.types[member.type], fmt::format("{}.{}", inside, member.name), next);
    if (!type.is_scalar()) return;
    Signal& signal = frame_.signals.emplace_back(Signal{
        .name = {field.name + flattened(inside), !inside.empty()}, .field = &field, .layout = next++, .type = &type});
    if (!inside.empty()) signal.remarks.push_back(fmt::format("In the model: {}{}", field.name, inside));
  }

  void multiplex(Signal& signal, const sys::Multiplexing& when) {
    const sys::Field& field = message_.fields[when.selector];
    Signal& selector = *std::ranges::find(frame_.signals, &field, &Signal::field);
    selector.is_multiplexer = true;
    signal.multiplexer = selector.name.symbol;
    signal.pages = pages_of(message_, when);
    if (std::ranges::any_of(when.values, [](const Range& values) { return values.low < Value::integer(0); }))
      losses_.left_out(signal.field->where,
                       fmt::format("{} where `{}` is negative", path_of(*signal.field), field.name),
                       "the values of a DBC multiplexer have no sign", signal.remarks);
  }

  /// cantools loses all the signals of a multiplexer that has one.
  void drop_long_name(Signal& signal) {
    if (signal.name.whole == signal.name.symbol) return;
    losses_.only_said("long names of multiplexers", "In the model: " + signal.name.whole, signal.remarks);
    signal.name.whole = signal.name.symbol;
  }

  void add_labels(Signal& signal) {
    const auto label_of = [&](const Value& raw) { return std::ranges::find(signal.labels, raw, &sys::Label::value); };
    for (const sys::Label& label : signal.type->labels) {
      const std::optional<Value> raw = whole(wire::to_raw(*signal.layout, label.value));
      if (!raw)
        losses_.only_said("words for fractions", fmt::format("{} means: {}", to_text(label.value), label.name),
                          signal.remarks);
      else if (const auto same = label_of(*raw); same != signal.labels.end())
        same->name += " / " + label.name;
      else
        signal.labels.push_back({label.name, *raw});
    }
    for (const Range& invalid : signal.field->invalid)
      if (const auto raw = whole(invalid.low);
          raw && invalid.low == invalid.high && label_of(*raw) == signal.labels.end())
        signal.labels.push_back({"invalid", *raw});
  }

  void add_roles(Signal& signal) {
    const sys::Field& field = *signal.field;
    const auto say = [&](const char* kind, std::string sentence) {
      losses_.only_said(kind, std::move(sentence), signal.remarks);
    };
    if (field.counter)
      say("counters", fmt::format("Counter: goes up by one in each frame, through {}.", wire::text_of(*field.counter)));
    if (field.checksum) say("checksums", description_of(system_, *field.checksum));
    if (!field.invalid.empty()) say("invalid values", fmt::format("Not available: raw {}.", text_of(field.invalid)));
    // `[0|0]` stands for no range.
    if (const auto& range = signal.type->range; range && range->low.as_real() == 0 && range->high.as_real() == 0)
      say("ranges of only zero", "Its only valid value is 0.");
  }

  const sys::System& system_;
  const sys::Message& message_;
  Frame& frame_;
  Losses& losses_;
};

} // namespace

void add_signals(const sys::System& system, Frame& frame, Losses& losses) { SignalMaker(system, frame, losses).make(); }

} // namespace archec::dbc_writer
