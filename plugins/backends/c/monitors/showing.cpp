// From a message or a part to what formulas read of it.
#include "monitors/seen.hpp"

#include "firmware/signals.hpp"

namespace archec::c {
namespace {

using Kind = sys::Observable::Kind;

const Code on_bus{"how == ARCHE_ON_BUS", Scalar::Bool, Code::Form::Composite};

} // namespace

Code Seen::passes(sys::ObservableId id) const {
  constexpr std::array ways{"true", "arche_is_published(how)", "arche_is_sent(how)", "arche_is_received(how)",
                            "!arche_is_published(how)"};
  const codegen::Passage passage = sightings_.passage_of(id);
  Code way{ways.at(static_cast<std::size_t>(passage.way))};
  if (!passage.is_at_ports()) return way;
  std::vector<Code> places;
  places.reserve(passage.ports.size());
  for (const sys::PortId port : passage.ports)
    places.push_back(binary({"place"}, "==", {name_of(system_.observables[id].part, port)}, Scalar::Bool));
  return any_of({all_of({way, any_of(places)}), passage.counts_bus ? on_bus : Code{"false"}});
}

void Seen::show_timing(Source& out, sys::ObservableId id) const {
  const sys::Observable& what = system_.observables[id];
  const std::string own = place_of("monitors->seen", id);
  if (what.kind == Kind::SentCount) return out.line("{}.value++;", own);
  if (what.kind == Kind::ReceivedCount)
    return out.line("{}.value += (how == ARCHE_RECEIVES) ? 1u : ({} ? {}u : 0u);", own, on_bus.operand(),
                    sightings_.receivers_of(what.message));
  const bool is_interval = what.kind == Kind::Interval;
  out.line("{}.value = monitors->watch.now{};", own,
           is_interval ? " - " + own + ".latest" : (what.kind == Kind::LogTime ? " + monitors->watch.start" : ""));
  out.line("arche_learn(&{}.known, {});", own, is_interval ? own + ".has_latest" : "true");
  if (!is_interval) return;
  out.line("{}.latest = monitors->watch.now;", own);
  out.line("{}.has_latest = true;", own);
}

void Seen::show_field(Source& out, sys::ObservableId id) const {
  const sys::Observable& what = system_.observables[id];
  const sys::Field& field = system_.messages[what.message].fields[what.field];
  const Signals signals(out, project_, what.message, "*msg");
  const std::string own = place_of("monitors->seen", id);
  const auto raw = [&] { return signals.raw_of(signals.piece_of(what.field)); };
  const std::string is_valid = field.invalid.empty() ? "true" : "!" + is_among(raw(), field.invalid).operand();
  const auto set = [&](const char* member, const std::string& value) {
    if (!project_.types.is_empty(readers_.type_of(id))) out.line("{}.{} = {};", own, member, value);
  };
  if (what.kind == Kind::Valid) return set("value", is_valid);
  if (what.kind == Kind::Previous) {
    set("value", own + ".latest");
    out.line("arche_learn(&{0}.known, {0}.has_latest);", own);
    set("latest", signals.place_of(what.field));
    return out.line("{}.has_latest = {};", own, is_valid);
  }
  set("value", what.kind == Kind::Raw ? cast(out, raw(), value("", id).type).text : signals.place_of(what.field));
  out.line("arche_learn(&{}.known, {});", own, what.kind == Kind::Raw ? "true" : is_valid);
}

void Seen::write_show(Source& out, sys::MessageId message) const {
  std::map<std::string, std::vector<sys::ObservableId>> by_condition;
  const Signals signals(out, project_, message, "*msg");
  for (const sys::ObservableId id : sightings_.messages().at(message)) {
    const sys::Observable& what = system_.observables[id];
    by_condition[all_of({passes(id), what.field ? signals.is_on_page(what.field) : Code{"true"}}).text].push_back(id);
  }
  by_condition.erase("false");
  Signature head = signature_of(message);
  if (!sightings_.keeps_fields(message)) head.parameters.pop_back();
  out.begin({.name = messages_.at(message).show, .parameters = head.parameters, .is_static = true});
  for (const auto& [condition, ids] : by_condition)
    write_if(out, {condition}, [&] {
      for (const sys::ObservableId id : ids) {
        if (system_.observables[id].is_event())
          out.line("arche_raise(&{});", place_of("monitors->seen", id));
        else
          system_.observables[id].field ? show_field(out, id) : show_timing(out, id);
      }
    });
  out.end();
}

void Seen::write_see(Source& out, sys::MessageId message) const {
  out.begin(signature_of(message));
  out.open("if (arche_passes_first(&monitors->watch, &{}.passings, how, (uint32_t)place))", waiting(message));
  out.line("{}(monitors, how, place{});", messages_.at(message).show, sightings_.keeps_fields(message) ? ", msg" : "");
  if (sightings_.keeps_fields(message)) {
    out.reopen("else");
    out.line("{0}.fields[{0}.passings.count - 1u] = *msg;", waiting(message));
  }
  out.close();
  out.end();
}

void Seen::write_see(Source& out, sys::PartId part) const {
  const Source::From from(out, system_.parts[part].where);
  const Module& module = modules_.of(part);
  out.begin(signature_of(part));
  for (const sys::ObservableId id : sightings_.parts().at(part)) {
    const sys::Observable& what = system_.observables[id];
    const std::string own = place_of("monitors->seen", id);
    if (!project_.types.is_empty(readers_.type_of(id)))
      out.line("{}.value = {};", own,
               (what.state ? module.is_in("*part", what.state) : module.variable("*part", what.variable.index())).text);
    out.line("arche_learn(&{}.known, true);", own);
  }
  out.end();
}

void Seen::write_forgetting(Source& out) const {
  for (const auto& [message, subject] : messages_) out.line("arche_forget_passings(&{}.passings);", waiting(message));
}

void Seen::write_step(Source& out) const {
  if (messages_.empty()) return out.line("arche_watch_step(&monitors->watch, false, false);");
  out.line("uint32_t last = 0u;");
  for (const auto& [message, subject] : messages_)
    out.line("last = arche_last_turn(&{}.passings, last);", waiting(message));
  out.open("for (uint32_t turn = 0u; turn <= last; turn++)");
  for (const auto& [message, subject] : messages_) {
    out.open("for (uint32_t i = 0u; i < {}.passings.count; i++)", waiting(message));
    out.line("const arche_waiting_t *next = &{}.passings.waiting[i];", waiting(message));
    out.open("if (next->turn == turn)");
    out.line("monitors->seen.{} = true;", subject.again);
    out.line("{}(monitors, next->how, (arche_place_t)next->place{});", subject.show,
             sightings_.keeps_fields(message) ? ", &" + waiting(message) + ".fields[i]" : "");
    out.close();
    out.close();
  }
  out.line("arche_watch_step(&monitors->watch, turn > 0u, turn < last);");
  for (const auto& [id, member] : members_)
    if (const sys::Observable& what = system_.observables[id]; what.is_event())
      out.line("arche_age(&monitors->seen.{}, {});", member,
               codegen::lasts_through_step(what) ? "turn < last" : "false");
  for (const auto& [message, subject] : messages_) out.line("monitors->seen.{} = false;", subject.again);
  out.close();
  write_forgetting(out);
}

} // namespace archec::c
