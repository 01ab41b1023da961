// Between a binary's messages and the frames on its buses.
#include "wiring/binary.hpp"

namespace archec::embassy {

std::vector<const Binary::Inlet*> Binary::hearers_of(sys::MessageId message) const {
  std::vector<const Inlet*> hearers;
  for (const Inlet& inlet : inlets_)
    if (deployment_.is_by_bus(inlet.way, message)) hearers.push_back(&inlet);
  return hearers;
}

Binary::Parts Binary::parts_on(sys::BusId bus) const {
  std::set<sys::PartId> found;
  for (const auto& [message, name] : unpackings_)
    if (std::ranges::count(codegen::frames_of(system_, message), bus, &sys::Route::bus) > 0)
      for (const Inlet* inlet : hearers_of(message)) found.insert(inlet->part.id);
  for (const Part& part : parts_)
    for (const sys::PortId port : system_.component_of(part.id).ports.ids())
      for (const sys::MessageId message : codegen::sent_at(part.component.lowered(), port))
        if (deployment_.is_routed(message) && codegen::frames_of(system_, message)[0]->bus == bus)
          found.insert(part.id);
  return {found.begin(), found.end()};
}

void Binary::write_bus(Source& out, sys::BusId id) const {
  const sys::Bus& bus = system_.buses[id];
  const Source::From from(out, bus.where);
  const auto& [name, hear] = buses_.at(id);
  head(out, parts_on(id),
       fmt::format("The bus `{}`. Its driver gives it each frame that arrives, and transmits what it has.", bus.name));
  out.line("pub static {}: Bus = Bus::new({}, {}, {});", name, string_literal(bus.name),
           bus.channels.empty() ? "None" : "Some(" + string_literal(bus.channels[0]) + ")", hear);
  out.blank();
  head(out, parts_on(id), "");
  out.begin({hear, {"frame: &CanFrame", "now: Time"}});
  for (const auto& [message, unpack] : unpackings_) {
    const std::vector<const sys::Route*> routes = codegen::frames_of(system_, message);
    for (const sys::Route* route : routes) {
      if (route->bus != id) continue;
      const Source::From from_route(out, route->where);
      if (const std::optional<std::uint32_t> mask = codegen::mask_of(system_, *route))
        out.open("if frame.is_in_group(0x{:X}, 0x{:X})", route->id.value_or(0) & *mask, *mask);
      else
        out.open("if frame.id() == {}", route == routes[0] ? types_.name_of(message) + "::ID" : id_text(*route));
      out.line("{}(frame, now);", unpack);
      out.close();
    }
  }
  out.end();
}

void Binary::write_unpacking(Source& out, sys::MessageId message) const {
  const Source::From from(out, system_.messages[message].where);
  const Codec& codec = library_.codecs.of(message);
  const std::vector<const Inlet*> hearers = hearers_of(message);
  std::set<sys::PartId> parts;
  for (const Inlet* inlet : hearers) parts.insert(inlet->part.id);
  head(out, {parts.begin(), parts.end()}, "");
  out.begin({unpackings_.at(message), {"frame: &CanFrame", "now: Time"}});
  out.open("match {}", codec.decoding("frame.data()", "wire::id_bits(frame.id())", "&Platform"));
  const bool is_bound = types_.has_fields(message) ||
                        std::ranges::any_of(hearers, [](const Inlet* inlet) { return !inlet->port.is_enum; });
  out.open("Ok({}) =>", is_bound ? "message" : "_");
  std::set<std::size_t> told;
  for (const Inlet* inlet : hearers) {
    const bool is_overheard = plan_.is_shown(inlet->part.thread, message) && told.insert(inlet->part.thread).second;
    post(out, *inlet, message, "message", 0, is_overheard ? "Overheard" : "Plain");
  }
  out.close_arm();
  if (project_.is_defensive && codec.has_checksum()) {
    out.use("arche::guard::Tally");
    out.open("Err(DecodeError::Damaged) =>");
    out.add("Platform.count(Anomaly::Checksum);");
    for (const Inlet* inlet : hearers)
      post(out, *inlet, message, types_.name_of(message) + "::default()", 0, "Damaged");
    out.close_arm();
  }
  out.line("Err(_) => Platform.fail(Error::Frame, {}),", site_text(out.where()));
  out.close();
  out.end();
}

void Binary::write_transmit(Source& out, sys::MessageId message, const std::string& fields) const {
  const sys::Route& route = *codegen::frames_of(system_, message)[0];
  const Source::From from(out, route.where);
  const std::string id = types_.name_of(message) + "::ID";
  out.line("{}.send(CanFrame::{}({}, &{}), {});", buses_.at(route.bus).first, route.fd ? "fd" : "classic", id,
           library_.codecs.of(message).encoding(fields, "wire::id_bits(" + id + ")", "&Platform"),
           site_text(route.where));
}

} // namespace archec::embassy
