#include "monitors/seen.hpp"

#include "system/naming.hpp"

namespace archec::c {

Seen::Seen(Project& project, const Modules& modules, const codegen::Readers& readers)
    : project_(project), system_(project.system), modules_(modules), readers_(readers), sightings_(system_, readers) {
  for (const sys::PartId part : system_.parts.ids())
    for (const sys::PortId port : system_.component_of(part).ports.ids())
      places_[{part, port}] = project.names.add(
          "ARCHE_AT_" + codegen::upper_case(codegen::snake_case(prog::port_name(system_, part, port))));
  codegen::Identifiers members(is_reserved_inside);
  for (const sys::ObservableId id : sightings_.all()) add(id, members);
}

void Seen::add(sys::ObservableId id, codegen::Identifiers& members) {
  const sys::Observable& what = system_.observables[id];
  members_[id] = members.add(stem_of(sys::name_of(system_, id)));
  Subject& subject = what.message ? messages_[what.message] : parts_[what.part];
  if (!subject.see.empty()) return;
  const std::string stem =
      what.message ? project_.types.stem_of(what.message) : codegen::snake_case(system_.parts[what.part].name);
  subject.see = project_.names.add("arche_see_" + stem);
  if (!what.message) return;
  subject.show = project_.names.add("arche_show_" + stem);
  subject.again = members.add(stem + "_is_again");
}

Code Seen::value(const std::string& seen, sys::ObservableId id) const {
  if (system_.observables[id].is_event()) return {place_of(seen, id) + ".holds"};
  return {place_of(seen, id) + ".value", project_.types.scalar_of(readers_.type_of(id))};
}

std::string Seen::is_news(const std::string& seen, sys::ObservableId id) const {
  const sys::Observable& what = system_.observables[id];
  if (what.is_event()) return place_of(seen, id) + ".is_news";
  return what.message ? member_text(seen, messages_.at(what.message).again) : "";
}

void Seen::declare_member(Source& out, sys::ObservableId id) const {
  const sys::Observable& what = system_.observables[id];
  if (what.is_event()) return out.line("arche_event_t {};", members_.at(id));
  const bool is_empty = project_.types.is_empty(readers_.type_of(id));
  const std::string type = project_.types.name_of(readers_.type_of(id));
  out.open("{}", project_.tagged("arche_seen_" + members_.at(id)));
  if (!is_empty) out.line("{};", declared(type, "value"));
  out.line("arche_known_t known;");
  if (codegen::lags(what)) {
    if (!is_empty) out.line("{};", declared(type, "latest"));
    out.line("bool has_latest;");
  }
  out.close(" " + members_.at(id) + ";");
}

void Seen::declare_types(Source& out) const {
  if (!messages_.empty()) {
    Texts places{"ARCHE_NOWHERE"};
    for (const auto& [port, name] : places_) places.push_back(name);
    out.comment("Where a message passes.");
    out.enumeration("arche_place_t", places);
  }
  for (const auto& [part, subject] : parts_) out.include(modules_.of(part).header());
  out.comment("All that the formulas read.");
  out.open("struct arche_seen");
  for (const auto& [id, member] : members_) declare_member(out, id);
  for (const auto& [message, subject] : messages_) out.line("bool {};", subject.again);
  if (members_.empty()) out.line("bool nothing;");
  out.close(";");
  out.blank();
}

void Seen::declare_waiting(Source& out) const {
  if (messages_.empty()) return;
  out.open("{}", project_.tagged("arche_waiting_messages"));
  for (const auto& [message, subject] : messages_) {
    out.open("{}", project_.tagged("arche_waiting_" + project_.types.stem_of(message)));
    out.line("arche_passings_t passings;");
    if (sightings_.keeps_fields(message))
      out.line("{} fields[ARCHE_MONITOR_PASSINGS];", project_.types.name_of(message));
    out.close(" " + project_.types.stem_of(message) + ";");
  }
  out.close(" waiting;");
}

Signature Seen::signature_of(sys::MessageId message) const {
  return {.name = messages_.at(message).see,
          .parameters = {"arche_monitors_t *monitors", "arche_passing_t how", "arche_place_t place",
                         project_.types.fields_parameter(message)}};
}

Signature Seen::signature_of(sys::PartId part) const {
  return {.name = parts_.at(part).see,
          .parameters = {"arche_monitors_t *monitors", "const " + modules_.of(part).type() + " *part"}};
}

void Seen::declare_functions(Source& out) const {
  if (!messages_.empty()) out.heading("Each time that one of these messages passes. arche_passings.h says how it may.");
  for (const auto& [message, subject] : messages_) out.declare(signature_of(message));
  if (!parts_.empty()) out.heading("Once one of these parts has taken a step.");
  for (const auto& [part, subject] : parts_) out.declare(signature_of(part));
}

void Seen::define_functions(Source& out) const {
  for (const auto& [message, subject] : messages_) {
    const Source::From from(out, system_.messages[message].where);
    write_show(out, message);
    write_see(out, message);
  }
  for (const auto& [part, subject] : parts_) write_see(out, part);
}

} // namespace archec::c
