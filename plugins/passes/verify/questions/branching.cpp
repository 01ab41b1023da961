// A formula of CTL, which speaks of the runs that are possible from each state.
#include "questions/questions.hpp"
#include "search/components.hpp"
#include "system/logic.hpp"
#include "watch/property_watch.hpp"
#include "watch/quiet.hpp"

#include <fmt/core.h>

namespace archec::verify {
namespace {

using sys::Formula;
using Kind = Formula::Kind;
using States = std::vector<bool>;

States operator!(States states) {
  states.flip();
  return states;
}

States both(States a, const States& b) {
  for (std::size_t id = 0; id < a.size(); ++id) a[id] = a[id] && b[id];
  return a;
}

States either(const States& a, const States& b) { return !both(!a, !b); }

/// The three operators that the others are made of.
class Paths {
public:
  Paths(const Graph& graph, const Stage& stage) : graph_(graph), stage_(stage) {}

  States all() const { return States(graph_.size(), true); }

  States until(const States& along, const States& goal) const { return reach(along, goal, false); }
  /// On a run in which time passes, or cannot.
  States for_ever(const States& along) const { return reach(along, !all(), true); }

  /// Waiting is no step, and a run repeats its last observation only if it can take none.
  States next(const States& goal) const {
    const auto by_step = [&](const States& targets, bool is_quiet) {
      States found(graph_.size());
      for (StateId id = 0; id < graph_.size(); ++id)
        found[id] = std::ranges::any_of(graph_.edges_of(id), [&](const Edge& edge) {
          return edge.to != none && steps(edge) && (edge.move == stage_.quiet) == is_quiet && targets[edge.to];
        });
      return spread([&](StateId /*from*/, const Edge& edge) { return !steps(edge); }, std::move(found), false);
    };
    return either(by_step(goal, false), both(!by_step(all(), false), by_step(goal, true)));
  }

private:
  bool steps(const Edge& edge) const { return (graph_.marks_of(edge) & mark::steps) != 0; }

  States reach(const States& along, const States& goal, bool or_stays) const {
    return spread([&](StateId from, const Edge& edge) { return along[from] && (!or_stays || along[edge.to]); }, goal,
                  or_stays);
  }

  /// Adds the states from which the edges that count lead to one that is found, or with `or_stays` round for ever.
  States spread(const EdgeFilter& counts, States found, bool or_stays) const {
    const Components components(graph_, counts);
    for (std::size_t number = 0; number < components.size(); ++number) {
      bool leads_there = false;
      bool can_wait = false;
      bool goes_round = false;
      for (const StateId id : components[number]) {
        leads_there = leads_there || found[id];
        for (const Edge& edge : graph_.edges_of(id)) {
          const bool ticks = (graph_.marks_of(edge) & mark::ticks) != 0;
          can_wait = can_wait || ticks;
          if (edge.to == none || !counts(id, edge)) continue;
          const bool is_inside = components.of(edge.to) == number;
          goes_round = goes_round || (is_inside && stage_.moves[edge.move].kind == Move::Kind::Take);
          leads_there = leads_there || found[edge.to] || (or_stays && is_inside && ticks);
        }
      }
      if (leads_there || (or_stays && goes_round && !can_wait))
        for (const StateId id : components[number]) found[id] = true;
    }
    return found;
  }

  const Graph& graph_;
  const Stage& stage_;
};

class BranchingWatch final : public PropertyWatch {
public:
  BranchingWatch(const Stage& stage, const sys::Property& property, Nanoseconds tick, Bits& bits)
      : PropertyWatch(stage, property, tick, bits), stage_(stage), property_(property) {
    manner.needs_graph = manner.sees_all_steps = true;
    manner.quiet = Quiet::Idle;
  }

