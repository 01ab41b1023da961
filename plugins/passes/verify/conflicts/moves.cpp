#include "moves.hpp"

#include "base/words.hpp"

#include <fmt/core.h>

namespace archec::verify::conflicts {
namespace {

/// Narrows `among` to the first option that it allows.
std::size_t settle(const Moves::Options& options, Bdd& among) {
  const auto first = std::ranges::find_if(options, [&](Bdd option) { return option.meets(among); });
  among &= *first;
  return static_cast<std::size_t>(first - options.begin());
}

std::size_t position_in(const auto& items, const auto& item) {
  return static_cast<std::size_t>(std::ranges::find(items, item) - items.begin());
}

/// "p in A or B", or where that is shorter, "p not in C".
std::string states_text(const sys::System& system, sys::PartId part, sys::StateId parent,
                        std::span<const std::size_t> chosen) {
  const sys::Machine& machine = system.component_of(part).machine;
  const std::vector<sys::StateId>& children = machine.states[parent].children;
  constexpr std::size_t most_named = 4;
  const bool names_others = chosen.size() > most_named && 2 * chosen.size() > children.size();
  std::vector<std::string> names;
  for (std::size_t i = 0; i < children.size(); ++i)
    if (std::ranges::binary_search(chosen, i) != names_others) names.push_back(machine.states[children[i]].path);
  return fmt::format("{} {} {}", system.parts[part].name, names_others ? "not in" : "in", listed(names, "or"));
}

} // namespace

Moves::Options Moves::new_options(Subject subject, std::size_t count) {
  const Owner usual = subject.is_input() ? Owner::Environment : Owner::Implementation;
  return Digit(diagrams_, rivals_.contains(subject) ? rivals_.at(subject) : usual, count).is;
}

void Moves::follow(Slots& slots, Memory& memory) {
  slots_ = &slots;
  clock_ = slots.new_clock(memory);
}

Bdd Moves::happens(SourceId id) {
  if (const auto found = happens_.find(id); found != happens_.end()) return found->second;
  const Bdd passes = board_.sources[id].is_input ? new_input(id) : new_send(id);
  start_ &= ~passes;
  return happens_[id] = passes;
}

Bdd Moves::new_input(SourceId id) {
  const sys::PartId part = board_.sources[id].part;
  if (!part) return new_options(Subject::of(board_.sources, id), 2)[1];
  const SourceIds inputs = board_.sources.inputs_of(part);
  Options& inbox = inboxes_[part];
  if (inbox.empty()) inbox = new_options(Subject::of(board_.sources, id), inputs.size() + 1);
  return inbox[position_in(inputs, id) + 1];
}

Bdd Moves::new_send(SourceId id) {
  choices_.push_back({new_options(Subject::of(board_.sources, id), 2),
                      [this, id](auto chosen) { return board_.sources.text(id, chosen[0] == 1); }});
  return choices_.back().options[1];
}

const Moves::Options& Moves::value(Subject subject, const Place& place) {
  Options& bands = values_[{subject, place}];
  if (!bands.empty()) return bands;
  const Quantity& quantity = board_.quantity(place);
  bands = new_options(subject, quantity.bands().size());
  choices_.push_back({bands, [&quantity](auto chosen) { return quantity.text(chosen); }});
  if (place.variable && !board_.is_set_at_start(place)) start_ &= bands.at(quantity.initial_band());
  return bands;
}

const Moves::Options& Moves::carried(SourceId id, const Place& field) {
  if (!board_.sources[id].is_input) return value(Subject::of(board_.sources, id, field.field), field);
  Options& bands = given_[id][field];
  if (bands.empty()) bands = new_options(Subject::of(board_.sources, id), board_.quantity(field).bands().size());
  return bands;
}

const Moves::Options& Moves::children_of(sys::PartId part, sys::StateId parent) {
  Options& children = children_[{part, parent}];
  if (!children.empty()) return children;
  const sys::State& state = board_.system.component_of(part).machine.states[parent];
  const Subject machine = Subject::of(board_.system, part, state.initial);
  if (slots_ != nullptr && slots_->machines().contains(machine))
    return children = slots_->children(part, parent, clock_);
  children = new_options(machine, state.children.size());
  start_ &= children.at(position_in(state.children, state.initial));
  choices_.push_back({children, [=, this](auto chosen) { return states_text(board_.system, part, parent, chosen); }});
  return children;
}

Bdd Moves::in_state(sys::PartId part, sys::StateId state) {
  if (state == sys::Machine::root) return Bdd(true);
  const sys::Table<sys::State>& states = board_.system.component_of(part).machine.states;
  const sys::StateId parent = states[state].parent;
  const Bdd in_parent = in_state(part, parent);
  if (states[state].kind == sys::State::Kind::Region) return in_parent;
  return in_parent & children_of(part, parent)[position_in(states[parent].children, state)];
}

SourceIds Moves::inputs() const {
  SourceIds ids;
  for (const auto& [id, passes] : happens_)
    if (board_.sources[id].is_input) ids.push_back(id);
  return ids;
}

std::string Moves::settle_fields(SourceId id, Bdd& among) const {
  std::vector<std::string> values;
  if (given_.contains(id))
    for (const auto& [field, bands] : given_.at(id))
      values.push_back(board_.quantity(field).sample_text(settle(bands, among)));
  return values.empty() ? "" : " with " + listed(values);
}

Moves::Input Moves::quietest(Bdd among) const {
  std::string text;
  for (const SourceId id : inputs()) {
    const bool comes = settle({~happens_.at(id), happens_.at(id)}, among) == 1;
    const std::string fields = settle_fields(id, among);
    if (comes) text += (text.empty() ? "" : "; ") + board_.sources.text(id) + fields;
  }
  return {among, text.empty() ? "no input" : text};
}

} // namespace archec::verify::conflicts
