// A protocol as an automaton with no silent moves. Equivalent states are merged, and it is not determinised.
#pragma once

#include "system/component.hpp"

namespace archec::sys {

struct Automaton {
  struct Edge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    const Interaction* action = nullptr; ///< A send, a receive or an internal.
  };

  static constexpr std::size_t most_states = 20'000;

  std::vector<bool> may_end; ///< For each state. The first is the initial one.
  std::vector<Edge> edges;   ///< By their sources, and then in the order written.
  /// The state that each action as written leads to. Inside a `par` there are several, and this is one of them.
  std::map<const Interaction*, std::uint32_t> after;
};

/// Each state's class. States are alike if both or neither may end, and the same actions lead to states that are alike.
std::vector<std::uint32_t> classes_of(const Automaton& automaton);
/// With a state for each class.
Automaton merged(const Automaton& whole, const std::vector<std::uint32_t>& classes);

/// Nothing if it would have more than `most_states` before they are merged.
std::optional<Automaton> automaton_of(const std::vector<Interaction>& protocol);

} // namespace archec::sys
