#include "questions.hpp"

#include "flat/effect.hpp"
#include "flat/tidy/tidy.hpp"
#include "flat/watch/kit.hpp"
#include "standstill.hpp"

namespace archec::uppaal {
namespace {

using flat::Temporal;
using flat::truth;
using Kind = Temporal::Kind;

/// Nothing if it speaks of more than one observation.
std::optional<Term> condition_in(const Temporal& formula) {
  if (formula.kind == Kind::Atom) return formula.atom;
  if (formula.kind > Kind::Implies) return std::nullopt;
  const std::optional<Term> left = condition_in(formula.operands.front());
  const std::optional<Term> right = condition_in(formula.operands.back());
  if (!left || !right) return std::nullopt;
  if (formula.kind == Kind::Not) return !*left;
  return formula.kind == Kind::And ? *left & *right : (formula.kind == Kind::Or ? *left : !*left) | *right;
}

/// "If `trigger`, then eventually `answer`".
struct Response {
  Term trigger;
  Term answer;
};

std::optional<Response> response_in(const Temporal& formula) {
  if (formula.kind == Kind::Eventually) {
    const std::optional<Term> answer = condition_in(formula.operands[0]);
    return answer ? std::optional(Response{truth(true), *answer}) : std::nullopt;
  }
  const std::size_t ways = formula.kind == Kind::Or ? 2 : (formula.kind == Kind::Implies ? 1 : 0);
  for (std::size_t side = 0; side < ways; ++side) {
    const std::optional<Term> condition = condition_in(formula.operands[side]);
    if (const std::optional<Response> rest = response_in(formula.operands[1 - side]); condition && rest)
      return Response{(formula.kind == Kind::Or ? !*condition : *condition) & rest->trigger, rest->answer};
  }
  return std::nullopt;
}

class Posing {
public:
  Posing(Net& net, std::uint32_t watch) : net_(net), owner_{Owner::Kind::Watch, watch}, watch_(net.watches[watch]) {}

  /// Gives why it cannot be done, if it cannot.
  std::optional<Diagnostic> run(Location where) {
    if (watch_.subject.kind == verify::Subject::Kind::Standstill && !may_stand_still(net_))
      watch_ = {.name = watch_.name,
                .subject = watch_.subject,
                .goals = {{.name = watch_.name, .formula = flat::atom(truth(true))}}};
    time_the_close();
    for (Goal& goal : watch_.goals) {
      if (goal.logic == Goal::Logic::Fair && std::ranges::count(net_.moves, Move::Kind::Attempt, &Move::kind) > 0)
        return refusal(where, "only an endless run can break it, and UPPAAL has no fairness, so it would count runs "
                              "in which spontaneous transitions are put off for ever or keep time from passing")
            .suggest("give it a deadline; the targets `promela` and `nusmv` take it as it is");
      if (goal.logic == Goal::Logic::Invariant) pose_invariant(goal, goal.formula.atom);
      if (goal.logic == Goal::Logic::Branching && !pose_branching(goal))
        return refusal(where, "of `ctl`, UPPAAL is given only one `AG` or one `EF` around a condition")
            .suggest("the target `nusmv` takes it");
      if ((goal.logic == Goal::Logic::Linear || goal.logic == Goal::Logic::Fair) && !pose_response(goal))
        return refusal(where, "only an endless run can break it, and it is not of the form `A leads to B`, as "
                              "UPPAAL's `-->` needs")
            .suggest("give it a deadline; the targets `promela` and `nusmv` take it as it is");
    }
    return std::nullopt;
  }

private:
  static Diagnostic refusal(Location where, const std::string& why) {
    return {Severity::Error, "not-expressible", where, why};
  }

  /// An instant is closed only where a timer asks for that. So what must be done before any time passes gets one.
  void time_the_close() {
    flat::Facts none_is_due(net_, false);
    none_is_due.assume(!is_look_due(net_, owner_.index));
    Term changes = truth(false);
    for (const auto& [place, value] : effect_of(net_, simplified(net_, watch_.close, none_is_due)).values)
      if (net_.cells[place.cell].is_kept()) changes = changes | !equals(value, net_.read(place));
    if (changes.is(false)) return;
    const auto timer = static_cast<std::uint32_t>(net_.timers.size());
    net_.timers.push_back({"instant", owner_});
    watch_.step.push_back(when(changes, {start_timer(timer, flat::number(0))}, {flat::stop_timer(timer)}));
    watch_.close.push_back(flat::stop_timer(timer));
  }

