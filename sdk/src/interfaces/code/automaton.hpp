// The interface automaton of a component's code. A step is the message that it takes, if any, and then each that it
// sends; one that does neither is an internal move. A timer that runs may fire at any point.
#pragma once

#include "interfaces/behaviour.hpp"

namespace archec::interfaces {

/// Gives `behaviour` its states. Throws TooLarge.
void add_code(const prog::Program& program, const prog::Component& component, Behaviour& behaviour);

} // namespace archec::interfaces
