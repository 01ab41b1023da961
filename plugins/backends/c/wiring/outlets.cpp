// What the wiring does with a message that a module sends.
#include "wiring/binary.hpp"

#include "code/conditions.hpp"

namespace archec::c {

void Binary::for_each_instance(Source& out, const Module& module, const std::function<void(const Part&)>& write) const {
  const bool is_alone = std::ranges::count(parts_, &module, [](const Part& part) { return &part.module; }) == 1;
  for (const Part& part : parts_)
    if (&part.module == &module)
      write_if(out, {is_alone ? "true" : "self == &" + state(part.member)}, [&] { write(part); });
}

void Binary::write_sends(Source& out, Module& module) {
  for (const Port& port : module.ports()) {
    if (!port.sending) continue;
    const Source::From from(out, system_.components[module.component().element].ports[port.id].where);
    const std::vector<sys::MessageId> sent = codegen::sent_at(module.component(), port.id);
    for (const sys::MessageId message : sent)
      if (deployment_.is_routed(message) && !transmits_.contains(message)) write_transmit(out, message);
    out.begin(module.signature_of(port));
    for_each_instance(out, module, [&](const Part& part) {
      port.for_each(out, "*" + port.name(), sent, [&](sys::MessageId message, const std::string& fields) {
        write_send(out, part, port, message, fields);
      });
    });
    out.end();
    if (module.has_room(port.id).empty()) continue;
    out.begin(module.room_signature(port.id));
    out.line("bool has_room = true;");
    for_each_instance(out, module, [&](const Part& part) { write_room(out, part, port); });
    out.line("return has_room;");
    out.end();
  }
}

void Binary::write_send(Source& out, const Part& part, const Port& port, sys::MessageId message,
                        const std::string& fields) {
  const prog::Gate gate{part.id, port.id, true};
  show(out, part.thread, "ARCHE_SENDS", &gate, message, fields);
  for (const prog::Gate& outer : plan_.passed_through(gate, message))
    show(out, part.thread, "ARCHE_SENDS_ON", &outer, message, fields);
  show(out, part.thread, "ARCHE_PUBLISHES", nullptr, message, fields);

  if (transmits_.contains(message))
    out.line("{}({});", transmits_.at(message), fields.empty() ? "" : address_of(fields));
  for (const Inlet& inlet : inlets_) {
    if (inlet.way.from != gate || !inlet.way.carries(message)) continue;
    const Nanoseconds latency = inlet.way.least_latency;
    post(out, inlet, message, fields,
         latency == 0 ? "self->clock.now" : fmt::format("arche_later(self->clock.now, {})", duration_text(latency)),
         "ARCHE_ARRIVES");
  }
  if (deployment_.is_for_driver(gate, message)) out.line("{}({});", port.driver, joined({"self", port.name()}));
}

void Binary::write_room(Source& out, const Part& part, const Port& port) const {
  for (const Inlet& inlet : inlets_) {
    if (inlet.way.from != prog::Gate{part.id, port.id, true}) continue;
    std::vector<Code> carried;
    carried.reserve(inlet.way.messages.size());
    for (const sys::MessageId message : inlet.way.messages)
      carried.push_back(binary({"id"}, "==", {project_.types.id_of(message)}, Scalar::Bool));
    write_if(out, any_of(carried), [&] {
      out.line("has_room = (arche_queue_length(&{}.queue) < {}u) && has_room;", state(inlet.member), inlet.way.queue);
    });
  }
}

} // namespace archec::c
