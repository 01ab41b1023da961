#include "handles/opened_system.hpp"

#include "handles/access.hpp"

namespace archec::sys {

OpenedSystem::OpenedSystem(const System& system) : analysis_(std::make_unique<Analysis>(system)) {}
OpenedSystem::~OpenedSystem() = default;

archec::System OpenedSystem::handle() const { return Access::make<archec::System>(*analysis_, 0); }

} // namespace archec::sys
