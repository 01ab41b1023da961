#include "features/layout.hpp"

#include "base/words.hpp"
#include "wire/wording.hpp"

#include <fmt/ranges.h>

namespace archec::lsp {
namespace {

using wire::bits_of;
using wire::text_of;
using Rows = std::vector<std::vector<std::string>>;

/// A hover has little room, and an array may have thousands of items.
constexpr std::size_t most_rows = 64;

const sys::Type& item_of(const sys::System& system, sys::TypeId id) {
  const sys::Type& type = system.types[id];
  return type.is_list() ? item_of(system, type.element) : type;
}

std::string encoding_of(const wire::Signal& signal) {
  constexpr std::array encodings{"unsigned", "signed", "float"};
  return fmt::format("{}, {}", signal.big_endian ? "big-endian" : "little-endian",
                     encodings.at(static_cast<std::size_t>(signal.encoding)));
}

void add_frame(const sys::System& system, sys::MessageId id, Rows& rows) {
  const sys::Message& message = system.messages[id];
  if (!message.log_only) rows.push_back({"frame", counted(message.size, "byte")});
  if (message.period) rows.push_back({"period", format_duration(*message.period)});
  for (const sys::Route& route : system.routes) {
    if (route.message != id) continue;
    std::string way = system.buses[route.bus].name;
    if (route.id) way += fmt::format(", id 0x{:X}{}", *route.id, route.extended ? " extended" : "");
    if (!route.topic.empty()) way += ", topic " + route.topic;
    rows.push_back({"bus", way});
  }
}

void add_roles(const sys::System& system, const sys::Message& message, const sys::Field& field, Rows& rows) {
  if (field.when)
    rows.push_back({"sent when", message.fields[field.when->selector].name + " is " + text_of(field.when->values)});
  if (field.counter) rows.push_back({"counter", text_of(*field.counter)});
  if (field.checksum && field.checksum->function)
    rows.push_back({"checksum", system.functions[field.checksum->function].name});
  else if (field.checksum)
    rows.push_back({"checksum", wire::algorithm_names()[static_cast<std::size_t>(field.checksum->algorithm)]});
  if (!field.invalid.empty()) rows.push_back({"invalid", "raw " + text_of(field.invalid)});
}

/// The bytes that the field lies in, with the number of each of its bits, where 0 is the least significant.
std::vector<std::string> picture_of(const wire::Signal& signal) {
  std::vector<std::uint32_t> taken = wire::bits_taken(signal);
  std::ranges::sort(taken, {}, [&](std::uint32_t bit) {
    const auto byte = static_cast<std::int64_t>(bit / 8);
    return std::pair(signal.big_endian ? -byte : byte, bit % 8);
  });
  std::map<std::uint32_t, std::vector<std::string>> bytes;
  for (std::size_t i = 0; i < taken.size(); ++i)
    bytes.try_emplace(taken[i] / 8, 8, ".").first->second[7 - taken[i] % 8] = std::to_string(i);
  std::vector<std::string> lines{"bit       7  6  5  4  3  2  1  0"};
  for (const auto& [byte, cells] : bytes) lines.push_back(fmt::format("byte {:<3}{:>3}", byte, fmt::join(cells, "")));
  return lines;
}

} // namespace

void add_layout(const sys::System& system, sys::MessageId id, Page& page) {
  Rows frame;
  add_frame(system, id, frame);
  page.add_table(frame);
  const sys::Message& message = system.messages[id];
  Rows rows{{"field", "start", "bits", "type", "unit"}};
  for (const sys::Field& field : message.fields) {
    if (rows.size() > most_rows) break;
    const bool is_placed = !field.signals.empty() && field.unusable.empty();
    rows.push_back({field.name, is_placed ? std::to_string(field.signals[0].start) : "",
                    is_placed ? std::to_string(bits_of(field)) : "",
                    field.unusable.empty() ? system.types[field.type].name : "unusable",
                    item_of(system, field.type).unit});
  }
  if (!message.fields.empty()) page.add_table(rows);
  if (message.fields.size() > most_rows)
    page.add_text("and " + counted(message.fields.size() - most_rows, "more field"));
}

void add_layout(const sys::System& system, sys::MessageId id, const sys::Field& field, Page& page) {
  if (!field.unusable.empty()) return page.add_text("It cannot be read: " + field.unusable);
  const sys::Type& type = item_of(system, field.type);
  if (type.kind == sys::Type::Kind::Invalid)
    return page.add_text("Its layout is not known, since its type has an error");
  Rows rows{{"type", system.types[field.type].name}};
  if (!field.signals.empty()) {
    const wire::Signal& signal = field.signals[0];
    rows.push_back({"start bit", std::to_string(signal.start)});
    rows.push_back({"length", counted(bits_of(field), "bit") + ", " + encoding_of(signal)});
    if (signal.scaling)
      rows.push_back(
          {"value", fmt::format("raw × {} {} {}", signal.scaling->scale(), signal.scaling->offset() < 0 ? '-' : '+',
                                std::abs(signal.scaling->offset()))});
  }
  if (type.range) rows.push_back({"range", text_of(*type.range)});
  if (!type.unit.empty()) rows.push_back({"unit", type.unit});
  add_roles(system, system.messages[id], field, rows);
  add_frame(system, id, rows);
  page.add_table(rows);
  if (field.signals.size() == 1) page.add_lines(picture_of(field.signals[0]));

  Rows labels;
  for (const sys::Label& label : std::span(type.labels).first(std::min(type.labels.size(), most_rows)))
    labels.push_back({to_text(label.value), label.name});
  page.add_table(labels);
}

} // namespace archec::lsp
