// Splits a group into teams that need no help from each other.
//
// A team chooses the subjects that its requirements make claims about. If it can meet them whatever the other teams
// choose, and so can each of those, then all can be met together, and no game need hold more than one team.
#pragma once

#include "requirement.hpp"

namespace archec::verify::conflicts {

struct Team {
  Requirements requirements;
  /// What they read of other teams. The teams move in turn, so each sees only the moves of those before it.
  Rivals rivals;

  /// With only some of its requirements.
  Team only(const Requirements& some) const;
  auto operator<=>(const Team&) const = default;
};

class Teams {
public:
  explicit Teams(Requirements group);

  /// The smallest first.
  std::vector<Team> all() const;
  /// Makes one team of all those whose subjects these requirements read.
  void join(const Requirements& requirements);

private:
  /// A team is known by one of its subjects.
  Subject leader_of(Subject subject) const;
  void join(const std::set<Subject>& subjects);
  /// Where it can be, a team comes after those that it reads.
  void give_turn(Subject leader, const std::map<Subject, Requirements>& teams, std::map<Subject, int>& turns,
                 int& next) const;

  Requirements group_;
  std::map<Subject, Subject> follows_;
};

} // namespace archec::verify::conflicts
