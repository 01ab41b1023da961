// Leaving and entering states: the order of exits and entries, history, and the timers that a state holds.
#pragma once

#include "lower/component.hpp"

namespace archec::lower {

/// A guard that must have held for some time.
struct Debounce {
  enum Progress : std::uint8_t { No, Waiting, Yes };

  Expr progress;
  TimerId timer;

  Block reset() const { return {assign(progress, No), stop_timer(timer)}; }
};

/// The transitions from one state that wait equally long.
struct Timeout {
  TimerId timer;
  std::vector<sys::TransitionId> transitions;
};

class States {
public:
  explicit States(Inside& inside);

  const sys::StateTree& tree() const { return tree_; }
  const std::deque<Timeout>& timeouts() const { return timeouts_; }
  const std::map<sys::TransitionId, Debounce>& debounces() const { return debounces_; }

  /// Enters the whole machine.
  Block start();
  /// The exits of a transition that has a target.
  Block exits_of(const sys::Transition& transition);
  /// Leaves all that is active below a state or a region.
  Block leave_below(sys::StateId scope);
  /// Enters all below `scope`, by way of `target`.
  Block enter_below(sys::StateId scope, sys::StateId target);

private:
  void add_timers(sys::TransitionId id);
  void add_memory(sys::StateId block, bool is_kept_by_outer);

  Statement enter(sys::StateId id);
  Statement exit(sys::StateId id);
  Block exits_below(sys::StateId scope);
  /// Enters all below a state or a region that has just been entered. `resumes` is for a deep history around it.
  Block descend(sys::StateId id, bool resumes);
  Block enter_child(sys::StateId child, bool resumes);
  bool has_history(sys::StateId block) const;

  Inside& inside_;
  const sys::Machine& machine_;
  sys::StateTree tree_;
  std::deque<Timeout> timeouts_;
  std::map<sys::TransitionId, Debounce> debounces_;
  std::multimap<sys::StateId, Timeout*> timeouts_of_;
  std::multimap<sys::StateId, const Debounce*> debounces_of_;
  std::map<sys::StateId, Expr> last_active_;
  std::map<sys::StateId, ProcedureId> entries_;
  std::map<sys::StateId, ProcedureId> exits_;
  std::map<sys::StateId, ProcedureId> leavings_;
  std::map<std::pair<sys::StateId, bool>, ProcedureId> descents_;
};

} // namespace archec::lower
