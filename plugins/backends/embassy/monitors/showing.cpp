// From a message or a part to what formulas read of it.
#include "monitors/seen.hpp"

namespace archec::embassy {

using Kind = sys::Observable::Kind;
using Way = codegen::Passage::Way;

Code Seen::passes(sys::ObservableId id) const {
  const codegen::Passage passage = sightings_.passage_of(id);
  if (!passage.is_at_ports()) return {passage.way == Way::Any ? "true" : "how.is_published()"};
  Texts places;
  for (const sys::PortId port : passage.ports) places.push_back(name_of(system_.observables[id].part, port));
  const char* test =
      passage.way == Way::Either ? "is_at" : (passage.way == Way::Sent ? "is_sent_at" : "is_received_at");
  return any_of(
      {places.empty() ? Code{"false"} : method({"how"}, test, {"&[" + joined(places) + "]"}, Scalar::Bool),
       passage.counts_bus ? binary({"how"}, "==", {"monitor::Passing::OnBus"}, Scalar::Bool) : Code{"false"}});
}

std::string Seen::showing_of(sys::ObservableId id, const Signals& signals) const {
  const sys::Observable& what = system_.observables[id];
  if (what.is_event()) return "raise()";
  switch (what.kind) {
  case Kind::SentCount: return "count(1)";
  case Kind::ReceivedCount: return fmt::format("count(how.receipts({}))", sightings_.receivers_of(what.message));
  case Kind::SentAt: return "set(watch.now())";
  case Kind::LogTime: return "set(watch.log_time())";
  case Kind::Interval: return "lap(watch.now())";
  default: return showing_of_field(id, signals);
  }
}

std::string Seen::showing_of_field(sys::ObservableId id, const Signals& signals) const {
  const sys::Observable& what = system_.observables[id];
  const sys::Field& field = system_.messages[what.message].fields[what.field];
  const auto raw = [&] { return signals.raw_of(signals.piece_of(what.field)); };
  const std::string is_valid = field.invalid.empty() ? "true" : negated(is_among(raw(), field.invalid)).text;
  const std::string place = signals.place_of(what.field).text;
  if (what.kind == Kind::Valid) return fmt::format("set({})", is_valid);
  if (what.kind == Kind::Previous) return fmt::format("shift({}, {})", place, is_valid);
  if (what.kind == Kind::Raw) return fmt::format("set({})", types_.as(raw(), readers_.type_of(id)).text);
  return is_valid == "true" ? fmt::format("set({})", place) : fmt::format("learn({}, {})", place, is_valid);
}

/// For each condition, what is then shown.
std::map<std::string, Texts> Seen::showings_of(sys::MessageId message) const {
  const Signals signals(project_, message, "message");
  std::map<std::string, Texts> by_condition;
  for (const sys::ObservableId id : sightings_.messages().at(message)) {
    const sys::FieldId field = system_.observables[id].field;
    const Code condition = all_of({passes(id), field ? signals.is_on_page(field) : Code{"true"}});
    if (condition.text != "false")
      by_condition[condition.text].push_back(fmt::format("{}.{};", place_of("self", id), showing_of(id, signals)));
  }
  return by_condition;
}

bool Seen::is_timed(sys::MessageId message) const {
  return std::ranges::any_of(sightings_.messages().at(message), [&](sys::ObservableId id) {
    const Kind kind = system_.observables[id].kind;
    return kind == Kind::Interval || kind == Kind::SentAt || kind == Kind::LogTime;
  });
}

void Seen::write_show(Source& out, sys::MessageId message) const {
  const Source::From from(out, system_.messages[message].where);
  out.begin({messages_.at(message).show,
             {"&mut self", "how: monitor::Passing",
              sightings_.keeps_fields(message) ? "message: " + types_.name_of(message) : "",
              is_timed(message) ? "watch: &monitor::Watch" : ""}});
  for (const auto& [condition, statements] : showings_of(message))
    write_if(out, {condition}, [&] {
      for (const std::string& statement : statements) out.add(statement);
    });
  out.end();
}

std::string Seen::call_of_show(sys::MessageId message) const {
  return fmt::format(
      "self.seen.{}({});", messages_.at(message).show,
      joined({"how", sightings_.keeps_fields(message) ? "message" : "", is_timed(message) ? "&self.watch" : ""}));
}

void Seen::write_see(Source& out, sys::MessageId message) const {
  const Source::From from(out, system_.messages[message].where);
  out.doc(fmt::format("Each time that `{}` passes.", system_.messages[message].name));
  out.begin({messages_.at(message).see,
             {"&mut self", "how: monitor::Passing", "message: " + types_.name_of(message), "log: &dyn Log"},
             "",
             "pub"});
  out.open("if self.{}.is_first(how, {}, &mut self.watch, log)", messages_.at(message).waiting,
           sightings_.keeps_fields(message) ? "message" : "()");
  out.add(call_of_show(message));
  out.close();
  out.end();
}

void Seen::write_see(Source& out, sys::PartId part) const {
  const Source::From from(out, system_.parts[part].where);
  const Component& component = components_.of(part);
  out.doc(fmt::format("Once `{}` has taken a step.", system_.parts[part].name));
  out.begin({parts_.at(part), {"&mut self", "part: &" + component.type()}, "", "pub"});
  for (const sys::ObservableId id : sightings_.parts().at(part)) {
    const sys::Observable& what = system_.observables[id];
    const Code value =
        what.state ? component.is_in("part", what.state) : component.variable("part", what.variable.index());
    out.line("{}.set({});", place_of("self.seen", id), value.text);
  }
  out.end();
}

void Seen::write_seeing(Source& out) const {
  for (const auto& [message, names] : messages_) write_see(out, message);
  for (const auto& [part, name] : parts_) write_see(out, part);
}

void Seen::write_turns(Source& out) const {
  if (messages_.empty()) return;
  Texts turns;
  for (const auto& [message, names] : messages_) turns.push_back(fmt::format("self.{}.last_turn()", names.waiting));
  out.begin({"last_turn", {"&self"}, "u32"});
  out.add(turns.size() == 1 ? turns[0] : "monitor::Turn::latest(&[" + joined(turns) + "])");
  out.end();
  out.begin({"show_waiting", {"&mut self", "turn: monitor::Turn"}});
  for (const auto& [message, names] : messages_) {
    out.open("for (how, {}) in self.{}.waiting_for(turn)", sightings_.keeps_fields(message) ? "message" : "()",
             names.waiting);
    if (!names.again.empty()) out.line("self.seen.{}.raise();", names.again);
    out.add(call_of_show(message));
    out.close();
  }
  out.end();
  write_pass(out);
}

void Seen::write_pass(Source& out) const {
  out.begin({"pass", {"&mut self", "turn: monitor::Turn"}});
  for (const auto& [message, names] : messages_) {
    for (const sys::ObservableId id : sightings_.messages().at(message))
      if (const sys::Observable& what = system_.observables[id]; what.is_event())
        out.line("{}.age({});", place_of("self.seen", id),
                 codegen::lasts_through_step(what) ? "turn.goes_on" : "false");
    if (!names.again.empty()) out.line("self.seen.{}.age(false);", names.again);
    out.line("self.{}.pass(turn);", names.waiting);
  }
  out.end();
}

} // namespace archec::embassy
