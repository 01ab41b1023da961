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

  bool is_final() const;
  /// Whether waiting here for ever is fine: it or a state around it is final, `pseudo end` or the target of `* ->`.
  bool is_at_rest() const;
  /// Whether a path leads here from the start, by transitions that can fire and by `goto`.
  bool is_reachable() const;
  /// The transitions that can fire and would leave it, its own or those of what lies around or inside it.
  std::vector<Transition> ways_out() const;
};

class Transition : public Handle {
public:
  /// Why it can never fire, whatever state the machine is in.
  enum class Defect : std::uint8_t { None, NotReceived, NeverRaised, NeverStale, FalseGuard, Shadowed };
  /// Whether two guards can hold at once. It is unknown for a guard in words, or one beyond comparing.
  enum class Overlap : std::uint8_t { Never, Possible, Unknown };

  Location where() const;
  /// Nothing for `* ->`.
  std::optional<State> source() const;
  /// Nothing for an internal transition.
  std::optional<State> target() const;
  /// As written: "on cmd.GO", "after 20ms"; empty if it has none.
  const std::string& trigger() const;
  /// As written; empty if it has none.
  const std::string& guard() const;
  bool preempts() const;
  /// `sometime` or `maybe`: a free choice, in which order plays no part.
  bool is_spontaneous() const;

  /// Whether its source is.
  bool is_reachable() const;
  Defect defect() const;
  /// The unguarded transition that always fires in its place.
  std::optional<Transition> shadowed_by() const;
  /// The transitions that can fire and are offered its trigger first, in some state where it is offered it too.
  std::vector<Transition> tried_before() const;
  Overlap overlap_with(const Transition& other) const;
};

} // namespace archec
