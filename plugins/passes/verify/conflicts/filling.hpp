// Looks for a timetable for each machine, so that some conditions on their slots all hold.
#pragma once

#include "slots.hpp"

namespace archec::verify::conflicts {

class Filling {
public:
  Filling(Diagrams& diagrams, Slots& slots);

  /// `machines` are those whose slots it reads.
  void demand(Bdd condition, const std::set<Subject>& machines);
  /// Those that have no timetable left, whatever the others do.
  std::set<Subject> hopeless() const;
  /// Whether it finds one for each. It gives up after some wrong turns, so there may be some even if not.
  bool fill();

private:
  using Left = std::map<Subject, Bdd>; ///< The timetables that each machine can still have.
  struct Link {
    Bdd condition;
    std::vector<Subject> machines; ///< Two or more, in the order in which they are filled in.
  };

  /// Takes from each machine what fits no timetable of a linked one, until there is no more to take.
  bool prune();
  bool fill(Left left);
  /// Fills the machine's slots with one of these timetables, and gives that.
  Bdd choose(Subject machine, Bdd timetables);
  /// Passes that choice on to each machine that is the last of a link to be filled in.
  bool narrow(Subject filled, Left& left);

  Diagrams& diagrams_;
  Slots& slots_;
  Left left_;
  std::vector<Link> links_;
  Diagrams::Substitution filled_;
  int tries_left_ = 1000;
};

} // namespace archec::verify::conflicts
