#include "bounds.hpp"

#include "base/text.hpp"
#include "base/units.hpp"
#include "base/unusable.hpp"
#include "beyond.hpp"

#include <fmt/core.h>
#include <numeric>

namespace archec::verify::conflicts {
namespace {

constexpr Nanoseconds tick_without_deadlines = 10'000'000;
constexpr Nanoseconds longest_tick = one_second * 3600 * 24;
constexpr std::int64_t widest_span = 16;

std::int64_t divide_up(std::int64_t a, std::int64_t b) { return a / b + (a % b != 0 ? 1 : 0); }

/// `age(M) == D` is written with a second limit, one nanosecond after `D`. That must not set the tick.
bool is_a_moment_later(const sys::Formula& formula) {
  return formula.kind == sys::Formula::Kind::Elapsed && formula.bound.value_or(0) % 1000 == 1;
}

bool waits_without_end(const sys::Formula& formula, bool negated) {
  using enum sys::Formula::Kind;
  if (formula.kind == (negated ? Release : Until) && !formula.bound) return true;
  for (std::size_t i = 0; i < formula.operands.size(); ++i)
    if (waits_without_end(formula.operands[i], negated != (formula.kind == Not || (formula.kind == Implies && i == 0))))
      return true;
  return false;
}

} // namespace

int Bounds::ticks_in(Nanoseconds duration) const {
  const std::int64_t ticks = divide_up(duration, tick);
  if (ticks > most_ticks)
    throw Beyond::limit(fmt::format("{} is more than {} ticks of {}; give a longer `--tick`", format_duration(duration),
                                    most_ticks, format_duration(tick)));
  return static_cast<int>(ticks);
}

Nanoseconds Bounds::time_of(std::size_t ticks) const {
  constexpr Nanoseconds latest = std::numeric_limits<Nanoseconds>::max();
  return static_cast<Nanoseconds>(ticks) > latest / tick ? latest : static_cast<Nanoseconds>(ticks) * tick;
}

std::string Bounds::text() const { return fmt::format("ticks of {}, horizon {}", format_duration(tick), horizon); }

Bounds bounds_asked_for(const Options& options) {
  Bounds bounds;
  if (const Setting* tick = options.last("tick")) {
    bounds.tick = parse_duration(tick->text).value_or(0);
    if (bounds.tick <= 0 || bounds.tick > longest_tick)
      throw Unusable("bad-option", tick->where, fmt::format("a tick cannot be `{}`", tick->text),
                     "give one from 1ns to 24h, such as `--tick 10ms`, or leave it out to have it worked out");
  }
  if (const Setting* horizon = options.last("horizon"))
    if (read_all(horizon->text, bounds.horizon) != std::errc() || bounds.horizon < 1 || bounds.horizon > most_ticks)
      throw Unusable("bad-option", horizon->where, fmt::format("a horizon cannot be `{}`", horizon->text),
                     fmt::format("give a number of ticks from 1 to {}, such as `--horizon 8`", most_ticks));
  return bounds;
}

Nanoseconds duration_of(const sys::Formula& formula) {
  return formula.bound.value_or(0) - (is_a_moment_later(formula) ? 1 : 0);
}

bool waits_longer(const sys::Formula& elapsed) { return elapsed.strict || is_a_moment_later(elapsed); }

std::vector<Nanoseconds> durations_in(const sys::Property& property) {
  std::vector<Nanoseconds> durations;
  const auto note = [&](const sys::Formula& formula) {
    if (duration_of(formula) > 0) durations.push_back(duration_of(formula));
    return false;
  };
  if (property.trigger) contains(*property.trigger, note);
  contains(property.claim, note);
  return durations;
}

bool needs_horizon(const sys::Property& property) { return waits_without_end(property.claim, false); }

Nanoseconds common_divisor(std::span<const Nanoseconds> durations) {
  Nanoseconds divisor = 0;
  for (const Nanoseconds duration : durations) divisor = std::gcd(divisor, duration);
  return divisor > 0 ? divisor : tick_without_deadlines;
}

Nanoseconds tick_for(std::span<const Nanoseconds> durations, Nanoseconds usual) {
  if (durations.empty() || std::ranges::max(durations) / usual <= widest_span) return usual;
  const Nanoseconds divisor = common_divisor(durations);
  return divisor * divide_up(std::ranges::max(durations) / divisor, widest_span);
}

} // namespace archec::verify::conflicts
