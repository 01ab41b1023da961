#include "elaborate/deployment.hpp"

#include "base/warning_codes.hpp"
#include "base/words.hpp"
#include "elaborate/constants.hpp"
#include "elaborate/paths.hpp"

namespace archec::elaborate {
namespace {

constexpr std::int64_t most_standard_id = 0x7FF;
constexpr std::int64_t most_extended_id = 0x1FFF'FFFF;

std::optional<std::int64_t> bitrate_of(const Scope& scope, const model::Expr& written) {
  const sys::Expr given = constant(scope, written);
  const std::string& unit = scope.cx.type_of(given).unit;
  if (unit.empty() || unit == "bit/s" || unit == "bps" || unit == "baud")
    return constant_integer(scope, written, "a bitrate", 1, 1'000'000'000'000);
  scope.cx.error("type-mismatch", written.where,
                 fmt::format("a bitrate is in bits a second, and `{}` is not converted", unit),
                 "write the whole number, as in `500_000`");
  return std::nullopt;
}

/// Any label is a medium, but only `can` and `can-fd` have their ids, lengths and load checked.
void warn_if_nearly_can(Context& cx, const model::Name& medium) {
  const std::vector<std::string> media{"can", "can-fd"};
  std::optional<std::string> meant;
  if (medium.text.starts_with('c') || medium.text.starts_with('C')) meant = likely_meant(medium.text, media);
  if (medium.text == "j1939" || medium.text == "J1939") meant = "can";
  if (meant && std::ranges::count(media, medium.text) == 0)
    cx.warning(warning_code::unknown_medium, medium.where,
               fmt::format("`{}` is only a label, so this is not checked as a CAN bus", medium.text),
               fmt::format("did you mean `{}`?", *meant));
}

sys::BusId add_bus(const Scope& scope, const model::Bus& written) {
  sys::Bus bus{.name = std::string(scope.prefix) + written.name.text,
               .where = written.name.where,
               .medium = written.medium ? written.medium->text : ""};
  if (written.medium) warn_if_nearly_can(scope.cx, *written.medium);
  if (!written.medium && written.bitrate)
    scope.cx.warning(warning_code::unknown_medium, bus.where,
                     fmt::format("`{}` names no medium, so its load is not checked", bus.name),
                     fmt::format("write `bus {}: can` if it is a CAN bus", written.name.text));
  if (written.bitrate) bus.bitrate = bitrate_of(scope, *written.bitrate);
  if (written.data_bitrate) bus.data_bitrate = bitrate_of(scope, *written.data_bitrate);
  for (const model::Expr& channel : written.channels) {
    const Value name = constant(scope, channel).value;
    if (name.kind() == Value::Kind::Text)
      bus.channels.emplace_back(name.as_text());
    else if (name.kind() == Value::Kind::Integer)
      bus.channels.push_back(to_text(name));
    else if (name.known())
      scope.cx.error("type-mismatch", channel.where, "a channel is a name in quotes, or a whole number");
  }
  return scope.cx.system.buses.add(std::move(bus));
}

void check_frame(Context& cx, const sys::Route& route, const model::Route& written) {
  const sys::Message& message = cx.system.messages[route.message];
  const std::string& medium = cx.system.buses[route.bus].medium;
  const bool is_can = medium == "can" || medium == "can-fd";
  if (message.log_only && written.id)
    cx.error("bad-route", route.where,
             fmt::format("`{}` holds a string or a sequence, and has no frame", message.name));
  if (!is_can) return;
  if (!written.id)
    cx.error("bad-route", route.where, "a route on a CAN bus needs an id", "write `{ id 0x100 }`");
  else if (route.id > (route.extended ? most_extended_id : most_standard_id))
    cx.error("bad-route", written.id->where, fmt::format("this id has more than {} bits", route.extended ? 29 : 11),
             route.extended ? "" : "add `extended`");
  if (const std::uint32_t most = route.fd ? 64 : 8; message.size > most && !route.j1939)
    cx.warning(
        warning_code::frame_too_long, route.where,
        fmt::format("`{}` has {}, and a frame on this bus holds {}", message.name, counted(message.size, "byte"), most),
        route.fd ? "split the message" : "split the message, or make the bus `can-fd`");
}

void add_route(const Scope& scope, const model::Route& written, sys::MessageId message, sys::BusId bus, bool foreign) {
  Context& cx = scope.cx;
  sys::Route route{.where = written.message.where,
                   .message = message,
                   .bus = bus,
                   .extended = written.extended,
                   .fd = written.fd,
                   .j1939 = written.j1939,
                   .topic = written.topic.value_or("")};
  if (written.id)
    if (const auto id = constant_integer(scope, *written.id, "an id", 0, 0xFFFF'FFFF))
      route.id = static_cast<std::uint32_t>(*id);
  if (!message || !bus) return;
  if (!foreign) {
    route.fd = route.fd || cx.system.buses[bus].medium == "can-fd";
    check_frame(cx, route, written);
  }
  cx.system.routes.add(std::move(route));
}

sys::BusId require_bus(const Scope& scope, const model::Name& name) {
  const auto* entry = require(scope, scope.cx.buses, name);
  return entry != nullptr ? entry->result : sys::BusId();
}

/// The buses of the routes that name none.
std::vector<sys::BusId> buses_of(Context& cx, const model::Unit& unit) {
  std::vector<sys::BusId> buses;
  for (const model::Name& name : unit.buses)
    if (const sys::BusId bus = require_bus(cx.top(unit), name); std::ranges::count(buses, bus) == 0)
      buses.push_back(bus);
  if (!buses.empty() && buses[0] && !unit.file->foreign)
    cx.warning(warning_code::no_effect, unit.buses[0].where,
               "`on` does nothing here, since this file's routes name their buses",
               "put `on` at the import of the DBC file itself");
  if (buses.empty() && unit.file->own_bus) buses.push_back(add_bus(cx.top(unit), *unit.file->own_bus));
  return buses;
}

void add_routes(Context& cx, const model::Unit& unit) {
  const Scope scope = cx.top(unit);
  const std::vector<sys::BusId> buses = buses_of(cx, unit);
  // A foreign file may give one name to several messages. Its routes then take them in turn.
  std::multimap<std::string, sys::MessageId> own;
  if (unit.file->foreign)
    for (const auto& entry : cx.messages)
      if (entry.unit == &unit) own.emplace(entry.declaration->name.text, entry.result);
  for (const model::Route& route : unit.file->routes) {
    const auto next = own.lower_bound(route.message.text);
    const bool is_own = next != own.end() && next->first == route.message.text;
    if (unit.file->foreign && !is_own && route.topic) continue; // Another bag has declared that topic.
    const sys::MessageId message = is_own ? own.extract(next).mapped() : require_message(scope, route.message);
    if (!route.bus && buses.empty())
      cx.error("bad-route", route.message.where, "this route has no bus", "import its file `on` one");
    for (const sys::BusId bus : route.bus ? std::vector{require_bus(scope, *route.bus)} : buses)
      add_route(scope, route, message, bus, unit.file->foreign);
  }
}

sys::Thread thread_of(const Scope& scope, const model::Thread& written, std::map<sys::PartId, Location>& placed) {
  sys::Thread thread{.name = written.name.text, .where = written.name.where};
  if (written.period) thread.period = constant_duration(scope, *written.period, 1);
  for (const model::Expr& named : written.runs) {
    for (const sys::PartId part : require_parts(scope, named)) {
      thread.runs.push_back(part);
      if (const auto [first, is_new] = placed.emplace(part, named.where); !is_new)
        scope.cx.diagnostics
            .error("bad-deployment", named.where,
                   fmt::format("`{}` can run in only one thread", scope.cx.system.parts[part].name))
            .note(first->second, "it also runs here");
    }
  }
  return thread;
}

void add_binaries(Context& cx) {
  UniqueNames binaries(cx, "binary");
  std::map<sys::PartId, Location> placed;
  for (const model::Unit& unit : cx.model.units) {
    for (const model::Binary& written : unit.file->binaries) {
      sys::Binary& binary =
          cx.system.binaries.emplace_back(sys::Binary{unit.prefix + written.name.text, written.name.where});
      binaries.add(written.name, unit.prefix);
      UniqueNames threads(cx, "thread");
      for (const model::Thread& thread : written.threads) {
        threads.add(thread.name);
        binary.threads.push_back(thread_of(cx.top(unit), thread, placed));
      }
    }
  }
}

} // namespace

void add_deployment(Context& cx) {
  for (auto& entry : cx.buses) entry.result = add_bus(cx.top(*entry.unit), *entry.declaration);
  for (const model::Unit& unit : cx.model.units) add_routes(cx, unit);
  add_binaries(cx);
}

} // namespace archec::elaborate
