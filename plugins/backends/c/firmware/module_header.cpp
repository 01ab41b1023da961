// `<part>.h`, which says all that a user of the module must know.
#include "firmware/module.hpp"

#include "base/words.hpp"

namespace archec::c {
namespace {

constexpr const char* rules =
    "It needs no scheduler and no bus. Give each instance a struct, call _init once, hand it each message that "
    "arrives, "
    "and call _tick by the time that _next_deadline gives. `now` never goes back.\n\n"
    "Only a _command_ function may be called from an interrupt, or from another thread. No two of the others may run "
    "at "
    "once for one instance, so what you supply must not call them: queue a message, and hand it over afterwards.\n\n"
    "You supply the functions at the end of this file, and those that arche_runtime.h asks for.";

std::string messages_in(const sys::System& system, const Port& port) {
  constexpr std::size_t few = 6;
  if (port.messages.size() > few) return "any of its messages";
  Texts names;
  for (const sys::MessageId message : port.messages) names.push_back(system.messages[message].name);
  return listed(names, "or");
}

} // namespace

Signature Module::stepping(const std::string& name, std::string result) const {
  return {std::move(result), name, {self_parameter(Access::Writes), "arche_time_t now"}};
}

Signature Module::signature_of(const Port& port, bool of_driver) const {
  const std::string& name = of_driver ? port.driver : port.function;
  Signature head = stepping(name);
  if (port.sending) head.parameters = {self_parameter(Access::Reads)};
  if (!port.sending && of_driver) head = {"bool", name, {self_parameter(Access::Writes)}};
  head.parameters.push_back(port.parameter());
  return head;
}

Signature Module::room_signature(sys::PortId port) const {
  return {"bool", rooms_.at(port), {self_parameter(Access::Reads), "arche_message_t id"}};
}

GeneratedFile Module::write_header() {
  const std::string title =
      fmt::format("The component {}{}.", written_.name, codegen::parameters_text(project_.program, component_));
  Source out(header(), joined({joined({title, written_.doc}, " "), rules}, "\n\n"));
  const Source::From from(out, written_.where);
  out.include(Types::header);
  write_enums(out);
  for (const Port& port : ports_)
    port.declare_type(
        out, fmt::format("What the port `{}` {}.", written_.ports[port.id].name, port.sending ? "sends" : "receives"));
  write_struct(out);
  declare_entries(out);
  declare_supplied(out);
  return out.finish();
}

void Module::write_enums(Source& out) const {
  Texts notes;
  for (const sys::State& state : written_.machine.states)
    notes.push_back(joined({state.kind == sys::State::Kind::Region ? "A region." : "", state.doc}, " "));
  if (!states_.empty()) out.enumeration(state_type_, states_, notes);
  for (const auto& [name, constants] : enums_)
    if (is_in_struct(name)) out.enumeration(name, constants);
}

bool Module::is_in_struct(const std::string& enum_type) const {
  return std::ranges::any_of(component_.variables, [&](const prog::Variable& variable) {
    return types_.name_of(variable.type).find(enum_type) != std::string::npos;
  });
}

void Module::write_struct(Source& out) const {
  out.comment("All of one instance. You may read it between calls, but only the module writes to it.");
  out.open("typedef struct");
  out.line("arche_clock_t clock;");
  if (!timers_.empty()) out.line("arche_timer_t timers[{}];", timers_.size());
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const prog::Variable& variable = component_.variables[i];
    const Source::From from(out, variable.where);
    const bool is_written = variable.role == prog::Variable::Role::Model;
    const std::string about =
        is_written ? joined({types_.about(variable.type), written_.variables[sys::VariableId(i)].doc}, "; ") : "";
    if (!types_.is_empty(variable.type))
      out.add(joined({declared(types_.name_of(variable.type), members_[i]) + ";", remark(about)}, " "));
  }
  for (const auto& [id, member] : command_members_) {
    out.open("{}", project_.tagged(stem_ + "_" + member));
    out.line("arche_queue_t queue;");
    if (const std::string& entry = port(id, false)->type; !entry.empty()) out.line("{} at[{}];", entry, most_commands);
    out.close(" " + member + ";");
  }
  out.close(" " + type_ + ";");
}

