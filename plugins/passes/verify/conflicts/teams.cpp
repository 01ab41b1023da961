#include "teams.hpp"

namespace archec::verify::conflicts {

Team Team::only(const Requirements& some) const {
  Team smaller{some};
  for (const Requirement* requirement : some)
    for (const Subject& subject : requirement->subjects)
      if (const auto rival = rivals.find(subject); rival != rivals.end()) smaller.rivals.insert(*rival);
  return smaller;
}

Teams::Teams(Requirements group) : group_(std::move(group)) {
  for (const Requirement* requirement : group_) join(requirement->claimed);
}

Subject Teams::leader_of(Subject subject) const {
  while (follows_.contains(subject)) subject = follows_.at(subject);
  return subject;
}

void Teams::join(const std::set<Subject>& subjects) {
  std::set<Subject> leaders;
  for (const Subject& subject : subjects)
    if (!subject.is_input()) leaders.insert(leader_of(subject));
  for (const Subject& leader : leaders)
    if (leader != *leaders.begin()) follows_[leader] = *leaders.begin();
}

void Teams::join(const Requirements& requirements) {
  for (const Requirement* requirement : requirements) join(requirement->subjects);
}

void Teams::give_turn(Subject leader, const std::map<Subject, Requirements>& teams, std::map<Subject, int>& turns,
                      int& next) const {
  if (!turns.try_emplace(leader).second) return;
  if (teams.contains(leader))
    for (const Requirement* requirement : teams.at(leader))
      for (const Subject& subject : requirement->subjects) give_turn(leader_of(subject), teams, turns, next);
  turns[leader] = next++;
}

std::vector<Team> Teams::all() const {
  std::map<Subject, Requirements> by_leader;
  // One that claims nothing of the implementation may stand with any.
  for (const Requirement* requirement : group_)
    by_leader[requirement->claimed.empty() ? Subject() : leader_of(*requirement->claimed.begin())].push_back(
        requirement);
  std::map<Subject, int> turns;
  int next = 0;
  for (const auto& [leader, requirements] : by_leader) give_turn(leader, by_leader, turns, next);

  std::vector<Team> teams;
  for (const auto& [leader, requirements] : by_leader) {
    Rivals& rivals = teams.emplace_back(Team{requirements}).rivals;
    for (const Requirement* requirement : requirements)
      for (const Subject& subject : requirement->subjects)
        if (const Subject other = leader_of(subject); !subject.is_input() && other != leader)
          rivals[subject] = turns.at(other) < turns.at(leader) ? Owner::Environment : Owner::Rival;
  }
  std::ranges::stable_sort(teams, {}, [](const Team& team) { return team.requirements.size(); });
  return teams;
}

} // namespace archec::verify::conflicts
