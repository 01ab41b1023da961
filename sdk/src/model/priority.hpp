// Of two transitions from one state, the one that stands earlier in its file is tried first, whatever their blocks.
// So whoever writes a machine as text must put some of a block's transitions before the states inside it.
#pragma once

#include "model/component.hpp"

namespace archec::model {

/// The least is tried first.
using Rank = std::pair<std::uint32_t, std::uint32_t>;

inline Rank rank_of(const Repeated<Transition>& statement) {
  const Location where = statement.item ? statement.item->where : statement.loop.variable.where;
  return {where.line(), where.column()};
}

} // namespace archec::model
