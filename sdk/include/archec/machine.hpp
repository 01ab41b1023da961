// State machines, with what they inherit merged in. Priority and reachability are worked out here, not in each rule.
#pragma once

#include <archec/handle.hpp>

namespace archec {

class Transition;

/// Regions are not states: the children of a state with regions are the states in them.
class State : public Handle {
public:
  const std::string& name() const;
  /// "Active.Lamp.On"
  const std::string& path() const;
  Location where() const;
  std::optional<State> parent() const;
  std::vector<State> children() const;
  /// Those whose source it is, in the order in which they are tried.
  std::vector<Transition> transitions() const;

  /// Whether it is the only state of its region, or of the block that it stands in.
  bool is_alone() const;
  bool is_final() const;
  /// Whether waiting here for ever is fine: it or a state around it is final, `pseudo end` or the target of `* ->`.
  bool is_at_rest() const;
  /// Whether a path leads here from the start, by transitions that can fire and by `goto`.
  bool is_reachable() const;
  /// Whether a transition that can fire leaves it: its own, one of a state or block around it, or one that leaves the
  /// state whose region it is in from another region. `A -> A` leaves `A`; an internal transition does not.
  bool has_way_out() const;
};

class Transition : public Handle {
public:
  /// Why it can never fire, whatever state the machine is in. `TargetIsActive` is for a `* -> X` written inside `X`.
  enum class Defect : std::uint8_t { None, NotReceived, NeverRaised, NeverStale, TargetIsActive, FalseGuard, Shadowed };
  /// Whether two guards can hold at once. It is unknown for a guard in words, or one beyond comparing.
  enum class Overlap : std::uint8_t { Never, Possible, Unknown };

  Location where() const;
  /// Nothing for `* ->`.
  std::optional<State> source() const;
  /// Nothing for an internal transition.
  std::optional<State> target() const;
  /// As written: "on cmd.GO", "after 20ms"; empty if it has none.
  const std::string& trigger() const;
  /// As written; empty if it has none, or `else`.
  const std::string& guard() const;
  /// Whether its `do` block has any action.
  bool has_effect() const;
  bool preempts() const;
  /// `sometime` or `maybe`: a free choice, in which order plays no part.
  bool is_spontaneous() const;
  /// How many `extends` away it is written: 0 for the component's own.
  std::uint32_t inheritance_depth() const;
  /// Two `*` transitions do if they are in the same block.
  bool shares_source_with(const Transition& other) const;
  /// Whether its source lies inside the other's source or, if that is `*`, in its block.
  bool starts_inside(const Transition& other) const;

  /// Whether its source is.
  bool is_reachable() const;
  Defect defect() const;
  /// The unguarded transition from the same source that takes its trigger first. If that is a `* -> X`, this one can
  /// still fire while `X` is active, and then has no defect.
  std::optional<Transition> shadowed_by() const;
  /// The transitions that can fire and are offered its trigger first, in some state where it is offered it too.
  /// They are in the order in which they are tried.
  std::vector<Transition> tried_before() const;
  Overlap overlap_with(const Transition& other) const;
};

} // namespace archec