  std::optional<Route> examine(const Graph& graph, Signs& signs) override {
    if (!graph.is_whole) return std::nullopt;
    graph_ = &graph;
    const Formula& claim = property_.claim;
    const bool is_global = claim.kind == Kind::AG;
    const Formula& body = is_global ? claim.operands[0] : claim;
    if (!is_global || body.kind != Kind::Implies || std::ranges::count(where(body.operands[0], false), true) > 0)
      signs |= sign::triggered;
    else
      signs &= ~sign::triggered;

    const States holds = where(body, true);
    if (!is_global && std::ranges::all_of(graph.firsts, [&](StateId id) { return holds[id]; })) return std::nullopt;
    const std::string text = body.text.empty() ? "it" : "`" + body.text + "`";
    if (!is_global) return Route{graph.firsts.front(), {}, text + " does not hold at the start", false};
    const auto failing = std::ranges::find(holds, false);
    if (failing == holds.end()) return std::nullopt;
    return Route{static_cast<StateId>(failing - holds.begin()),
                 {},
                 "a state can be reached in which " + text + " does not hold"};
  }

private:
  /// What is unknown breaks nothing that must hold throughout, and is not what has to be reached.
  States where(const Formula& formula, bool unknown_as) const {
    if (!has_future(formula)) return shown(formula, unknown_as);
    const Paths paths(*graph_, stage_);
    const auto operand = [&](std::size_t i, bool as) { return where(formula.operands[i], as); };
    switch (formula.kind) {
    case Kind::Not: return !operand(0, !unknown_as);
    case Kind::And: return both(operand(0, unknown_as), operand(1, unknown_as));
    case Kind::Or: return either(operand(0, unknown_as), operand(1, unknown_as));
    case Kind::Implies: return either(!operand(0, !unknown_as), operand(1, unknown_as));
    case Kind::EX: return paths.next(operand(0, false));
    case Kind::AX: return !paths.next(!operand(0, true));
    case Kind::EF: return paths.until(paths.all(), operand(0, false));
    case Kind::AG: return !paths.until(paths.all(), !operand(0, true));
    case Kind::EG: return paths.for_ever(operand(0, true));
    case Kind::AF: return !paths.for_ever(!operand(0, false));
    case Kind::EU: return paths.until(operand(0, true), operand(1, false));
    case Kind::AU: {
      const States awaiting = !operand(1, false);
      return !either(paths.until(awaiting, both(awaiting, !operand(0, true))), paths.for_ever(awaiting));
    }
    default: throw std::logic_error("an operator that CTL lacks");
    }
  }

  States shown(const Formula& piece, bool unknown_as) const {
    const std::span<const Formula* const> pieces = automaton().claims().pieces();
    const auto position = static_cast<std::size_t>(std::ranges::find(pieces, &piece) - pieces.begin());
    States found(graph_->size());
    for (StateId id = 0; id < graph_->size(); ++id) {
      const Truth truth = automaton()[state_in(graph_->states[id])].recollection.shown[position];
      found[id] = truth == Truth::Unknown ? unknown_as : truth == Truth::True;
    }
    return found;
  }

  const Stage& stage_;
  const sys::Property& property_;
  const Graph* graph_ = nullptr;
};

class Branching final : public Question {
public:
  Branching(const sys::System& system, const sys::Property& property) : system_(system), property_(property) {
    needs = {.all_values = true, .one_run = false};
  }

  /// Steps that were sliced away would change nothing but the count of steps, and end the events of the one before.
  Demands demands(const Flows& flows, Rigour /*rigour*/) const override {
    const bool counts_steps = contains(property_.claim, [&](const Formula& node) {
      return node.kind == Kind::AX || node.kind == Kind::EX || node.bound || !is_steady(system_, node);
    });
    return demands_of(flows, property_, counts_steps);
  }
  std::unique_ptr<Watch> watch(const Stage& stage, Rigour /*rigour*/, Nanoseconds tick, Bits& bits) const override {
    return std::make_unique<BranchingWatch>(stage, property_, tick, bits);
  }
  std::set<Nanoseconds> durations() const override { return durations_in(system_, property_); }

  std::optional<Charge> charge(const Rerun& rerun) const override { return Charge{rerun.finding, rerun.run.now()}; }

  std::string doubt(Signs signs) const override {
    if ((signs & sign::triggered) != 0) return doubt_about_formula(signs);
    return fmt::format("it is vacuous: `{}` holds in no state", property_.claim.operands[0].operands[0].text);
  }

private:
  const sys::System& system_;
  const sys::Property& property_;
};

} // namespace

std::unique_ptr<Question> branching_question(const sys::System& system, const sys::Property& property) {
  return std::make_unique<Branching>(system, property);
}

} // namespace archec::verify
