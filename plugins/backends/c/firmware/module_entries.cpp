// The functions that a module's user calls, with the steps that they take.
#include "firmware/module.hpp"

#include "code/conditions.hpp"

#include "program/statements.hpp"

namespace archec::c {

using prog::ProcedureId;
using Role = prog::Procedure::Role;
using Element = sys::Element::Kind;

std::vector<GeneratedFile> Module::files() {
  GeneratedFile source = write_source();
  return {write_header(), std::move(source)};
}

GeneratedFile Module::write_source() {
  Source out(stem_ + ".c", fmt::format("The component {}. {} says how to use it.", written_.name, header()));
  const Source::From from(out, written_.where);
  out.include(header());
  if (!timers_.empty()) out.enumeration(timer_type_, timers_);
  for (const auto& [name, constants] : enums_)
    if (!is_in_struct(name)) out.enumeration(name, constants);
  write_open_sends(out);
  write_layer(out, Layer::Actions);
  write_states(out, Role::Enter);
  write_states(out, Role::Exit);
  write_layer(out, Layer::States);
  write_transitions(out);
  write_layer(out, Layer::Transitions);
  write_timers(out);
  write_init(out);
  for (const Port& port : ports_) {
    const Source::From from_port(out, written_.ports[port.id].where);
    if (!port.sending) write_receiving(out, port);
    if (!port.sending && !port.driver.empty()) write_command(out, port);
  }
  write_tick(out);
  write_deadlines(out);
  write_attempts(out);
  write_outer_calls(out);
  return out.finish();
}

void Module::write_open_sends(Source& out) {
  for (const Port& port : ports_) {
    if (!port.sending || asks_to_send(port)) continue;
    Signature head = signature_of(port);
    head.result = "inline void"; // No send that is left may need it.
    head.is_static = true;
    out.begin(head);
    out.line("{}({});", port.driver, joined({"self", port.name()}));
    out.end();
  }
}

void Module::write_timers(Source& out) {
  if (!timers_.empty()) {
    out.begin({.name = entry("expire"),
               .parameters = {self_parameter(Access::Writes), timer_type_ + " timer"},
               .is_static = true});
    out.line("arche_timer_stop(&self->timers[timer]);");
    out.open("switch (timer)");
    for (const prog::TimerId id : component_.timers.ids()) {
      out.begin_case(timers_[id.index()]);
      write_inside(out, code_of(component_.timers[id].expiry), {"self", "timer"});
      out.end_case();
    }
    out.close_switch();
    out.end();

    out.comment("Whether a timer was due by `until`.");
    out.begin({"bool", entry("expire_first"), {self_parameter(Access::Writes), "arche_time_t until"}, true});
    out.line("const size_t first = arche_timer_first(self->timers, {}u);", timers_.size());
    out.line("const bool is_due = (self->timers[first].due <= until) && (self->timers[first].due != ARCHE_NEVER);");
    out.open("if (is_due)");
    out.line("self->clock.now = self->timers[first].due;");
    out.line("{}(self, ({})first);", entry("expire"), timer_type_);
    out.close();
    out.line("return is_due;");
    out.end();
  }
  Signature head = stepping(entry("catch_up"));
  head.is_static = true;
  out.begin(head);
  if (!timers_.empty()) expire_until(out, "now - 1");
  out.open("if (now > self->clock.now)");
  out.line("self->clock.now = now;");
  out.close();
  out.end();
}

void Module::expire_until(Source& out, const std::string& time) const {
  out.open("while ({}(self, {}))", entry("expire_first"), time);
  out.comment("Each pass is a step.");
  out.close();
}

void Module::write_init(Source& out) {
  out.mark(landmark(Element::Component, written_.where));
  for (const sys::Part& part : project_.system.parts)
    if (part.component == component_.element) out.mark(landmark(Element::Part, part.where));
  out.begin(stepping(entry("init")));
  out.line("self->clock.now = now;");
  for (const std::string& timer : timers_) out.line("arche_timer_stop(&self->timers[{}]);", timer);
  out.line("self->clock.scheduled = 0u;");
  for (const auto& [port, member] : command_members_) {
    out.line("self->{}.queue.oldest = 0u;", member);
    out.line("self->{}.queue.length = 0u;", member);
  }
  const prog::Block settings = first_values();
  prog::Procedure start = unit_.procedures[component_.start];
  start.body.insert(start.body.begin(), settings.begin(), settings.end());
  write_inside(out, shaped(types_.model(), start, *this), {"self", "now"});
  out.end();
}

void Module::write_receiving(Source& out, const Port& port) {
  std::map<sys::MessageId, ProcedureId> steps;
  std::map<ProcedureId, std::size_t> uses;
  for (const prog::Reaction& reaction : component_.reactions)
    if (reaction.port == port.id) ++uses[steps[reaction.message] = reaction.step];
  const auto take = [&](sys::MessageId message) {
    write_inside(out, code_of(steps[message]), names_of({"self", "now", port.parameter()}),
                 port.fields_in("*" + port.name(), message));
  };
  const auto take_any = [&] {
    if (!port.is_tagged) return take(port.messages[0]);
    // A port that takes any message has one step for all that nothing names.
    const auto is_other = [&](sys::MessageId message) { return uses[steps[message]] > 1; };
    if (std::ranges::all_of(port.messages, is_other)) return take(port.messages[0]);
    out.open("switch (in->id)");
    for (const sys::MessageId message : port.messages) {
      if (is_other(message)) continue;
      out.begin_case(types_.id_of(message));
      take(message);
      out.end_case();
    }
    out.begin_case("");
    if (const auto other = std::ranges::find_if(port.messages, is_other); other != port.messages.end()) take(*other);
    out.end_case();
    out.close();
  };
  const bool does_anything =
      std::ranges::any_of(uses, [&](const auto& use) { return !code_of(use.first).procedure.body.empty(); });
  // `_tick` takes the same step for a command.
  const bool is_apart = does_anything && !port.driver.empty();
  if (is_apart) {
    out.begin({.name = receivers_[port.id],
               .parameters = {self_parameter(Access::Writes), port.parameter()},
               .is_static = true});
    take_any();
    out.end();
  } else {
    receivers_.erase(port.id);
  }
  out.mark(landmark(Element::Port, out.where()));
  out.begin(signature_of(port));
  out.line("{}(self, now);", entry("catch_up"));
  if (is_apart) out.line("{}({});", receivers_[port.id], joined({"self", port.name()}));
  if (does_anything && !is_apart) take_any();
  out.end();
}

void Module::write_command(Source& out, const Port& port) {
  const std::string waiting = "self->" + command_members_.at(port.id);
  out.begin(signature_of(port, true));
  if (!port.type.empty()) out.line("{} command = *{};", port.type, port.name());
  std::map<sys::MessageId, codegen::Tidied> checks;
  std::vector<sys::MessageId> checked;
  for (const sys::MessageId message : port.with_fields) {
    prog::Procedure& procedure = checks[message].procedure;
    procedure = {.locals = {{"msg", types_.model().of(message)}}, .parameters = 1};
    procedure.body = checks_of(types_.model(), local(types_.model(), procedure, 0), out.where());
    checks[message].ranges.resize(1);
    if (!procedure.body.empty()) checked.push_back(message);
  }
  // Defensive code must not make a value fit, and then take it for sound.
  const bool rejects = project_.is_defensive && !checked.empty();
  if (rejects) out.line("const uint32_t hush = arche_hush();");
  port.for_each(out, "command", checked, [&](sys::MessageId message, const std::string& fields) {
    write_inside(out, checks[message], names_of({"self", "command", "hush", port.parameter()}), fields);
  });
  if (rejects) out.line("const bool fits = !arche_unhush(hush);");
  out.line("const uint32_t key = arche_lock();");
  out.line("const bool has_room = {}.queue.length < {}u;", waiting, most_commands);
  out.open("if ({}has_room)", rejects ? "fits && " : "");
  const std::string adding = fmt::format("arche_queue_add(&{}.queue, {}u)", waiting, most_commands);
  out.put(port.type.empty() ? "(void)" + adding + ";" : fmt::format("{}.at[{}] = command;", waiting, adding));
  out.close();
  out.line("arche_unlock(key);");
  out.open("if (!has_room)");
  out.line("arche_fail(ARCHE_ERROR_QUEUE, {});", site_of(out.where()));
  out.close();
  if (rejects) write_if(out, {"!fits"}, [&] { out.line("arche_count(&arche_errors.range);"); });
  out.line("return {}has_room;", rejects ? "fits && " : "");
  out.end();
}

void Module::take_commands(Source& out, const std::string& self, const Port& port,
                           const std::function<void(const std::string&)>& take) const {
  const std::string waiting = member_text(self, command_members_.at(port.id));
  // Only so many, or a busy interrupt could keep the thread here for ever. An entry is freed once it has been used.
  out.open("for (uint32_t left = arche_queue_length(&{}.queue); left > 0u; left--)", waiting);
  take(port.type.empty() ? "" : fmt::format("{0}.at[{0}.queue.oldest]", waiting));
  out.line("arche_queue_drop(&{}.queue, {}u);", waiting, most_commands);
  out.close();
}

void Module::write_tick(Source& out) {
  out.begin(stepping(entry("tick")));
  out.line("{}(self, now);", entry("catch_up"));
  for (const auto& [id, member] : command_members_)
    take_commands(out, "*self", *port(id, false), [&](const std::string& command) {
      if (receivers_.contains(id))
        out.line("{}({});", receivers_[id], joined({"self", command.empty() ? "" : "&" + command}));
    });
  if (!timers_.empty()) expire_until(out, "now");
  out.end();

  out.begin({"arche_time_t", entry("next_deadline"), {self_parameter(Access::Reads)}});
  std::string due = timers_.empty()
                        ? "ARCHE_NEVER"
                        : fmt::format("self->timers[arche_timer_first(self->timers, {}u)].due", timers_.size());
  Texts lengths;
  for (const auto& [id, member] : command_members_)
    lengths.push_back("arche_queue_length(&self->" + member + ".queue)");
  if (!lengths.empty()) out.line("const uint32_t commands = {};", joined(lengths, " + "));
  out.line("return {};", lengths.empty() ? due : "(commands > 0u) ? self->clock.now : " + due);
  out.end();

  out.begin(stepping(entry("timeout"), "bool"));
  out.line("return {};", timers_.empty() ? "false" : entry("expire_first") + "(self, now)");
  out.end();
}

void Module::write_deadlines(Source& out) {
  for (const auto& [id, name] : deadlines_) {
    const Source::From from(out, written_.ports[id].where);
    const std::string& timer = timers_[codegen::stale_timer_of(component_, written_.ports[id]).index()];
    out.begin(stepping(name));
    out.line("{}(self, now);", entry("catch_up"));
    out.open("if (self->timers[{}].due != ARCHE_NEVER)", timer);
    out.line("{}(self, {});", entry("expire"), timer);
    out.close();
    out.end();
  }
}

void Module::write_attempts(Source& out) {
  for (const prog::Transition& transition : component_.transitions) {
    if (!transition.attempt) continue;
    const Source::From from(out, transition.where);
    const Signature head = stepping(name_of(transition.attempt), "bool");
    outer_declarations_.emplace_back(
        head, fmt::format("Takes `{}` if it is enabled, and says whether it was. It never fires by itself.",
                          transition.name));
    out.begin(head);
    out.line("{}(self, now);", entry("catch_up"));
    write_inside(out, code_of(transition.attempt), {"self", "now"});
    out.end();
  }
}

void Module::write_outer_calls(Source& out) {
  for (const auto& [id, name] : outer_) {
    const prog::Procedure& function = unit_.procedures[id];
    if (!function.has_effects) continue;
    const Source::From from(out, function.where);
    Signature head = stepping(name, types_.name_of(function.result));
    const Texts own = Body(out, project_, *this, code_of(id), {"self", "now", "result"}).parameters();
    head.parameters.insert(head.parameters.end(), own.begin(), own.end());
    outer_declarations_.emplace_back(head, joined({"`" + function.name + "`, as a step of its own.",
                                                   written_.functions[sys::FunctionId(function.element)].doc},
                                                  " "));
    const bool gives = !types_.is_empty(function.result);
    out.begin(head);
    out.line("{}(self, now);", entry("catch_up"));
    out.line("{}{};", gives ? declared(head.result, "result") + " = " : "", call_of("*self", id, names_of(own)));
    if (component_.settle) out.line("{};", call_of("*self", component_.settle, {}));
    if (gives) out.line("return result;");
    out.end();
  }
}

} // namespace archec::c
