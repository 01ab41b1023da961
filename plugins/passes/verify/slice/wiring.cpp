#include "slice/wiring.hpp"

#include "engine/engine.hpp"

namespace archec::verify {

using enum Flow::Kind;

namespace {

/// At most, of loops and calls. `own` and `shared` have those of the procedures so far.
double rounds_in(const prog::Block& block, const std::vector<double>& own, const std::vector<double>& shared) {
  double rounds = 0;
  for (const prog::Statement& each : block) {
    double inside = 0;
    for (const prog::Block& inner : each.blocks) inside = std::max(inside, rounds_in(inner, own, shared));
    if (each.kind == prog::Statement::Kind::Repeat)
      inside = (inside + 1) *
               std::max(0.0, each.operands[2].range.high.as_real() - each.operands[1].range.low.as_real() + 1);
    if (each.kind == prog::Statement::Kind::Call)
      inside = 1 + (each.callee.owner == prog::Callee::Owner::Shared ? shared : own)[each.callee.procedure.index()];
    rounds += inside;
  }
  return rounds;
}

} // namespace

void Wiring::wire() {
  for (MoveId id = 0; id < stage_.start; ++id) wire_move(id);
  for (const sys::PartId part : stage_.system.parts.ids()) {
    const CodeFlows::Owner owner = code_.owner_of(part);
    flows_.add(flows_.move(stage_.start), code_.frame(owner, stage_.program.component_of(part).start).runs, Effect);
    wire_timers(owner);
    wire_reactions(part);
    wire_runaways(part);
  }
  for (const prog::Fault& fault : stage_.environment.rig.faults) wire_timers(code_.owner_of(fault));
  for (const engine::Crossing& crossing : stage_.image.crossings) {
    wire_faults(crossing);
    wire_hops(crossing);
  }
}

void Wiring::wire_move(MoveId id) {
  const Move& move = stage_.moves[id];
  const Node node = flows_.move(id);
  if (move.part && move.kind != Move::Kind::Input) flows_.add(stage_.part(move.part).suspended, node);
  if (move.kind == Move::Kind::Take) {
    flows_.add(flows_.slot(move.index), node);
    flows_.add(node, flows_.slot(move.index), Later);
  } else if (move.kind == Move::Kind::Attempt) {
    const CodeFlows::Frame& attempt = code_.frame(code_.owner_of(move.part), move.transition->attempt);
    flows_.add(node, attempt.runs, Effect);
    flows_.add(attempt.result, node);
  } else {
    const lower::Environment& environment = stage_.environment;
    const prog::ProcedureId procedure = move.kind == Move::Kind::Input ? environment.inputs[move.index].procedure
                                                                       : environment.modes[move.index].injection;
    flows_.add(node, code_.frame(code_.driver(), procedure).runs, Effect);
  }
}

void Wiring::wire_timers(const CodeFlows::Owner& owner) {
  for (MoveId slot = owner.instance->first_timer; const prog::Timer& timer : owner.instance->unit->timers)
    flows_.add(flows_.move(slot++), code_.frame(owner, timer.expiry).runs, Effect);
}

/// A step that takes too many rounds is a run-time error, and no one place in the code says when.
void Wiring::wire_runaways(sys::PartId id) {
  std::vector<double> shared;
  std::vector<double> own;
  for (const prog::Procedure& each : stage_.program.shared.procedures)
    shared.push_back(rounds_in(each.body, shared, shared));
  for (const prog::Procedure& each : stage_.program.component_of(id).procedures)
    own.push_back(rounds_in(each.body, own, shared));
  if (std::ranges::max(own) <= engine::Engine::most_rounds) return;
  // It ends its step, so all that the part does turns on it.
  const Node runs_away = flows_.add_nodes();
  for (const Node decider : code_.deciders_of(id)) flows_.add(decider, runs_away);
  for (const auto& [whose, runs] : flows_.runs_) {
    if (whose.first != id) continue;
    flows_.add(runs, flows_.failure(id), Effect);
    flows_.add(runs_away, runs);
  }
}

void Wiring::wire_reactions(sys::PartId part) {
  const std::vector<prog::Reaction>& reactions = stage_.program.component_of(part).reactions;
  for (const engine::Crossing& crossing : stage_.image.crossings) {
    if (crossing.at.part != part || crossing.at.sending) continue;
    for (const prog::Reaction& reaction : reactions)
      if (reaction.port == crossing.at.port && reaction.message == crossing.message)
        hand_to(flows_.after_faults(crossing), code_.frame(code_.owner_of(part), reaction.step),
                crossing.reaction.parameter_words);
  }
}

void Wiring::wire_faults(const engine::Crossing& crossing) {
  const Passing& among = flows_.among_faults(crossing);
  const Passing& after = flows_.after_faults(crossing);
  hand_on(flows_.before_faults(crossing), among, crossing.words);
  hand_on(among, after, crossing.words);
  for (const engine::Crossing::Filter& filter : crossing.filters) {
    const auto own = std::ranges::find(filter.fault->filters, crossing.message, &prog::Fault::Filter::message);
    hand_to(among, code_.frame(code_.owner_of(*filter.fault), own->procedure), crossing.words);
    flows_.add(filter.in_force, among.happens);
  }
  // An input takes at once what it has put into these, and with that whatever else waits there.
  const auto wait_in = [&](std::uint32_t slot, const Passing& from, const Passing& to) {
    flows_.add(from.happens, flows_.slot(slot), Effect);
    flows_.add(flows_.move(slot), to.happens, Effect);
    if (crossing.inlet != none) flows_.add(flows_.before_faults(crossing).happens, flows_.move(slot), Effect);
  };
  if (crossing.held != none) wait_in(crossing.held, among, after);
  if (crossing.inlet != none && !stage_.environment.rig.faults.empty())
    wait_in(crossing.inlet, flows_.before_faults(crossing), among);
}

void Wiring::wire_hops(const engine::Crossing& crossing) {
  const Passing& from = flows_.after_faults(crossing);
  for (const engine::Crossing::Hop& hop : crossing.hops) {
    const Passing& to = flows_.before_faults(stage_.image.crossings[hop.to]);
    if (hop.cutter != nullptr) flows_.add(hop.is_cut, hop.slot == none ? to.happens : flows_.slot(hop.slot));
    if (hop.slot == none) {
      hand_on(from, to, crossing.words);
      continue;
    }
    const Range& latency = stage_.image.slots[hop.slot].latency;
    flows_.add(from.happens, flows_.slot(hop.slot), latency.low.as_integer() > 0 ? Later : Effect);
    flows_.add(flows_.move(hop.slot), to.happens, Effect);
    flows_.add_copies(from.fields, to.fields, crossing.words);
    flows_.longest_waits_[hop.slot] = latency.high.as_integer();
  }
}

void Wiring::hand_on(const Passing& from, const Passing& to, std::size_t words) {
  flows_.add(from.happens, to.happens, Effect);
  flows_.add_copies(from.fields, to.fields, words);
}

void Wiring::hand_to(const Passing& from, const CodeFlows::Frame& to, std::size_t words) {
  hand_on(from, {to.runs, words > 0 ? to.locals[0] : 0}, words);
}

} // namespace archec::verify
