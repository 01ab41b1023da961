#pragma once

#include "bdd.hpp"
#include "sources.hpp"

namespace archec::verify::conflicts {

/// Something that one side chooses at each tick.
struct Subject {
  enum class Kind : std::uint8_t { Input, State, Variable, Send, Field };

  Kind kind = Kind::Input;
  std::uint32_t owner = 0; ///< A part or a source.
  std::uint32_t index = 0; ///< A state, a variable or a field of that.

  /// The part's one message in a tick, or else the sending of this one.
  static Subject of(const Sources& sources, SourceId id) {
    const Source& source = sources[id];
    return source.is_input ? Subject{Kind::Input, source.part.index(), source.part ? 0 : id} : Subject{Kind::Send, id};
  }
  static Subject of(const Sources& sources, SourceId send, sys::FieldId field) {
    return {Kind::Field, sources.alike_with(send, field), field.index()};
  }
  static Subject of(sys::PartId part, sys::VariableId id) { return {Kind::Variable, part.index(), id.index()}; }
  /// All the states under the outermost choice that leads to this one. A region beside that is another subject.
  static Subject of(const sys::System& system, sys::PartId part, sys::StateId state) {
    const sys::Table<sys::State>& states = system.component_of(part).machine.states;
    sys::StateId outermost = sys::Machine::root;
    for (; state != sys::Machine::root; state = states[state].parent)
      if (states[state].kind == sys::State::Kind::State) outermost = states[state].parent;
    return {Kind::State, part.index(), outermost.index()};
  }

  bool is_input() const { return kind == Kind::Input; }
  auto operator<=>(const Subject&) const = default;
};

/// The subjects that a game takes from the implementation: for the environment, or for a rival who moves last.
using Rivals = std::map<Subject, Owner>;

} // namespace archec::verify::conflicts
