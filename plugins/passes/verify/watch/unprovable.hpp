#pragma once

#include <stdexcept>

namespace archec::verify {

/// No finite search can follow the property. Its message says why.
class Unprovable : public std::runtime_error {
public:
  using std::runtime_error::runtime_error;
};

} // namespace archec::verify
