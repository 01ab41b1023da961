#include <archec/rule.hpp>

#include <fmt/core.h>
#include <map>

namespace archec {
namespace {

class DuplicateId final : public Rule {
  void check(const System& system, Lint& lint) const override {
    for (const Bus& bus : system.buses()) {
      std::map<std::pair<std::uint32_t, bool>, Route> taken;
      for (const Route& route : bus.routes()) {
        if (!route.id()) continue;
        const auto [entry, is_new] = taken.try_emplace({*route.id(), route.is_extended()}, route);
        if (is_new) continue;
        const Route& first = entry->second;
        lint.warning(route.where(),
                     fmt::format("`{}` has the id 0x{:X} on `{}`, which `{}` already has", route.message().name(),
                                 *route.id(), bus.name(), first.message().name()))
            .note(first.where(), "the first route with this id")
            .suggest(first.message() == route.message() ? "remove one of the routes" : "give one of them another id");
      }
    }
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::DuplicateId)
