#include "monitors/seen.hpp"

#include "program/expressions.hpp"
#include "system/naming.hpp"

namespace archec::embassy {
namespace {

/// A constant has none.
struct NoLeaves final : Leaves {
  Code leaf(const prog::Expr& /*expr*/) override { throw std::logic_error("a constant reads something"); }
  std::string host() const override { throw std::logic_error("a constant can fail"); }
};

/// Contracts read the same field at several ports.
std::string words_for(const sys::System& system, sys::ObservableId id) {
  const sys::Observable& what = system.observables[id];
  return joined({sys::name_of(system, id), what.kind == sys::Observable::Kind::Carried ? "carried" : "",
                 what.port ? "at " + prog::port_name(system, what.part, what.port) : ""},
                " ");
}

} // namespace

Seen::Seen(Project& project, const Components& components, const codegen::Readers& readers, Site site)
    : project_(project), components_(components), types_(project.types), system_(project.system), readers_(readers),
      site_(site), sightings_(system_, readers) {
  name_places();
  codegen::Identifiers members(is_keyword);
  codegen::Identifiers stems(is_keyword);
  for (const sys::ObservableId id : sightings_.all())
    members_[id] = members.add(codegen::snake_case(words_for(system_, id)));
  for (const auto& [message, read] : sightings_.messages()) {
    const std::string stem = stems.add("see_" + codegen::snake_case(system_.messages[message].name)).substr(4);
    const bool has_values = !std::ranges::all_of(read, [&](auto id) { return system_.observables[id].is_event(); });
    messages_[message] = {"see_" + stem, "show_" + stem, "waiting_" + stem,
                          has_values ? members.add(stem + "_again") : ""};
  }
  for (const auto& [part, read] : sightings_.parts())
    parts_[part] = stems.add("see_" + codegen::snake_case(system_.parts[part].name));
}

void Seen::name_places() {
  codegen::Identifiers constants(is_keyword);
  for (const sys::PartId part : system_.parts.ids())
    for (const sys::PortId port : system_.component_of(part).ports.ids())
      places_.insert(
          {{part, port}, {places_.size(), constants.add(constant_case(prog::port_name(system_, part, port)))}});
  if (site_ == Site::Firmware && !places_.empty() && !sightings_.messages().empty())
    places_module_ = project_.items.add_module("at", "model::monitors");
}

std::string Seen::name_of(sys::PartId part, sys::PortId port) const {
  const Place& place = places_.at({part, port});
  return places_module_.empty() ? fmt::format("monitor::Place({})", place.number) : places_module_ + "::" + place.name;
}

Code Seen::value(const std::string& seen, sys::ObservableId id) const {
  if (system_.observables[id].is_event()) return {place_of(seen, id) + ".holds"};
  return types_.code(place_of(seen, id) + ".value", readers_.type_of(id));
}

std::string Seen::bringer_of(const std::string& seen, sys::ObservableId id) const {
  const sys::Observable& what = system_.observables[id];
  if (what.is_event()) return place_of(seen, id);
  return what.message ? seen + "." + messages_.at(what.message).again : "";
}

void Seen::declare_places(Source& out) const {
  if (places_module_.empty()) return;
  out.doc("Where a message passes.");
  out.open("pub mod {}", places_module_);
  out.add("use arche::monitor::Place;");
  out.blank();
  for (const auto& [port, place] : places_) out.line("pub const {}: Place = Place({});", place.name, place.number);
  out.close_item();
}

std::vector<Seen::Member> Seen::all_members(Source& out) const {
  const auto event = [](const std::string& name) { return Member{name, "monitor::Event", "monitor::Event::ABSENT"}; };
  const auto value = [&](const std::string& name, sys::ObservableId id) {
    const prog::TypeId type = readers_.type_of(id);
    const std::string holder = codegen::lags(system_.observables[id]) ? "monitor::Lagging" : "monitor::Value";
    NoLeaves leaves;
    const Code filler = Expressions(out, types_, leaves).as(prog::zero(types_.model(), type), type);
    return Member{name, holder + "<" + types_.name_of(type) + ">", holder + "::unknown(" + filler.text + ")"};
  };
  std::vector<Member> all;
  all.reserve(members_.size() + messages_.size());
  for (const auto& [id, name] : members_)
    all.push_back(system_.observables[id].is_event() ? event(name) : value(name, id));
  for (const auto& [message, names] : messages_)
    if (!names.again.empty()) all.push_back(event(names.again));
  return all;
}

void Seen::declare(Source& out) const {
  Texts first_values;
  out.doc("All that the formulas read.");
  out.add("#[derive(Clone, Debug)]");
  out.open("pub struct Seen");
  for (const auto& [name, type, first] : all_members(out)) {
    out.line("{}{}: {},", site_ == Site::Desk ? "pub(crate) " : "", name, type);
    first_values.push_back(joined({name, first}, ": "));
  }
  out.close_item();
  out.open("impl Seen");
  out.line("const NOTHING: Self = Self {};", first_values.empty() ? "{}" : "{ " + joined(first_values) + " }");
  out.blank();
  for (const auto& [message, names] : messages_) write_show(out, message);
  out.close_item();
}

std::vector<Seen::Member> Seen::waiting() const {
  std::vector<Member> all;
  for (const auto& [message, names] : messages_) {
    const std::string type = fmt::format("monitor::Passings<{}, {{ LIMITS.passings }}>",
                                         sightings_.keeps_fields(message) ? types_.name_of(message) : "()");
    all.push_back(site_ == Site::Firmware ? Member{names.waiting, type, "monitor::Passings::default()"}
                                          : Member{names.waiting, "Box<" + type + ">", "Box::default()"});
  }
  return all;
}

} // namespace archec::embassy
