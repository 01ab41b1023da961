#include "codegen/binary_plan.hpp"

#include "system/logic.hpp"

#include <fmt/core.h>

namespace archec::codegen {
namespace {

constexpr Nanoseconds usual_period = 1'000'000;

BinaryPlan::Urge urge_of(const sys::System& system, sys::PartId part, const prog::Transition& transition) {
  BinaryPlan::Urge urge{part, &transition};
  urge.about = fmt::format("Whether {} is to take `{}` now, if it is enabled. Its thread asks once a period.{}",
                           system.parts[part].name, transition.name,
                           urge.is_counted_on() ? " The model counts on a yes, sooner or later." : "");
  return urge;
}

} // namespace

BinaryPlan::BinaryPlan(const Deployment& deployment, const Lowered& lowered, std::size_t index)
    : deployment_(deployment), system_(deployment.program().system), index_(index) {
  for (const sys::PartId part : system_.parts.ids())
    if (const std::optional<Seat>& seat = deployment.seat(part); seat && seat->binary == index)
      parts_.push_back({part, seat->thread});
  for (const sys::Thread& thread : written().threads) add_thread(thread, lowered);
  for (const Way& way : deployment.ways())
    if (const std::optional<Seat>& seat = deployment.seat(way.to.part);
        !way.to.sending && seat && seat->binary == index)
      add_inlet(way, seat->thread);
}

void BinaryPlan::add_thread(const sys::Thread& thread, const Lowered& lowered) {
  Thread planned{thread, {index_, threads_.size()}, thread.period.value_or(usual_period)};
  for (const Part& part : parts_)
    for (const prog::Transition& transition : deployment_.program().component_of(part.id).transitions)
      if (transition.attempt && part.thread == planned.seat.thread)
        planned.urges.push_back(urge_of(system_, part.id, transition));
  for (std::size_t i = 0; lowered.checks && i < system_.checks.size(); ++i)
    if (!(*lowered.checks)[i].monitors.empty() && deployment_.shows(planned.seat, system_.checks[i]))
      planned.checks.push_back(i);
  threads_.push_back(std::move(planned));
}

void BinaryPlan::add_inlet(const Way& way, std::size_t thread) {
  Inlet inlet{way, thread};
  for (const sys::MessageId message : way.messages)
    if (deployment_.is_by_bus(way, message) || deployment_.is_by_hand(way, message) ||
        (deployment_.is_local(way) && !inlet.takes_commands() && deployment_.is_fed(way, message)))
      inlet.posted.push_back(message);
  if (!inlet.posted.empty() || inlet.takes_commands()) inlets_.push_back(std::move(inlet));
}

bool BinaryPlan::monitors(std::size_t check) const {
  return std::ranges::any_of(threads_,
                             [&](const Thread& thread) { return std::ranges::count(thread.checks, check) > 0; });
}

bool BinaryPlan::is_shown(std::size_t thread, sys::MessageId message) const {
  const auto reads_it = [&](const sys::Property& property) {
    return std::ranges::any_of(observables_of(property),
                               [&](sys::ObservableId id) { return system_.observables[id].message == message; });
  };
  return std::ranges::any_of(threads_[thread].checks, [&](std::size_t check) {
    return std::ranges::any_of(system_.checks[check].properties, reads_it);
  });
}

bool BinaryPlan::overhears(std::size_t thread) const {
  return std::ranges::any_of(inlets_, [&](const Inlet& inlet) {
    return inlet.thread == thread && std::ranges::any_of(inlet.way.messages, [&](sys::MessageId message) {
             return deployment_.is_by_bus(inlet.way, message) && is_shown(thread, message);
           });
  });
}

std::vector<prog::Gate> BinaryPlan::passed_through(const prog::Gate& from, sys::MessageId message) const {
  std::vector<prog::Gate> through;
  for (const Way& way : deployment_.ways())
    for (const prog::Gate& outer : way.through)
      if (way.from == from && way.carries(message) && std::ranges::count(through, outer) == 0) through.push_back(outer);
  return through;
}

} // namespace archec::codegen
