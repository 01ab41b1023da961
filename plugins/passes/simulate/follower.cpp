#include "follower.hpp"

#include "base/unusable.hpp"

#include <fmt/core.h>

namespace archec::simulate {
namespace {

using simulation::Simulation;

[[noreturn]] void refuse(Location where, const std::string& why) {
  throw Unusable("cannot-follow", where, why,
                 "follow it with the model, the system and the constants that it came from");
}

} // namespace

Follower::Follower(Simulation& run) : run_(run), image_(run.engine().image()) {
  const sys::System& system = image_.program.system;
  moves_[std::string(Simulation::start_move)] = [this] {
    if (run_.moves() > 0) return "the run has started already";
    run_.start();
    return "";
  };
  for (std::uint32_t slot = 0; slot < image_.slots.size(); ++slot)
    moves_[image_.slots[slot].name] = [this, slot] { return take(slot); };
  for (const prog::ProcedureId id : image_.rig.driver.procedures.ids())
    if (const prog::Procedure& procedure = image_.rig.driver.procedures[id];
        procedure.role == prog::Procedure::Role::Step)
      moves_[procedure.name] = [this, id] {
        run_.call(id);
        return "";
      };
  for (const sys::PartId part : system.parts.ids())
    for (const prog::Transition& transition : image_.program.component_of(part).transitions)
      if (transition.attempt)
        moves_[Simulation::name_of(system, part, transition)] = [this, part, &transition] {
          return run_.attempt(part, transition) ? "" : "it is not enabled";
        };
}

std::uint64_t Follower::follow(trace::Moves& moves, const Setting& file, std::optional<Nanoseconds> end,
                               Findings& findings) {
  const trace::Move* move = moves.next();
  if (move == nullptr) throw Unusable("cannot-follow", file.where, fmt::format("{} holds no move", file.text));
  for (; move != nullptr; move = moves.next()) {
    if (end && move->time > *end) return in_instant_;
    make(*move);
    if (run_.error() && moves.heading().breaks.empty()) return in_instant_;
  }
  if (const std::optional<trace::Move>& loop = moves.loop())
    findings.add({Severity::Hint, "endless-run", loop->where,
                  fmt::format("`{}` is broken by doing for ever what the run does from here on; it was followed once",
                              moves.heading().breaks)});
  if (!moves.end())
    findings.add({Severity::Warning, "cut-off", file.where,
                  fmt::format("{} is cut off, and was followed to its last move, at {}", file.text,
                              format_duration(run_.now()))});
  reach(std::min(moves.end().value_or(run_.now()), end.value_or(engine::never)), moves.where());
  return in_instant_;
}

void Follower::make(const trace::Move& move) {
  if (run_.moves() == 0) add_start(move.name);
  const auto known = moves_.find(move.name);
  if (known == moves_.end()) refuse(move.where, fmt::format("the model has no move `{}`", move.name));
  if (run_.moves() > 0)
    reach(move.time, move.where);
  else if (!move.name.starts_with(Simulation::start_move) || move.time != 0)
    refuse(move.where, "a trace's first move is `start`, at time 0");

  ++in_instant_;
  run_.choices().dictate(move.choices);
  std::string why_not = known->second();
  if (!run_.choices().end_dictation() && why_not.empty())
    why_not = "its choices are not those that the model has there";
  if (!why_not.empty())
    refuse(move.where,
           fmt::format("at {}, `{}` cannot be followed: {}", format_duration(move.time), move.name, why_not));
}

/// If it is a start with faults before it.
void Follower::add_start(const std::string& name) {
  const std::string joint = fmt::format("{}fault ", Simulation::start_after);
  if (!name.starts_with(fmt::format("{}{}", Simulation::start_move, joint))) return;
  std::vector<prog::ProcedureId> faults;
  for (std::size_t at = Simulation::start_move.size(); at != std::string::npos;) {
    const std::size_t first = at + Simulation::start_after.size();
    at = name.find(joint, first);
    if (!faults.emplace_back(image_.rig.driver.procedures.find(name.substr(first, at - first)))) return;
  }
  moves_[name] = [this, faults] {
    if (run_.moves() > 0) return "the run has started already";
    run_.start(faults);
    return "";
  };
}

std::string Follower::take(std::uint32_t slot) {
  const Nanoseconds due = run_.engine().agenda().due(slot);
  if (due > run_.now()) return due == engine::never ? "it is not due" : "it is due at " + format_duration(due);
  if (const engine::Slot& first = image_.slots[run_.next().slot]; image_.slots[slot].fires_last && !first.fires_last)
    return fmt::format("`{}` comes before it", first.name);
  run_.take(slot);
  return {};
}

void Follower::reach(Nanoseconds time, Location where) {
  if (time < run_.now())
    refuse(where,
           fmt::format("time goes back here, from {} to {}", format_duration(run_.now()), format_duration(time)));
  if (run_.next().due < time)
    refuse(where, fmt::format("the trace goes on to {}, but `{}` is due at {}", format_duration(time),
                              image_.slots[run_.next().slot].name, format_duration(run_.next().due)));
  if (time > run_.now()) in_instant_ = 0;
  run_.pass_time(time);
}

} // namespace archec::simulate
