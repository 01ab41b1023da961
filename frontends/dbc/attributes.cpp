#include "attributes.hpp"

#include "base/warning_codes.hpp"
#include "scanner.hpp"

#include <archec/time.hpp>

#include <algorithm>
#include <cctype>
#include <fmt/core.h>

namespace archec::dbc {
namespace {

/// An attribute's letters and digits in lower case, since every tool spells its choices in its own way.
std::string spelling(const Database& database, const Subject& subject, std::string_view name) {
  std::string plain;
  for (const char c : attribute(database, subject, name).value_or(Word()).text)
    if (const auto byte = static_cast<unsigned char>(c); std::isalnum(byte) != 0)
      plain += static_cast<char>(std::tolower(byte));
  return plain;
}

bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

/// Whether a send type allows silences longer than the cycle time. `NoMsgSendType` says nothing either way.
bool may_fall_silent(std::string_view type) {
  if (mentions(type, {"noncycl", "notcycl", "acycl", "nonperiod", "notperiod", "aperiod"})) return true;
  if (mentions(type, {"ifactive", "enabled"})) return !mentions(type, {"cyclicand"});
  if (mentions(type, {"cycl", "period"})) return false;
  return mentions(type, {"event", "spontan", "sporadic", "onchange", "onwrite", "request", "trigger"});
}

} // namespace

std::optional<Word> attribute(const Database& database, const Subject& subject, std::string_view name) {
  const Attributes& own = database.about(subject).attributes;
  const Attributes& source = own.contains(name) ? own : database.defaults;
  const auto found = source.find(name);
  if (found == source.end()) return std::nullopt;
  Word value = found->second;
  const auto choices = database.choices.find(name);
  const std::optional<Value> index = number_in(value.text);
  if (choices != database.choices.end() && index && !index->is_real() && index->as_bits() < choices->second.size())
    value.text = choices->second[index->as_bits()].text;
  return value;
}

model::Name long_name(const Database& database, const Subject& subject, const Word& name) {
  const Attributes& own = database.about(subject).attributes;
  const auto found = own.find(subject.id < 0         ? "SystemNodeLongSymbol"
                              : subject.name.empty() ? "SystemMessageLongSymbol"
                                                     : "SystemSignalLongSymbol");
  return {std::string(found == own.end() || found->second.text.empty() ? name.text : found->second.text), name.where};
}

std::optional<model::Expr> period_of(const Database& database, const Message& message, Diagnostics& diagnostics) {
  const Subject subject(message.id);
  const std::optional<Word> cycle = attribute(database, subject, "GenMsgCycleTime");
  if (!cycle || cycle->text.empty() || may_fall_silent(spelling(database, subject, "GenMsgSendType")))
    return std::nullopt;
  const Nanoseconds period = parse_time(cycle->text, one_second / 1000).value_or(-1);
  if (period < 0)
    diagnostics.warning(
        warning_code::doubtful_dbc, cycle->where,
        fmt::format("the cycle time of `{}` is not a number of milliseconds, so it has no period", message.name.text));
  if (period <= 0) return std::nullopt;
  return model::Expr{model::Op::Duration, cycle->where, std::string(cycle->text), Value::integer(period), "ms"};
}

// Where a file does not list the choices of VFrameFormat, they have the numbers that Vector's tools give them.

bool is_fd(const Database& database, const Message& message) {
  const std::string format = spelling(database, Subject(message.id), "VFrameFormat");
  return message.size.value.as_integer() > 8 || format.ends_with("fd") || format == "14" || format == "15";
}

bool is_j1939(const Database& database, const Message& message) {
  const std::string format = spelling(database, Subject(message.id), "VFrameFormat");
  return format.starts_with("j1939") || format == "3" ||
         mentions(spelling(database, Subject(), "ProtocolType"), {"j1939", "nmea2000", "iso11783"});
}

bool is_fd_bus(const Database& database) { return spelling(database, Subject(), "BusType") == "canfd"; }

} // namespace archec::dbc
