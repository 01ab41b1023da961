#pragma once

#include "extension/catalogue.hpp"

#include <archec/system.hpp>

#include <memory>

namespace archec::sys {

struct System;

/// A System opened to rules. It keeps what their handles work out, so they are good for as long as it lives.
class OpenedSystem {
public:
  OpenedSystem(const System& system, Catalogue& plugins);
  ~OpenedSystem();

  archec::System handle() const;

private:
  std::unique_ptr<const Analysis> analysis_;
};

} // namespace archec::sys
