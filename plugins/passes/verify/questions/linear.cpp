// A property that speaks of each run by itself: an invariant, a deadline, or any formula of LTL.
#include "questions/questions.hpp"
#include "search/cycles.hpp"
#include "system/logic.hpp"
#include "watch/property_watch.hpp"
#include "watch/quiet.hpp"

#include <fmt/core.h>

namespace archec::verify {
namespace {

using sys::Formula;

bool has_deadline(const Formula& formula) { return formula.looks_ahead() && formula.bound; }

bool nests_deadlines(const Formula& claim) {
  return contains(claim, [](const Formula& outer) {
    return has_deadline(outer) &&
           std::ranges::any_of(outer.operands, [](const Formula& operand) { return contains(operand, has_deadline); });
  });
}

void add_durations(const sys::System& system, const sys::Expr& expr, std::set<Nanoseconds>& found) {
  if (expr.op == sys::Op::Constant && system.types[expr.type].kind == sys::Type::Kind::Duration)
    found.insert(expr.value.as_integer());
  for (const sys::Expr& operand : expr.operands) add_durations(system, operand, found);
}

void add_durations(const sys::System& system, const Formula& formula, std::set<Nanoseconds>& found) {
  // `age(M) == D` is written with a second bound, a nanosecond after D, which is no duration of the user's.
  const Nanoseconds bound = formula.bound.value_or(0);
  if (formula.kind != Formula::Kind::Elapsed || !found.contains(bound - 1)) found.insert(bound);
  add_durations(system, formula.expr, found);
  for (const Formula& operand : formula.operands) add_durations(system, operand, found);
}

class LinearWatch final : public PropertyWatch {
public:
  LinearWatch(const Stage& stage, const sys::Property& property, Rigour rigour, Nanoseconds tick, Bits& bits)
      : PropertyWatch(stage, property, tick, bits) {
    manner.needs_graph = automaton().claims().is_liveness();
    manner.quiet = rigour == Rigour::Rough ? Quiet::Anytime : Quiet::Stopped;
    manner.sees_all_steps = rigour == Rigour::Exact;
    manner.counts_steps = rigour == Rigour::Exact && manner.needs_graph;
    manner.may_reduce = rigour == Rigour::Rough && !manner.needs_graph;
  }

  std::optional<Route> examine(const Graph& graph, Signs& signs) override {
    if (!manner.needs_graph) return std::nullopt;
    const Cycles cycles(graph, [](StateId /*from*/, const Edge& /*edge*/) { return true; }, true);
    const Marks endless = mark::ticks | mark::steps | automaton().claims().endless_marks();
    std::optional<Route> route = cycles.find(endless | Claims::is_following);
    if (!route && cycles.find(endless | Claims::is_following_in_doubt)) signs |= sign::doubted;
    return route;
  }
};

class Linear final : public Question {
public:
  Linear(const sys::System& system, std::size_t check, const sys::Property& property)
      : system_(system), check_(check), property_(property) {
    needs.quiet_steps = !ignores_quiet_steps(system, property);
    const auto awaits = [](const Formula& node) { return node.bound || node.looks_ahead(); };
    needs.time_to_pass = contains(property.claim, awaits) || (property.trigger && contains(*property.trigger, awaits));
  }

  Demands demands(const Flows& flows, Rigour rigour) const override {
    return demands_of(flows, property_, rigour == Rigour::Exact);
  }
  std::unique_ptr<Watch> watch(const Stage& stage, Rigour rigour, Nanoseconds tick, Bits& bits) const override {
    return std::make_unique<LinearWatch>(stage, property_, rigour, tick, bits);
  }
  std::set<Nanoseconds> durations() const override { return durations_in(system_, property_); }

  /// No monitor can confirm a run that is endless or has stopped.
  bool trusts(const Slice& /*rough*/, const Report& report) const override {
    return !report.path->loop || !needs.quiet_steps;
  }

  std::optional<Charge> charge(const Rerun& rerun) const override {
    if (const Result& judged = rerun.results[check_]; judged.verdict() == Verdict::Fail) return charge_in(judged);
    if (!rerun.path.loop) return std::nullopt;
    const Formula& claim = property_.claim;
    const std::string after =
        property_.trigger && !property_.trigger->text.empty() ? "after " + property_.trigger->text + ", " : "";
    if (claim.kind == Formula::Kind::Until && !claim.bound && !claim.operands[1].text.empty())
      return Charge{fmt::format("{}a run can go on for ever with no `{}`", after, claim.operands[1].text)};
    return Charge{fmt::format("{}a run that goes on for ever breaks {}", after,
                              claim.text.empty() ? "it" : "`" + claim.text + "`")};
  }

  std::string doubt(Signs signs) const override {
    if (std::string doubt = doubt_about_formula(property_, signs); !doubt.empty()) return doubt;
    if ((signs & sign::triggered) == 0) {
      const std::string& text = property_.trigger ? property_.trigger->text : "";
      if (text.starts_with("in the scope ")) return "it is vacuous: no run is " + text;
      return text.empty() ? "it is vacuous: no run sets it off" : fmt::format("it is vacuous: no run has `{}`", text);
    }
    if ((signs & sign::closed) == 0) return "it is vacuous: its scope closes in no run";
    if ((signs & sign::doubted) != 0)
      return "no run breaks it, but in some it rests on a field that has not been sent, or is invalid; add `valid(…)` "
             "to its condition";
    if ((signs & sign::held) == 0) return "it is vacuous: its values are unknown whenever it applies";
    return nests_deadlines(property_.claim)
               ? "no run on the tick breaks it, but its time bounds are nested, so one between ticks might"
               : "";
  }

private:
  const sys::System& system_;
  std::size_t check_;
  const sys::Property& property_;
};

} // namespace

std::unique_ptr<Question> linear_question(const sys::System& system, std::size_t check, const sys::Property& property) {
  return std::make_unique<Linear>(system, check, property);
}

std::set<Nanoseconds> durations_in(const sys::System& system, const sys::Property& property) {
  std::set<Nanoseconds> found;
  if (property.trigger) add_durations(system, *property.trigger, found);
  add_durations(system, property.claim, found);
  found.erase(found.begin(), found.upper_bound(0));
  return found;
}

Demands demands_of(const Flows& flows, const sys::Property& property, bool with_every_step) {
  Demands demands;
  if (property.trigger) demands.add_reader(flows, *property.trigger);
  demands.add_reader(flows, property.claim);
  for (const sys::Expr& capture : property.captures) demands.add_reader(flows, capture);
  if (with_every_step) demands.add_every_step(flows);
  return demands;
}

std::string doubt_about_formula(const sys::Property& property, Signs signs) {
  if ((signs & sign::erred) != 0) return "in some run, judging it meets a run-time error, such as a division by zero";
  if ((signs & sign::overflowed) != 0) return "it can fail in too many ways to follow; state its parts one by one";
  if ((signs & sign::saturated) != 0)
    return "it computes with a count or a time that grows past what the search keeps; compare that with a constant";
  const std::vector<const Formula*> conditions = conditions_in(property);
  for (std::size_t i = 0; i < conditions.size() && (signs & sign::triggered) != 0; ++i)
    if ((signs & sign::condition(i)) == 0) return fmt::format("it is vacuous: no run has `{}`", conditions[i]->text);
  return {};
}

} // namespace archec::verify
