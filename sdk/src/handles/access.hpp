// The only code that sees inside a handle.
#pragma once

#include "analysis/analysis.hpp"

#include <archec/system.hpp>

namespace archec::sys {

struct Access {
  template <class Kind>
  static Kind make(const Analysis& analysis, std::uint32_t owner, std::size_t index) {
    Kind handle;
    handle.analysis_ = &analysis;
    handle.owner_ = owner;
    handle.index_ = static_cast<std::uint32_t>(index);
    return handle;
  }
};

} // namespace archec::sys
