// What a binary does with all that a part sends and asks for: its implementation of the component's `Ports`.
#include "wiring/binary.hpp"

namespace archec::embassy {

std::string Binary::ports_of(const Part& part, const std::string& io) {
  return "&mut " + part.ports + (part.uses_io ? "(&mut " + io + ")" : "");
}

void Binary::write_ports(Source& out, const Part& part) const {
  const Source::From from(out, system_.parts[part.id].where);
  const Thread& thread = threads_[part.thread];
  const std::string type = part.ports + (part.uses_io ? "<'_, D>" : "");
  head(out, {part.id},
       fmt::format("What the part `{}`, a `{}`, is joined to.", joined({system_.name, name_of(part.id)}, "."),
                   system_.component_of(part.id).name));
  out.line("struct {}{};", part.ports, part.uses_io ? "<'a, D>(&'a mut " + thread.io + "<D>)" : "");
  out.blank();

  head(out, {part.id}, "");
  out.open("impl{} Host for {}", part.uses_io ? "<D>" : "", type);
  out.begin({"fail", {"&self", "error: Error", "site: &'static str"}});
  out.add("Platform.fail(error, site);");
  out.end();
  out.begin({"print", {"&self", "line: fmt::Arguments<'_>"}});
  out.add("Platform.print(line);");
  out.end();
  out.close_item();

  head(out, {part.id}, "");
  out.open("impl{} {} for {}", part.uses_io ? "<D: " + thread.trait + ">" : "", part.component.trait(), type);
  for (const Port& port : part.component.ports()) {
    if (!port.sending) continue;
    const Source::From from_port(out, system_.port_at({part.id, port.id}).where);
    std::vector<sys::MessageId> sent = codegen::sent_at(part.component.lowered(), port.id);
    std::erase_if(sent, [&](sys::MessageId message) { return !is_heeded(part, port, message); });
    out.begin(Component::send_signature(port));
    port.for_each(out, "message", sent, [&](sys::MessageId message, const std::string& fields) {
      write_send(out, part, port, message, fields);
    });
    out.end();
    if (!port.has_room.empty()) write_room(out, part, port);
  }
  for (const Driver& driver : thread.drivers) {
    if (driver.part != part.id || driver.hook == nullptr) continue;
    out.begin(driver.hook->signature);
    out.line("self.0.drivers.{}({}){}", driver.signature.name, joined(names_of(driver.signature.parameters)),
             driver.signature.result.empty() ? ";" : "");
    out.end();
  }
  out.close_item();
}

/// Whether anything is done with it.
bool Binary::is_heeded(const Part& part, const Port& port, sys::MessageId message) const {
  Source scratch = source("", "");
  write_send(scratch, part, port, message, "fields");
  return scratch.size() > 0;
}

void Binary::write_send(Source& out, const Part& part, const Port& port, sys::MessageId message,
                        const std::string& fields) const {
  const prog::Gate gate{part.id, port.id, true};
  if (plan_.is_shown(part.thread, message)) {
    out.add(showing(part.thread, "self.0", "Sends", &gate, message, fields));
    for (const prog::Gate& outer : plan_.passed_through(gate, message))
      out.add(showing(part.thread, "self.0", "SendsOn", &outer, message, fields));
    out.add(showing(part.thread, "self.0", "Publishes", nullptr, message, fields));
  }
  if (deployment_.is_routed(message)) write_transmit(out, message, fields);
  for (const Inlet& inlet : inlets_)
    if (inlet.way.from == gate && inlet.way.carries(message))
      post(out, inlet, message, fields, inlet.way.least_latency);
  for (const Driver& driver : threads_[part.thread].drivers)
    if (driver.part == part.id && driver.output == &port && deployment_.is_for_driver(gate, message))
      out.line("self.0.drivers.{}(now, message);", driver.signature.name);
}

void Binary::write_room(Source& out, const Part& part, const Port& port) const {
  std::vector<Code> all;
  const std::vector<sys::MessageId> sent = codegen::sent_at(part.component.lowered(), port.id);
  for (const Inlet& inlet : inlets_) {
    if (inlet.way.from != prog::Gate{part.id, port.id, true}) continue;
    std::vector<Code> others;
    for (const sys::MessageId message : sent)
      if (!inlet.way.carries(message))
        others.push_back(binary({"message"}, "==", {types_.id_of(message)}, Scalar::Bool));
    others.push_back({inlet.link + ".has_room()"});
    all.push_back(any_of(others));
  }
  out.begin(part.component.room_signature(port));
  out.add(all_of(all).text);
  out.end();
}

} // namespace archec::embassy
