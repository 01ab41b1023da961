#include "requirement.hpp"

#include "bounds.hpp"

#include <utility>

namespace archec::verify::conflicts {
namespace {

void add_subjects(const Board& board, const sys::Observable& what, const SourceIds& read, Requirement& reader) {
  if (what.variable) reader.subjects.insert(Subject::of(what.part, what.variable));
  if (what.state) reader.subjects.insert(Subject::of(board.system, what.part, what.state));
  // How such a variable starts is a choice too, and the start is not played against rivals.
  if (what.variable && board.is_set_at_start({.part = what.part, .variable = what.variable}))
    reader.claimed.insert(Subject::of(what.part, what.variable));
  for (const SourceId id : read) {
    reader.sources.insert(id);
    reader.subjects.insert(Subject::of(board.sources, id));
    if (!board.sources[id].is_input && what.field) reader.subjects.insert(Subject::of(board.sources, id, what.field));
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
  const auto add = [&](const sys::Observable& what, const SourceIds& read) { add_subjects(board, what, read, *this); };
  const auto claim_all_so_far = [&] {
    std::ranges::remove_copy_if(subjects, std::inserter(claimed, claimed.end()), &Subject::is_input);
  };
  board.sources.for_each_in_claim(property, add);
  claim_all_so_far();
  board.sources.for_each_in_trigger(property, add);
  if (claimed.empty()) claim_all_so_far();
}

std::vector<Requirements> groups_in(const Requirements& requirements, const std::set<Subject>& settled) {
  std::map<Subject, Requirements> readers = by_choice(requirements);
  for (const Subject& subject : settled) readers.erase(subject);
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
