#include "chapters.hpp"

#include "base/words.hpp"
#include "wire/wording.hpp"

#include <fmt/format.h>

namespace archec::doc {
namespace {

using wire::text_of;

Markup remarks_on(const sys::System& system, const sys::Message& message, const sys::Field& field) {
  Cells remarks{field.doc};
  if (field.when)
    remarks.emplace_back(
        fmt::format("Only when {} is {}", message.fields[field.when->selector].name, text_of(field.when->values)));
  if (field.counter) remarks.emplace_back("A counter, through " + text_of(*field.counter));
  if (field.checksum)
    remarks.emplace_back(fmt::format(
        "A checksum, {}{}",
        field.checksum->function ? system.functions[field.checksum->function].name + "()"
                                 : wire::algorithm_names()[static_cast<std::size_t>(field.checksum->algorithm)],
        field.checksum->data_ids.empty()
            ? ""
            : fmt::format(", with data id {}", fmt::join(field.checksum->data_ids, ", "))));
  if (!field.invalid.empty()) remarks.emplace_back("Not available if its raw value is " + text_of(field.invalid));
  if (!field.unusable.empty()) remarks.emplace_back("It cannot be read: " + field.unusable);
  return lines(remarks);
}

Cells row_of(const sys::System& system, const sys::Message& message, const sys::Field& field) {
  Cells row{code(field.name),
            "",
            "",
            type_of(system, field.type),
            "",
            values_of(system, field.type),
            remarks_on(system, message, field)};
  if (field.signals.empty()) return row;
  const wire::Signal& first = field.signals[0];
  row[1] = std::to_string(first.start);
  row[2] = fmt::format("{}{}", wire::bits_of(field), first.big_endian ? ", big-endian" : "");
  if (!first.scaling) return row;
  constexpr std::array letters{'u', 'i', 'f'};
  const double offset = first.scaling->offset();
  if (field.signals.size() == 1)
    row[3] = fmt::format("{}{}", letters.at(static_cast<std::size_t>(first.encoding)), first.bits);
  row[4] = fmt::format("× {}{}", first.scaling->scale(),
                       offset == 0 ? "" : fmt::format(" {} {}", offset < 0 ? "−" : "+", std::abs(offset)));
  return row;
}

Markup routes_of(const sys::System& system, sys::MessageId id) {
  Cells routes;
  for (const sys::Route& route : system.routes) {
    if (route.message != id) continue;
    Cells words{system.buses[route.bus].name, route.id ? fmt::format("id 0x{:X}", *route.id) : "", route.topic};
    for (const auto& [is, word] :
         {std::pair(route.extended, "extended"), std::pair(route.fd, "CAN FD"), std::pair(route.j1939, "J1939")})
      if (is) words.emplace_back(word);
    routes.push_back(joined(words));
  }
  return lines(routes);
}

/// By message: what mentions it.
struct Mentions {
  explicit Mentions(const Design& design) {
    for (const auto& [system, component] : design.components)
      for (const sys::Port& port : component.ports) {
        const Markup place = link_to("component", component.name) + ("." + port.name);
        for (const sys::MessageId id : port.sends) senders[system.messages[id].name].push_back(place);
        for (const sys::MessageId id : port.receives) receivers[system.messages[id].name].push_back(place);
      }
    for (const auto& [system, check] : design.checks)
      if (check.kind <= sys::Check::Kind::Chain)
        for (const sys::MessageId id : messages_in(system, check))
          checks[system.messages[id].name].push_back(link_to("requirement", check.id));
  }

  std::map<std::string, Cells> senders;
  std::map<std::string, Cells> receivers;
  std::map<std::string, Cells> checks;
};

} // namespace

Articles messages_of(const Design& design) {
  const sys::System& system = *design.systems[0];
  Mentions mentions(design);
  Articles articles;
  for (const sys::MessageId id : system.messages.ids()) {
    const sys::Message& message = system.messages[id];
    if (system.messages.find(message.name) != id) continue; // A foreign file may give a name twice.
    std::vector<Cells> rows;
    for (const sys::Field& field : message.fields) rows.push_back(row_of(system, message, field));
    const std::string tolerance = message.tolerance ? ", up to " + format_duration(*message.tolerance) + " late" : "";
    const Markup about =
        facts({{"Size", message.log_only ? "not fixed; it is only read from logs" : counted(message.size, "byte")},
               {"Period", message.period ? format_duration(*message.period) + tolerance : ""},
               {"Route", routes_of(system, id)},
               {"Sent by", joined(mentions.senders[message.name])},
               {"Received by", joined(mentions.receivers[message.name])},
               {"Named in", joined(mentions.checks[message.name])}});
    articles.push_back({slug_of("message", message.name), message.name, "", message.where,
                        prose(message.doc) + about + frames_of(message) +
                            table({"Field", "Start bit", "Bits", "Type", "Scale", "Values", "Description"}, rows)});
  }
  return articles;
}

} // namespace archec::doc
