// What holds between atoms in any run, whatever the model's components do. No timeline may go against it.
#pragma once

#include "meaning/families.hpp"

namespace archec::meaning {

class Ties {
public:
  Ties(const sys::System& model, const Outline& outline);

  std::span<const Family> families() const { return families_; }
  /// The conditions that are drawn as if they could change freely, though they read the clock, a `trigger()`, or what
  /// another atom reads.
  Atoms loose() const { return loose_; }

  /// Adds the events that must come with what the timeline shows. False if it is impossible even so.
  bool complete(Timeline& timeline) const;
  /// All that one step could show, and perhaps more; nothing if that is not known.
  std::optional<std::vector<Atoms>> possible_steps() const;

private:
  /// The events of a step, given those that are in it and the conditions that turn in it.
  Atoms with_causes(Atoms news) const;
  bool can_coincide(Atoms holding) const;

  Atoms events_ = 0;
  Atoms changes_ = 0;
  Atoms loose_ = 0;
  std::vector<Family> families_;
  std::vector<Atoms> comes_with_; ///< By atom: the events that its happening or turning needs.
  std::vector<Atoms> excludes_;   ///< By atom: the events that need another step.
};

} // namespace archec::meaning
