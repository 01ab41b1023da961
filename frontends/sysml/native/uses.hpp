// What each requirement is applied to.
#pragma once

#include "native/claims.hpp"

namespace archec::sysml {

struct Use {
  const Frame* frame = nullptr;     ///< The requirement, or what builds on it, with its subject bound.
  const Frame* satisfier = nullptr; ///< If a `satisfy` names one.
  bool is_denied = false;           ///< By `not satisfy`, which is not checked.
};

/// Whether it becomes a requirement, rather than only referring to one or adding to it.
bool is_declared_requirement(const Element& element);

/// By declared requirement, and by asserted constraint. Each has one at least.
std::map<const Element*, std::vector<Use>> find_uses(Translation& t, Claims& claims, const Systems& systems);

} // namespace archec::sysml
