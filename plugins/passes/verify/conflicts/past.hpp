// The truth at one tick of a formula that does not look ahead. It follows `monitor/gate.hpp`, with time in ticks.
#pragma once

#include "bounds.hpp"
#include "values.hpp"

namespace archec::verify::conflicts {

class Past {
public:
  Past(const sys::System& system, Bounds bounds, Values& values, Memory& memory)
      : system_(system), bounds_(bounds), values_(values), memory_(memory) {}

  Truth of(const sys::Formula& formula, const Context& context);

private:
  Truth of_unary(const sys::Formula& formula, const Truth& operand);
  Truth elapsed(const sys::Formula& formula);
  Truth changes(const Cases& value);
  Truth held_for(const Truth& operand, int ticks);
  Truth once_within(const Truth& operand, int ticks);
  Truth since(const Truth& held, const Truth& event);

  const sys::System& system_;
  Bounds bounds_;
  Values& values_;
  Memory& memory_;
};

} // namespace archec::verify::conflicts
