#pragma once

#include "analysis/condition.hpp"
#include "analysis/priority.hpp"
#include "analysis/triggers.hpp"
#include "system/system.hpp"

#include <archec/machine.hpp>

namespace archec::sys {

/// What can be said of one component's machine without running it. The handles in <archec/machine.hpp> say what each
/// answer means.
class MachineFacts {
public:
  using Defect = archec::Transition::Defect;
  using Overlap = archec::Transition::Overlap;

  MachineFacts(const System& system, const Component& component);
  MachineFacts(const MachineFacts&) = delete; // Its members refer to each other.
  MachineFacts& operator=(const MachineFacts&) = delete;

  bool is_reachable(StateId state) const { return reachable_[state.index()]; }
  bool has_way_out(StateId state) const { return way_out_[state.index()]; }
  bool is_at_rest(StateId state) const { return at_rest_[state.index()]; }
  const std::vector<TransitionId>& transitions_from(StateId state) const { return from_[state.index()]; }

  Defect defect(TransitionId id) const { return transitions_[id.index()].defect; }
  TransitionId shadowed_by(TransitionId id) const { return transitions_[id.index()].shadowed_by; }
  std::vector<TransitionId> tried_before(TransitionId id) const;
  Overlap overlap(TransitionId a, TransitionId b) const;

private:
  struct OfTransition {
    Defect defect = Defect::None;
    TransitionId shadowed_by;
    bool unguarded = false;
    Condition enabled;
  };

  void read_guards(const System& system, const Component& component);
  void find_shadows();
  bool hides_for_good(TransitionId earlier, TransitionId later) const;
  void find_paths(const Component& component);
  void find_rest();

  const Machine& machine_;
  StateTree tree_;
  Priority priority_;
  Triggers triggers_;
  TriggerIndex firing_; ///< The transitions that have no defect and a reachable source.
  std::vector<OfTransition> transitions_;
  std::vector<std::vector<TransitionId>> from_;
  std::vector<bool> reachable_;
  std::vector<bool> way_out_;
  std::vector<bool> at_rest_;
};

} // namespace archec::sys
