#include "handles/opened_system.hpp"

#include "handles/access.hpp"
#include "lower/injectors.hpp"

namespace archec::sys {

OpenedSystem::OpenedSystem(const System& system, Catalogue& plugins) {
  auto review = [&system, &plugins, types = std::optional<prog::Types>()](const Fault& fault) mutable {
    if (!types) types.emplace(system);
    return lower::review(plugins, system, *types, fault);
  };
  analysis_ = std::make_unique<Analysis>(system, std::move(review));
}

OpenedSystem::~OpenedSystem() = default;

archec::System OpenedSystem::handle() const { return Access::make<archec::System>(*analysis_, 0); }

} // namespace archec::sys
