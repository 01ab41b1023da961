#include "requirement.hpp"

#include "bounds.hpp"
#include "system/logic.hpp"

#include <utility>

namespace archec::verify::conflicts {
namespace {

using enum Subject::Kind;

/// The outermost state or region around `state` of whose children only one is active. What lies beside it is free.
sys::StateId outermost_choice(const sys::Machine& machine, sys::StateId state) {
  sys::StateId outermost = sys::Machine::root;
  for (; state != sys::Machine::root; state = machine.states[state].parent)
    if (machine.states[state].kind == sys::State::Kind::State) outermost = machine.states[state].parent;
  return outermost;
}

void add_subjects(const Board& board, const sys::Observable& what, const SourceIds& focus, Requirement& reader) {
  std::set<Subject>& to = reader.subjects;
  if (what.variable) to.insert({Variable, what.part.index(), what.variable.index()});
  if (what.state)
    to.insert(
        {State, what.part.index(), outermost_choice(board.system.component_of(what.part).machine, what.state).index()});
  if (!what.message) return;
  for (const SourceId id : board.sources.read_by(what, focus)) {
    const Source& source = board.sources[id];
    reader.sources.insert(id);
    to.insert(source.is_input ? Subject{Input, source.part.index(), source.part ? 0 : id} : Subject{Send, id});
    if (!source.is_input && what.field) to.insert({Field, what.message.index(), what.field.index()});
  }
}

std::map<Subject, Requirements> by_choice(const Requirements& requirements) {
  std::map<Subject, Requirements> readers;
  for (const Requirement* requirement : requirements)
    for (const Subject& subject : requirement->subjects)
      if (!subject.is_input()) readers[subject].push_back(requirement);
  return readers;
}

} // namespace

void Requirement::add(const sys::Property& property, Board& board) {
  board.admit(property);
  properties.push_back(&property);
  std::ranges::copy(durations_in(property), std::back_inserter(durations));
  const Focus focus = board.sources.focus_of(property);
  const auto read = [&](const auto& piece, const SourceIds& in_focus) {
    for_each_observable(
        piece, [&](sys::ObservableId id) { add_subjects(board, board.system.observables[id], in_focus, *this); });
  };
  if (property.trigger) read(*property.trigger, focus.of_trigger);
  for (const sys::Expr& capture : property.captures) read(capture, focus.of_trigger);
  read(property.claim, focus.of_claim);
}

std::vector<Requirements> groups_in(const Requirements& requirements) {
  std::map<Subject, Requirements> readers = by_choice(requirements);
  std::set<const Requirement*> placed;
  std::vector<Requirements> groups;
  for (const Requirement* first : requirements) {
    if (!placed.insert(first).second) continue;
    Requirements& group = groups.emplace_back(1, first);
    for (std::size_t i = 0; i < group.size(); ++i)
      for (const Subject& subject : group[i]->subjects)
        for (const Requirement* other : std::exchange(readers[subject], {}))
          if (placed.insert(other).second) group.push_back(other);
    std::ranges::sort(group);
  }
  return groups;
}

Requirements in_close_order(Requirements requirements) {
  std::map<Subject, std::size_t> met; // When each was first met.
  // Fewest new subjects first; then whatever finishes with the oldest subject.
  const auto distance = [&](const Requirement* requirement) {
    std::size_t unmet = 0;
    std::size_t oldest = met.size();
    for (const Subject& subject : requirement->subjects) {
      const auto found = met.find(subject);
      if (found == met.end())
        unmet += subject.is_input() ? 1 : 2;
      else
        oldest = std::min(oldest, found->second);
    }
    return std::tuple(oldest == met.size(), unmet, oldest);
  };
  for (auto next = requirements.begin(); next != requirements.end(); ++next) {
    const auto nearest = std::ranges::min_element(next, requirements.end(), {}, distance);
    std::rotate(next, nearest, nearest + 1);
    for (const Subject& subject : (*next)->subjects) met.try_emplace(subject, met.size());
  }
  return requirements;
}

std::set<Requirements> neighbourhoods_in(const Requirements& requirements) {
  std::set<Requirements> neighbourhoods;
  for (const auto& [subject, readers] : by_choice(requirements)) neighbourhoods.insert(readers);
  return neighbourhoods;
}

} // namespace archec::verify::conflicts
