#include "proof/premises.hpp"

#include "proof/wording.hpp"
#include "slice/scalars.hpp"

#include <fmt/core.h>

namespace archec::verify {
namespace {

std::string text_of(const sys::System& system, const sys::Bound& bound) {
  std::string values;
  for (const Range& range : bound.values)
    values +=
        (values.empty() ? "" : ", ") + to_text(range.low) + (range.low == range.high ? "" : ".." + to_text(range.high));
  const sys::Message& message = system.messages[bound.message];
  return fmt::format("{}.{} in {{{}}}", message.name, message.fields[bound.field].name, values);
}

bool assumes_of(const sys::Component& component, sys::PortId port) {
  return std::ranges::any_of(component.contract, [&](const sys::Clause& clause) {
    return clause.assumes && std::ranges::any_of(clause.terms, [&](const sys::Term& term) {
             return std::ranges::count(term.fields, port, &sys::PortField::port) > 0;
           });
  });
}

/// Calls `visit` with each message at an open port that the environment cannot give.
template <class Visit>
void for_each_untried(const Stage& stage, const Visit& visit) {
  for (const prog::Gate& at : stage.environment.open_ports)
    for (const sys::MessageId message : stage.system.port_at({at.part, at.port}).receives)
      if (std::ranges::none_of(stage.environment.inputs,
                               [&](const auto& input) { return input.at == at && input.message == message; }))
        visit(at, message);
}

/// Calls `visit` with the name of each field of an input that matters, and the field.
template <class Visit>
void for_each_input_field(const Slice& slice, const Visit& visit) {
  const prog::Types& types = slice.stage().program.types;
  for (const engine::Crossing& crossing : slice.stage().image.crossings) {
    const sys::Message& message = slice.stage().system.messages[crossing.message];
    for (const sys::FieldId id : message.fields.ids()) {
      const std::size_t first =
          slice.flows().before_faults(crossing).fields + offset_of(types, types.of(crossing.message), id.index());
      bool matters = false;
      for (std::size_t i = 0; i < types.scalars_in(message.fields[id].type); ++i)
        matters = matters || slice.keeps(static_cast<Node>(first + i));
      if (crossing.inlet != none && matters) visit(message.name + "." + message.fields[id].name, message.fields[id]);
    }
  }
}

bool has_invalid_outside_range(const sys::System& system, const sys::Field& field) {
  const sys::Type& type = system.types[field.type];
  return std::ranges::any_of(field.invalid, [&](const Range& raw) {
    const auto is_tried = [&](const Value& end) {
      return !type.range || type.range->contains(to_value(field.signals[0], end));
    };
    return !is_tried(raw.low) || !is_tried(raw.high);
  });
}

} // namespace

bool has_untried_input(const Stage& stage) {
  bool found = false;
  for_each_untried(stage, [&](const prog::Gate& /*at*/, sys::MessageId /*message*/) { found = true; });
  return found;
}

std::string untried_input(const Slice& slice) {
  const Stage& stage = slice.stage();
  std::string why;
  for_each_input_field(slice, [&](const std::string& name, const sys::Field& field) {
    if (field.checksum)
      why = fmt::format("no run breaks it, but it turns on the checksum `{}`, which is 0 in every input", name);
  });
  for_each_untried(stage, [&](const prog::Gate& at, sys::MessageId id) {
    // One that holds a string or a sequence has no flows to tell by.
    const auto crossing = std::ranges::find_if(stage.image.crossings,
                                               [&](const auto& each) { return each.at == at && each.message == id; });
    if (crossing != stage.image.crossings.end() && !slice.keeps(slice.flows().before_faults(*crossing).happens)) return;
    const sys::Message& message = stage.system.messages[id];
    why = fmt::format("no run breaks it, but none has a `{}` at {}, since {}", message.name,
                      prog::port_name(stage.system, at.part, at.port),
                      message.log_only ? "a string or a sequence cannot be tried"
                                       : "its ranges, bounds and assumptions leave a field no value");
  });
  return why;
}

std::set<std::string> premises_about_fields(const Slice& slice) {
  std::set<std::string> premises;
  for_each_input_field(slice, [&](const std::string& name, const sys::Field& field) {
    const sys::Type& type = slice.stage().system.types[field.type];
    const bool is_float = std::ranges::any_of(
        field.signals, [](const auto& signal) { return signal.encoding == wire::Signal::Encoding::Float; });
    if (is_float && !type.range) premises.insert(name + " a finite number");
    if (type.kind == sys::Type::Kind::Enum && type.labels.size() < std::size_t{1} << std::min<unsigned>(type.bits, 32))
      premises.insert(name + " one of its labels");
    if (field.counter) premises.insert(name + " counting in order");
    if (has_invalid_outside_range(slice.stage().system, field))
      premises.insert(name + " inside its range, and so not at its `invalid` value");
  });
  return premises;
}

std::string premises_of(const Stage& stage, const std::set<Nanoseconds>& ticks, const std::set<MoveId>& inputs,
                        const std::set<std::string>& others) {
  const sys::System& system = stage.system;
  std::vector<std::string> premises{"a tick of " + format_duration(*ticks.rbegin())};
  std::set<std::string> periodic;
  std::set<std::string> ports;
  std::set<std::string> assuming;
  std::set<std::string> bounds;
  for (const MoveId id : inputs) {
    const lower::Environment::Input& input = stage.environment.inputs[stage.moves[id].index];
    const sys::Message& message = system.messages[input.message];
    if (message.period)
      periodic.insert(fmt::format("{} every {}{}", message.name, format_duration(*message.period),
                                  message.tolerance ? " with no use of its tolerance" : ""));
    else
      ports.insert(prog::port_name(system, input.at.part, input.at.port));
    if (assumes_of(system.component_of(input.at.part), input.at.port))
      assuming.insert(system.parts[input.at.part].name);
    for (const sys::Bound& bound : system.bounds)
      if (bound.message == input.message) bounds.insert("the bound " + text_of(system, bound));
  }
  if (!periodic.empty()) premises.push_back(some_of({periodic.begin(), periodic.end()}));
  if (!ports.empty()) premises.push_back("at most one input a tick at " + some_of({ports.begin(), ports.end()}));
  if (!assuming.empty())
    premises.push_back("inputs within the contract of " + some_of({assuming.begin(), assuming.end()}));
  premises.insert(premises.end(), bounds.begin(), bounds.end());
  premises.insert(premises.end(), others.begin(), others.end());
  std::string text;
  for (const std::string& premise : premises) text += (text.empty() ? "" : "; ") + premise;
  return text;
}

} // namespace archec::verify
