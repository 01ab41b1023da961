// A component's file, and its types.
#include "library/component.hpp"

namespace archec::embassy {
namespace {

constexpr const char* usage = "It needs no executor and no bus. `start` an instance, hand it each message that "
                              "arrives, and call `tick` by the time that `next_due` gives.";

} // namespace

GeneratedFile Component::file() {
  const std::string title =
      fmt::format("The component `{}`{}.", written_.name, codegen::parameters_text(project_.program, component_));
  Source out(project_.items, "model/src/components/" + module_ + ".rs", joined({title, written_.doc, usage}, "\n\n"));
  const Source::From from(out, written_.where);
  for (const prog::TimerId id : component_.timers.ids()) {
    const Source::From from_timer(out, component_.timers[id].where);
    out.line("const {}: Timer = Timer::{}({});", timers_[id.index()], component_.timers[id].fires_last ? "last" : "new",
             id.index());
  }
  out.blank();
  types_.declare_adopted(out, module_);
  for (const Port& port : ports_) {
    if (!port.is_enum) continue;
    const Source::From from_port(out, written_.ports[port.id].where);
    out.doc(fmt::format("What the port `{}` {}.", written_.ports[port.id].name, port.sending ? "sends" : "receives"));
    port.declare_type(out);
  }
  declare_trait(out);
  declare_struct(out);

  out.open("impl {}", type_);
  write_start(out);
  for (const Port& port : ports_)
    if (!port.sending) write_receiving(out, port);
  write_timing(out);
  for (const auto& [id, name] : deadlines_) write_deadline(out, id, name);
  for (const prog::Transition& transition : component_.transitions)
    if (transition.attempt) write_attempt(out, transition);
  for (const auto& [id, name] : outer_) write_outer(out, id);
  write_getters(out);
  if (catches_up_) write_catching_up(out);
  write_methods(out);
  out.close_item();
  return out.finish();
}

Signature Component::send_signature(const Port& port) {
  return {port.function, {"&mut self", "now: Time", "message: " + port.type}};
}

Signature Component::room_signature(const Port& port) const {
  return {port.has_room, {"&self", "message: " + types_.message_id()}, "bool"};
}

void Component::declare_trait(Source& out) const {
  const auto declare = [&](const Signature& method, const std::string& about) {
    out.doc(about);
    out.line("{};", method.text());
    out.blank();
  };
  out.doc("What its user supplies.");
  out.open("pub trait Ports: Host");
  for (const Port& port : ports_) {
    if (!port.sending) continue;
    const sys::Port& written = written_.ports[port.id];
    const Source::From from(out, written.where);
    declare(send_signature(port), joined({fmt::format("Sends from the port `{}`.", written.name), written.doc}, " "));
    if (!port.has_room.empty())
      declare(room_signature(port), "Whether that message could be sent there now. The protocol waits until then.");
  }
  for (const Hook& hook : hooks_) {
    const Source::From from(out, hook.procedure ? component_.procedures[hook.procedure].where : Location());
    declare(hook.signature, hook.about);
  }
  out.close_item();
}

void Component::declare_struct(Source& out) {
  out.doc("All of one instance.");
  out.add("#[derive(Clone, Debug)]");
  out.open("pub struct {}", type_);
  out.line("pub(crate) clock: Clock<{}>,", timers_.size());
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const Source::From from(out, component_.variables[i].where);
    out.line("pub(crate) {}: {},", fields_[i], types_.name_of(component_.variables[i].type));
  }
  out.close_item();
}

void Component::write_getters(Source& out) {
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    const prog::Variable& variable = component_.variables[i];
    if (getters_[i].empty()) continue;
    const Source::From from(out, variable.where);
    if (variable.role == prog::Variable::Role::Model) out.doc(written_.variables[sys::VariableId(i)].doc);
    out.begin({getters_[i], {"&self"}, types_.name_of(variable.type), "pub const"});
    out.line("self.{}", fields_[i]);
    out.end();
  }
}

} // namespace archec::embassy
