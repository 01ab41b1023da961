// The methods that a component's user calls, with the steps that they take.
#include "library/component.hpp"

namespace archec::embassy {

using prog::ProcedureId;
using Element = sys::Element::Kind;

Signature Component::stepping(std::string name, Texts parameters, std::string result) {
  parameters.insert(parameters.begin(), {"&mut self", "now: Time"});
  parameters.emplace_back("io: &mut impl Ports");
  return {std::move(name), std::move(parameters), std::move(result), "pub"};
}

Texts Component::taking(ProcedureId step, const std::string& fields, const std::string& self) {
  const ProcedureId id = resolved(step);
  if (!id) return {};
  return {call_of(self, id, {component_.procedures[id].parameters > 0 ? fields : ""}, "io") + ";"};
}

void Component::write_inside(Source& out, ProcedureId step, const std::string& fields) {
  const codegen::Tidied& code = procedures_.code_of(step);
  const Source::From from(out, code.procedure.where);
  Body body(out, project_, *this, code, {"now", fields});
  if (code.procedure.parameters > 0) body.give_parameter(0, fields);
  body.write();
}

void Component::catch_up(Source& out) {
  catches_up_ = true;
  out.add("self.catch_up(now, io);");
}

void Component::write_catching_up(Source& out) {
  out.doc("Takes the steps of the timers from before `now`.");
  out.begin({"catch_up", stepping("").parameters});
  out.add("self.tick(now.saturating_sub(1), io);");
  out.add("self.clock.advance(now);");
  out.end();
}

void Component::write_start(Source& out) {
  const codegen::Tidied nothing;
  Body constants(out, project_, *this, nothing);
  Texts fields{"clock: Clock::at(now)"};
  for (const prog::Statement& setting : codegen::first_values(types_.model(), component_))
    fields.push_back(fields_[setting.operands[0].index] + ": " +
                     constants.expressions().as(setting.operands[1], setting.operands[0].type).text);
  const Texts step = taking(component_.start, "", "part");
  const bool changes = !step.empty() && needs_[resolved(component_.start).index()].self == codegen::Access::Writes;
  const bool reads = !step.empty() && step[0].starts_with("part.");
  out.doc("Makes an instance, which takes its first step and may send.");
  out.mark({Element::Component, written_.where, component_.element});
  for (const sys::Part& part : project_.system.parts)
    if (part.component == component_.element) out.mark({Element::Part, part.where, component_.element});
  out.begin({"start", {"now: Time", "io: &mut impl Ports"}, "Self", "pub"});
  if (reads) out.line("let {}part = Self {{ {} }};", changes ? "mut " : "", joined(fields));
  for (const std::string& line : step) out.add(line);
  out.add(reads ? "part" : "Self { " + joined(fields) + " }");
  out.end();
}

void Component::write_receiving(Source& out, const Port& port) {
  const sys::Port& written = written_.ports[port.id];
  const Source::From from(out, written.where);
  std::map<sys::MessageId, ProcedureId> steps;
  for (const prog::Reaction& reaction : component_.reactions)
    if (reaction.port == port.id) steps[reaction.message] = reaction.step;
  out.doc(joined({fmt::format("Takes the step for a message at the port `{}`.", written.name), written.doc}, " "));
  out.mark({Element::Port, written.where, component_.element});
  out.begin(stepping(port.function, {"message: " + port.type}));
  catch_up(out);
  std::vector<sys::MessageId> heeded = port.messages;
  std::erase_if(heeded, [&](sys::MessageId message) { return !resolved(steps.at(message)); });
  if (port.is_enum)
    port.for_each(out, "message", heeded, [&](sys::MessageId message, const std::string& fields) {
      out.add(taking(steps.at(message), fields).at(0));
    });
  else
    write_inside(out, steps.at(port.messages[0]), "message");
  out.end();
}

void Component::write_timing(Source& out) {
  out.doc("Takes every step that is due by `now`. A timer's counts as taken at its own time, so periods do not drift.");
  out.begin(stepping("tick"));
  out.add("while self.timeout(now, io) {}");
  out.add("self.clock.advance(now);");
  out.end();

  std::vector<Arm> arms;
  for (const prog::TimerId id : component_.timers.ids())
    if (Texts step = taking(component_.timers[id].expiry); !step.empty())
      arms.push_back({timers_[id.index()], std::move(step)});
  out.doc("Takes the step of the first timer that is due by `now`, and says whether there was one.");
  out.begin(stepping("timeout", {}, "bool"));
  if (arms.empty()) {
    out.add("self.clock.expire(now).is_some()");
  } else {
    out.add("let Some(timer) = self.clock.expire(now) else { return false };");
    if (arms.size() > 1)
      write_match(out, "timer", std::move(arms), false);
    else
      write_if(out, {"timer == " + arms[0].pattern}, [&] { out.add(arms[0].statements[0]); });
    out.add("true");
  }
  out.end();

  out.doc("The timer that fires next. Any step may change that.");
  out.begin({"next_due", {"&self"}, "Option<Due>", "pub"});
  out.add("self.clock.first()");
  out.end();
}

void Component::write_deadline(Source& out, sys::PortId id, const std::string& name) {
  const sys::Port& port = written_.ports[id];
  const Source::From from(out, port.where);
  const prog::TimerId timer = codegen::stale_timer_of(component_, port);
  out.doc(
      fmt::format("For a stack that watches deadlines itself: the port `{}` is stale now. This does nothing if that "
                  "silence is known already, as `tick` knows it after {}.",
                  port.name, format_duration(port.stale_after.value_or(0))));
  out.begin(stepping(name));
  catch_up(out);
  out.open("if self.clock.is_running({})", timers_[timer.index()]);
  out.line("self.clock.stop({});", timers_[timer.index()]);
  for (const std::string& line : taking(component_.timers[timer].expiry)) out.add(line);
  out.close();
  out.end();
}

void Component::write_attempt(Source& out, const prog::Transition& transition) {
  const Source::From from(out, transition.where);
  out.doc(
      fmt::format("Takes `{}` if it is enabled, and says whether it was. It never fires by itself.", transition.name));
  out.begin(stepping(name_of(transition.attempt), {}, "bool"));
  catch_up(out);
  write_inside(out, transition.attempt);
  out.end();
}

void Component::write_outer(Source& out, ProcedureId id) {
  const codegen::Tidied& code = procedures_.code_of(id);
  const prog::Procedure& function = code.procedure;
  const Source::From from(out, function.where);
  const Texts own = Body(out, project_, *this, code, {"now", "result"}).parameters();
  const std::string call = call_of("self", id, names_of(own), "io");
  const bool gives = function.result != sys::types::nothing;
  const bool settles = function.has_effects && component_.settle;
  Signature head = stepping(outer_.at(id), own, types_.name_of(function.result));
  if (!function.has_effects) {
    head.parameters[0] = "&self";
    head.parameters[1].clear();
  }
  out.doc(
      joined({"`" + function.name + (function.has_effects ? "`, as a step of its own." : "`, which changes nothing."),
              doc_of(id)},
             " "));
  out.begin(std::move(head));
  if (function.has_effects) catch_up(out);
  out.line("{}{}{}", gives && settles ? "let result = " : "", call, gives && !settles ? "" : ";");
  if (settles) out.line("{};", call_of("self", component_.settle, {}, "io"));
  if (gives && settles) out.add("result");
  out.end();
}

} // namespace archec::embassy
