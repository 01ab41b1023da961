#pragma once

#include "system/system.hpp"

namespace archec::sys {

class Analysis {
public:
  explicit Analysis(const System& system) : system_(system) {}
  const System& system() const { return system_; }

private:
  const System& system_;
};

} // namespace archec::sys