  void after_each_observation(const flat::Statement& statement) {
    watch_.step.push_back(statement);
    if (!watch_.close.empty()) watch_.close.push_back(statement);
  }

  Ref flag_for(const Term& condition, std::string name) {
    const Ref flag = net_.add_flag(std::move(name), owner_);
    after_each_observation(when(condition, {flag.set(true)}));
    return flag;
  }

  void pose_invariant(Goal& goal, const Term& holds) {
    const Term fails = !holds;
    const bool is_mark = goal.logic == Goal::Logic::Invariant && fails->kind == flat::Node::Kind::Cell &&
                         net_.cells[fails->index].owner == owner_;
    goal.formula = flat::atom(is_mark || holds.is(true) ? holds : !flag_for(fails, "broken"));
  }

  bool pose_branching(Goal& goal) {
    const bool is_negated = goal.formula.kind == Kind::Not;
    const Temporal& formula = is_negated ? goal.formula.operands[0] : goal.formula;
    const std::optional<Term> inside =
        formula.kind == Kind::AG || formula.kind == Kind::EF ? condition_in(formula.operands[0]) : std::nullopt;
    if (!inside) return false;
    const Term condition = is_negated ? !*inside : *inside;
    if ((formula.kind == Kind::AG) != is_negated)
      goal.formula = flat::atom(!flag_for(!condition, "broken"));
    else
      goal.formula = flat::temporal(Kind::EF, {flat::atom(flag_for(condition, "reached"))});
    return true;
  }

  bool pose_response(Goal& goal) {
    const std::optional<Response> response =
        goal.formula.kind == Kind::Always ? response_in(goal.formula.operands[0]) : std::nullopt;
    if (!response) return false;
    const Ref pending = net_.add_flag(goal.role == Goal::Role::Claim ? "pending" : "perhaps pending", owner_);
    after_each_observation(pending.set((pending | response->trigger) & !response->answer));
    goal.formula = flat::again_and_again(!pending);
    return true;
  }

  Net& net_;
  Owner owner_;
  Watch& watch_;
};

void empty(Watch& watch) { watch = {watch.name, watch.subject}; }

} // namespace

void pose_questions(Net& net) {
  for (flat::Check& check : net.checks) {
    std::erase_if(check.watches, [&](std::uint32_t watch) {
      const std::optional<Diagnostic> refusal = Posing(net, watch).run(check.matter.where);
      if (!refusal) return false;
      check.refusal = refusal;
      empty(net.watches[watch]);
      return true;
    });
  }
  slice(net, &Cell::is_declared);
}

Form form_of(const Goal& goal) {
  if (goal.formula.kind == Kind::Atom) return goal.formula.atom.is(true) ? Form::Plain : Form::Never;
  return goal.formula.kind == Kind::EF ? Form::Reaches : Form::Clears;
}

CellId flag_of(const Goal& goal) {
  CellId flag = none;
  for_each_atom(goal.formula, [&](const Term& atom) { for_each_read(atom, [&](CellId cell) { flag = cell; }); });
  return flag;
}

bool needs_observer(const Watch& watch) {
  return std::ranges::any_of(watch.goals, [](const Goal& goal) { return form_of(goal) != Form::Plain; });
}

Term is_look_due(const Net& net, std::uint32_t watch) {
  Term any = truth(false);
  for (std::uint32_t timer = 0; timer < net.timers.size(); ++timer)
    if (net.timers[timer].owner == Owner{Owner::Kind::Watch, watch}) any = any | flat::is_due(timer);
  return any;
}

Net narrowed_to(const Net& net, const Watch& watch, const Goal& goal) {
  Net narrow = net;
  for (std::size_t i = 0; i < net.watches.size(); ++i) {
    if (&net.watches[i] != &watch) {
      empty(narrow.watches[i]);
      continue;
    }
    Goal& only = (narrow.watches[i].goals = {goal})[0];
    only.role = Goal::Role::Claim;
    if (form_of(goal) == Form::Reaches) only.formula = flat::atom(!net.read(flag_of(goal)));
  }
  narrow.fairness.clear();
  narrow.is_at_rest.clear();
  narrow.is_still = narrow.makes_progress = truth(false);
  slice(narrow, [](const Cell& /*cell*/) { return false; });
  return narrow;
}

} // namespace archec::uppaal
