// Messages and values, as the harness handles them without knowing their types.
#include "testing/bench.hpp"

#include "library/signals.hpp"
#include "testing/values.hpp"

#include "system/naming.hpp"

namespace archec::embassy {
namespace {

constexpr const char* json = "json: &mut arche_testing::Json";

void write_member(Source& out, const std::string& name, const Code& place) {
  out.line("json.member({}, &{});", string_literal(name), place.text);
}

/// A method that gives one of these by the number of a value. With none, the trait's own will do.
void write_by_value(Source& out, Signature head, const std::map<std::size_t, std::string>& results,
                    const std::string& otherwise) {
  if (results.empty()) return;
  out.begin(std::move(head));
  out.open("match value");
  for (const auto& [number, result] : results) out.line("{} => {},", number, result);
  out.line("_ => {},", otherwise);
  out.close();
  out.end();
}

} // namespace

void Bench::write_message(Source& out, sys::MessageId id) {
  const sys::Message& message = system.messages[id];
  const Source::From from(out, message.where);
  const auto write = [&](Signature head, const std::string& line) {
    out.begin(std::move(head));
    out.add(line);
    out.end();
  };
  out.open("impl arche_testing::Message for {}", project.types.name_of(id));
  write({"copy", {"&self"}, "Box<dyn arche_testing::Message>"}, "Box::new(*self)");
  write({"id", {"&self"}, "usize"}, std::to_string(id.index()));
  write({"name", {"&self"}, "&'static str"}, string_literal(message.name));
  if (!message.fields.empty()) {
    const Signals signals(project, id, "self");
    out.begin({"write_fields", {"&self", json}});
    for (const sys::FieldId field : message.fields.ids()) {
      if (!message.fields[field].unusable.empty()) continue;
      need_json(project.program.types.piece_of(project.program.types.of(id), field.index()));
      write_if(out, signals.is_on_page(field),
               [&] { write_member(out, message.fields[field].name, signals.place_of(field)); });
    }
    out.end();
  }
  out.close_item();
}

void Bench::need_json(prog::TypeId id) {
  const sys::Type& type = project.program.types[id];
  if (type.is_list()) return need_json(type.element);
  if (type.kind != sys::Type::Kind::Enum && type.kind != sys::Type::Kind::Struct) return;
  in_json_.emplace(project.types.name_of(id), id);
  for (const sys::Member& member : type.members) need_json(member.type);
}

void Bench::write_json(Source& out, prog::TypeId id) {
  Types& types = project.types;
  const sys::Type& type = types.model()[id];
  out.open("impl arche_testing::ToJson for {}", types.name_of(id));
  out.begin({"write", {"&self", json}});
  if (type.kind == sys::Type::Kind::Enum) {
    out.add("self.raw().write(json);");
  } else {
    Texts members;
    for (std::size_t i = 0; i < type.members.size(); ++i)
      members.push_back(fmt::format("({}, &self.{})", string_literal(type.members[i].name), types.member_of(id, i)));
    out.line("json.members({});", slice_of(members));
  }
  out.end();
  out.close_item();
}

void Bench::write_onlooker(Source& out) {
  std::vector<Arm> messages;
  for (const auto& [id, read] : seen().sightings().messages())
    messages.push_back({std::to_string(id.index()),
                        {"self." + seen().function_for(id) + "(how, *arche_testing::cast(message), &());"}});
  std::vector<Arm> parts;
  for (const auto& [id, read] : seen().sightings().parts())
    parts.push_back({inside(number_of(id)), {"self." + seen().function_for(id) + "(arche_testing::cast(instance));"}});
  const auto write = [&](Signature head, const std::string& subject, const std::vector<Arm>& arms) {
    if (arms.empty()) return;
    out.begin(std::move(head));
    write_match(out, subject, arms, false);
    out.end();
  };
  out.open("impl arche_testing::Onlooker for Monitors");
  write({"see_message", {"&mut self", "how: monitor::Passing", "message: &dyn arche_testing::Message"}}, "message.id()",
        messages);
  write({"see_part", {"&mut self", "part: usize", "instance: &dyn arche_testing::Instance"}}, "part", parts);
  out.close_item();
}

std::string Bench::description_of(sys::ObservableId id) {
  const sys::Observable& what = system.observables[id];
  if (what.state) return fmt::format("arche_testing::Description::StateOf({})", inside(number_of(what.part)));
  return fmt::format("arche_testing::Description::Value({}, {}, {})", string_literal(sys::name_of(system, id)),
                     readers().may_be_unknown(id) ? seen().place_of("self", id) + ".is_known" : "true",
                     words_for(project, seen().value("self", id).text, readers().type_of(id)));
}

void Bench::write_snapshot(Source& out) {
  std::vector<Arm> takings;
  std::map<std::size_t, std::string> events;
  std::map<std::size_t, std::string> news;
  std::map<std::size_t, std::string> descriptions;
  for (std::size_t number = 0; const sys::ObservableId id : values_) {
    takings.push_back(
        {std::to_string(number), {seen().place_of("self", id) + " = " + seen().place_of("from", id) + ";"}});
    if (system.observables[id].is_event())
      events[number] = seen().value("self", id).text;
    else
      descriptions[number] = description_of(id);
    if (const std::string bringer = seen().bringer_of("self", id); !bringer.empty())
      news[number] = bringer + ".is_news";
    ++number;
  }
  out.open("impl arche_testing::Snapshot for Seen");
  out.begin({"copy", {"&self"}, "Box<dyn arche_testing::Snapshot>"});
  out.add("Box::new(self.clone())");
  out.end();
  if (!takings.empty()) {
    out.begin({"take", {"&mut self", "value: usize", "from: &dyn arche_testing::Snapshot"}});
    out.add("let from: &Self = arche_testing::cast(from);");
    write_match(out, "value", std::move(takings), false);
    out.end();
  }
  const Texts asking{"&self", "value: usize"};
  write_by_value(out, {"has_come", asking, "bool"}, events, "false");
  write_by_value(out, {"is_news", asking, "bool"}, news, "false");
  write_by_value(out, {"describe", asking, "arche_testing::Description"}, descriptions,
                 "arche_testing::Description::Event");
  out.close_item();
}

} // namespace archec::embassy