void Module::declare_entries(Source& out) const {
  out.heading("You call these.");
  out.declare(stepping(entry("init")), "Takes the first step, which may send. Calling it again restarts the instance.");
  for (const Port& port : ports_) {
    const sys::Port& written = written_.ports[port.id];
    const Source::From from(out, written.where);
    if (port.sending) continue;
    out.declare(
        signature_of(port),
        joined({fmt::format("Takes the step for {} at the port `{}`, after those of any timers from before `now`.",
                            messages_in(project_.system, port), written.name),
                port.with_fields.empty() ? "" : "Each field must be as a _decode or a module gives it.", written.doc},
               " "));
    if (!port.driver.empty())
      out.declare(
          signature_of(port, true),
          fmt::format(
              "For the driver of the open port `{}`; an interrupt may call it. The next _tick takes the "
              "step. A message that finds {} waiting is a run-time error, for which this gives false. {}",
              written.name, most_commands,
              project_.is_defensive
                  ? "It also does for a field that its bits could not hold, which is counted in arche_errors.range."
                  : "A field that its bits could not hold is one too, and becomes the nearest that they can."));
  }
  out.declare(stepping(entry("tick")),
              fmt::format("Takes every step that is due by `now`. A timer's step counts as taken at its own time, so "
                          "periods do not drift.{}",
                          command_members_.empty() ? "" : " Commands count as arriving now."));
  out.declare({"arche_time_t", entry("next_deadline"), {self_parameter(Access::Reads)}},
              "When _tick next has anything to do, or ARCHE_NEVER. Any other call may change that.");
  out.declare(
      stepping(entry("timeout"), "bool"),
      "For a scheduler that takes one step at a time: fires the first timer that is due by `now`, if there is one.");
  for (const auto& [id, name] : deadlines_)
    out.declare(stepping(name),
                fmt::format("For a stack that watches deadlines itself: the port `{}` is stale now. This "
                            "does nothing if that silence is known already, as _tick knows it after {}.",
                            written_.ports[id].name, format_duration(*written_.ports[id].stale_after)));
  for (const auto& [head, about] : outer_declarations_) out.declare(head, about);
}

void Module::declare_supplied(Source& out) const {
  if (hooks_.empty() && std::ranges::none_of(ports_, &Port::sending)) return;
  out.heading(is_deployed_ ? "You supply these. In a generated binary, its wiring has each _send_ and _has_room_."
                           : "You supply these.");
  for (const Port& port : ports_) {
    const sys::Port& written = written_.ports[port.id];
    const Source::From from(out, written.where);
    const std::string what = fmt::format("{} from the port `{}`", messages_in(project_.system, port), written.name);
    if (asks_to_send(port))
      out.declare(signature_of(port), joined({"Sends " + what + ". The time is self->clock.now.", written.doc}, " "));
    if (port.sending && !port.driver.empty())
      out.declare(signature_of(port, true),
                  fmt::format("The driver that takes {}. {}", what,
                              is_deployed_ ? "Only the wiring calls it." : "The time is self->clock.now."));
    if (port.sending && rooms_.contains(port.id))
      out.declare(room_signature(port.id),
                  "Whether that message could be sent there now. The protocol waits until then.");
  }
  for (const Hook& hook : hooks_) {
    const Source::From from(out, hook.procedure ? unit_.procedures[hook.procedure].where : Location());
    out.blank();
    out.comment(hook.about);
    out.in_function(hook.signature.name);
    if (hook.procedure && unit_.procedures[hook.procedure].role == prog::Procedure::Role::Extern)
      out.mark(landmark(sys::Element::Kind::Function, out.where()));
    out.declare(hook.signature);
    out.in_function("");
  }
}

} // namespace archec::c
