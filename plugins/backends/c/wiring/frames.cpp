// Between a binary's messages and the frames on its buses.
#include "wiring/binary.hpp"

#include "code/conditions.hpp"

namespace archec::c {

std::size_t Binary::bus_number(sys::BusId bus) {
  if (std::ranges::count(buses_, bus) == 0) buses_.push_back(bus);
  return static_cast<std::size_t>(std::ranges::find(buses_, bus) - buses_.begin());
}

void Binary::write_transmit(Source& out, sys::MessageId message) {
  const sys::Route& route = *codegen::frames_of(system_, message)[0];
  const Source::From from(out, route.where);
  const Codec& codec = firmware_.codecs.of(message);
  transmits_[message] = add_name("transmit_" + project_.types.stem_of(message));
  out.begin({.name = transmits_[message], .parameters = {project_.types.fields_parameter(message)}, .is_static = true});
  out.line("arche_frame_t frame = {{0u, {}, {}, 0u, {{0}}}};", route.extended, route.fd);
  out.line("frame.id = {};", codec.id_on(route));
  out.line("frame.length = (uint8_t){};",
           codec.encoding(project_.types.has_fields(message) ? "msg" : "", "frame.id", "frame.data"));
  write_if(out, {fmt::format("!arche_platform_send({}u, &frame)", bus_number(route.bus))},
           [&] { out.line("arche_fail(ARCHE_ERROR_QUEUE, {});", site_of(route.where)); });
  out.end();
}

void Binary::write_decoding(Source& out, sys::MessageId message, const std::string& name) const {
  const Codec& codec = firmware_.codecs.of(message);
  const bool has_fields = project_.types.has_fields(message);
  const auto post_all = [&](bool is_damaged) {
    std::set<std::size_t> told;
    for (const Inlet& inlet : inlets_) {
      if (!deployment_.is_by_bus(inlet.way, message)) continue;
      const bool is_unseen = plan_.is_shown(inlet.part.thread, message) && told.insert(inlet.part.thread).second;
      post(out, inlet, message, "msg", "now",
           is_damaged ? "ARCHE_ARRIVES_DAMAGED" : (is_unseen ? "ARCHE_ARRIVES_UNSEEN" : "ARCHE_ARRIVES"));
    }
  };
  out.begin({.name = name, .parameters = {"const arche_frame_t *frame", "arche_time_t now"}, .is_static = true});
  if (has_fields) out.line("{} msg = {{0}};", project_.types.name_of(message));
  out.open("if ({})", codec.decoding(has_fields ? "&msg" : "", "frame->id", "frame->data", "frame->length"));
  post_all(false);
  if (firmware_.inputs && codec.has_checksum()) {
    out.reopen(fmt::format("else if (frame->length >= {}u)", system_.messages[message].size));
    post_all(true);
  }
  out.reopen("else");
  out.line("arche_fail(ARCHE_ERROR_FRAME, {});", site_of(out.where()));
  out.close();
  out.end();
}

void Binary::write_receive(Source& out) {
  std::map<sys::MessageId, std::string> decodings;
  for (const Inlet& inlet : inlets_)
    for (const sys::MessageId message : inlet.way.messages)
      if (deployment_.is_by_bus(inlet.way, message) && !decodings.contains(message)) {
        const Source::From from(out, system_.messages[message].where);
        write_decoding(out, message, decodings[message] = add_name("unpack_" + project_.types.stem_of(message)));
      }
  out.begin({.name = receive_,
             .parameters = {"size_t bus", "const arche_frame_t *frame", "arche_time_t now"},
             .is_static = true});
  for (const auto& [message, decoding] : decodings) {
    for (const sys::Route* route : codegen::frames_of(system_, message)) {
      const Source::From from(out, route->where);
      const std::optional<std::uint32_t> mask = codegen::mask_of(system_, *route);
      out.open("if ((bus == {}u) && {}frame->extended && ({}))", bus_number(route->bus), route->extended ? "" : "!",
               mask ? fmt::format("(frame->id & 0x{:X}u) == 0x{:X}u", *mask, route->id.value_or(0) & *mask)
                    : "frame->id == " + firmware_.codecs.of(message).id_on(*route));
      out.line("{}(frame, now);", decoding);
      out.close();
    }
  }
  out.end();
}

} // namespace archec::c
