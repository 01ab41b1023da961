#include "search/space.hpp"

#include <fmt/core.h>

namespace archec::verify {

Space::Space(const Slice& of, const Menus& values, const Sizing& sizing, const MakeWatch& make_watch, bool reduces)
    : slice(of), stage(of.stage()), menus(values), packing(of, sizing, bits), watch(make_watch(bits, sizing.tick)),
      manner(watch->manner), clusters(reduces && manner.may_reduce ? Clusters(of, packing) : Clusters()) {
  for (const Packing::Timer& timer : packing.timers()) timers.push_back(plan_for(timer.slot));
  for (const Packing::Queue& queue : packing.queues()) queues.push_back(plan_for(queue.slot));
  std::map<prog::Gate, BitField> ports;
  for (const MoveId id : slice.moves()) {
    const Move& move = stage.moves[id];
    if (move.kind == Move::Kind::Attempt) add_attempt(id);
    if (move.kind == Move::Kind::Input) add_input(id, ports);
    if (move.kind == Move::Kind::Fault)
      faults.emplace_back(plan_for(id)).made =
          bits.add(1, "whether " + stage.environment.modes[move.index].id + " has begun");
  }
  if (std::ranges::any_of(packing.timers(), &Packing::Timer::fires_last) && inputs.size() + periodic_inputs.size() > 0)
    of_the_instant.push_back(is_late = bits.add(1, "the inputs of an instant"));
  if (manner.quiet == Quiet::Stopped) has_stopped = bits.add(1, "whether the run has stopped");
  add_starts();
  for (const engine::Crossing& crossing : stage.image.crossings) heard.push_back(watch->listens_to(crossing.message));
}

Space::Plan Space::plan_for(MoveId id) const {
  const Footprint footprint = footprint_of(slice.flows(), id);
  const Move& move = stage.moves[id];
  return {id, move, packing.changes_in(footprint),
          manner.sees_all_steps || (!manner.sees_no_step && slice.is_visible(footprint)),
          move.part && !clusters.all.empty() ? clusters.of_part[move.part.index()] : none};
}

void Space::add_attempt(MoveId id) {
  Plan& plan = attempts.emplace_back(plan_for(id));
  const Move& move = plan.move;
  plan.source = plan.suspended = stage.part(move.part).suspended;
  plan.is_fair = move.transition->trigger == sys::Trigger::Kind::Sometime;
  if (!move.transition->element) return;
  const sys::StateId source = stage.system.component_of(move.part).machine.transitions[move.transition->element].source;
  if (const auto activity = stage.activity(move.part, source)) std::tie(plan.source, plan.source_is) = *activity;
}

void Space::add_input(MoveId id, std::map<prog::Gate, BitField>& ports) {
  Plan plan = plan_for(id);
  const lower::Environment::Input& input = stage.environment.inputs[plan.move.index];
  if (const std::optional<Nanoseconds> period = stage.period_of(plan.move)) {
    const std::string name = fmt::format("the phase of `{}` at {}", stage.system.messages[input.message].name,
                                         prog::port_name(stage.system, input.at.part, input.at.port));
    plan.period = static_cast<std::uint64_t>(*period / packing.tick());
    plan.left = bits.add(plan.period, name);
    plan.made = bits.add(1, name);
    return periodic_inputs.push_back(std::move(plan));
  }
  if (!ports.contains(input.at)) of_the_instant.push_back(ports[input.at] = bits.add(1, "the inputs of an instant"));
  plan.made = ports[input.at];
  inputs.push_back(std::move(plan));
}

/// A fault at a port may be there from the outset, and catch what the parts send as they start.
void Space::add_starts() {
  starts.push_back({stage.start, stage.moves[stage.start], packing.everything(), true});
  for (const Plan& fault : faults) {
    const auto is_of_a_part = [&](Address at) { return at < stage.image.parts.back().variables.back(); };
    if (std::ranges::any_of(footprint_of(slice.flows(), fault.id).variables, is_of_a_part)) continue;
    for (Plan start : std::vector(starts)) {
      start.early_faults.push_back(fault.id);
      starts.push_back(std::move(start));
    }
  }
}

} // namespace archec::verify
