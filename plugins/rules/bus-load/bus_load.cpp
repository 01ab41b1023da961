#include <archec/rule.hpp>

#include <algorithm>
#include <array>
#include <fmt/core.h>
#include <map>
#include <ranges>

namespace archec {
namespace {

/// The longest that the message's frames can take, with their stuff bits and the gap after each.
double seconds_for(const Route& route, const Bus& bus) {
  constexpr std::array<std::uint32_t, 7> fd_sizes{12, 16, 20, 24, 32, 48, 64};
  const std::uint32_t most = route.is_fd() ? 64 : 8;
  const std::uint32_t frames = std::max(1U, (route.message().size() + most - 1) / most);
  std::uint32_t bytes = std::min(route.message().size(), most);
  const auto bitrate = static_cast<double>(*bus.bitrate());
  if (!route.is_fd()) return frames * ((route.is_extended() ? 80 : 55) + 10.0 * bytes) / bitrate;

  if (bytes > 8) bytes = *std::ranges::lower_bound(fd_sizes, bytes);
  const double data_bits = (route.is_extended() ? 34 : 33) + 10.0 * bytes + (bytes > 16 ? 5 : 0);
  const auto data_bitrate = static_cast<double>(bus.data_bitrate().value_or(*bus.bitrate()));
  return frames * ((route.is_extended() ? 57 : 34) / bitrate + data_bits / data_bitrate);
}

class BusLoad final : public Rule {
  void check(const System& system, Lint& lint) const override {
    for (const Bus& bus : system.buses()) {
      if (!bus.bitrate() || (bus.medium() != "can" && bus.medium() != "can-fd")) continue;
      std::multimap<double, Route, std::greater<>> shares;
      double load = 0;
      for (const Route& route : bus.routes())
        if (const std::optional<Nanoseconds> period = route.message().period(); period > 0)
          load +=
              shares.emplace(100 * seconds_for(route, bus) * one_second / static_cast<double>(*period), route)->first;
      if (load <= 80 + 1e-9) continue; // Rounding must not tip a bus that is at the limit.
      std::string largest;
      for (const auto& [share, route] : shares | std::views::take(3))
        largest += fmt::format("{}`{}` {:.1f}%", largest.empty() ? "" : ", ", route.message().name(), share);
      lint.warning(bus.where(),
                   fmt::format("periodic messages load `{}` to {:.1f}%, which is over 80%; the largest are {}",
                               bus.name(), load, largest))
          .suggest("send them less often, move some to another bus, or raise the bitrate");
    }
  }
};

} // namespace
} // namespace archec

ARCHEC_PLUGIN(archec::BusLoad)
