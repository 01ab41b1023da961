#include "debts.hpp"

#include "beyond.hpp"

#include <fmt/core.h>
#include <ranges>

namespace archec::verify::conflicts {
namespace {

using Kind = sys::Formula::Kind;

constexpr std::size_t most_debts = 4096;
constexpr std::size_t most_occasions = 300; // A byte's values, and a few more.

} // namespace

Bdd Debts::kept(const sys::Property& property, int patience) {
  patience_ = patience;
  const Focus focus = board_.sources.focus_of(property);
  Bdd all(true);
  for (const Occasion& occasion : occasions_of(property, {focus.of_trigger})) {
    const Bdd asked = ~occasion.where | unfold(property.claim, false, {focus.of_claim, occasion.captured});
    const bool recurs = property.scope == sys::Property::Scope::Always;
    all &= recurs ? follow(Bdd(true), asked) : follow(later(asked), Bdd(true));
  }
  return all;
}

std::vector<Debts::Occasion> Debts::occasions_of(const sys::Property& property, const Context& context) {
  std::vector<Occasion> occasions{{property.trigger ? past_.of(*property.trigger, context).surely : Bdd(true), {}}};
  for (const sys::Expr& capture : property.captures) {
    Cases cases = values_.of(capture, context);
    cases.push_back({Value(), ~where_known(cases)});
    for (const Occasion& so_far : std::exchange(occasions, {})) {
      for (const Case& each : cases) {
        if (!so_far.where.meets(each.where)) continue;
        occasions.push_back({so_far.where & each.where, so_far.captured});
        occasions.back().captured.push_back(each.value);
      }
      if (occasions.size() > most_occasions)
        throw Beyond::limit(fmt::format("its `trigger()` can keep over {} values", most_occasions));
    }
  }
  return occasions;
}

/// Negations are pushed down to where nothing looks ahead. There, what is unknown breaks nothing either way.
Bdd Debts::unfold(const sys::Formula& formula, bool negated, const Context& context) {
  if (!has_future(formula)) {
    const Truth truth = past_.of(formula, context);
    return (negated ? ~truth : truth).possibly;
  }
  const bool negates_first = formula.kind == Kind::Not || formula.kind == Kind::Implies;
  const Bdd left = unfold(formula.operands[0], negated != negates_first, context);
  if (formula.kind == Kind::Not) return left;
  if (formula.kind == Kind::Next) return later(left);
  const Bdd right = unfold(formula.operands.at(1), negated, context);
  if (!formula.looks_ahead()) return (formula.kind == Kind::And) != negated ? left & right : left | right;
  if ((formula.kind == Kind::Release) != negated) return release(left, right, formula.bound);
  return until(left, right, std::min(patience_, formula.bound ? bounds_.ticks_in(*formula.bound) : bounds_.horizon));
}

Bdd Debts::later(Bdd meaning) {
  const Bit bit = diagrams_.new_bit(Owner::Future);
  meanings_[bit] = meaning;
  return diagrams_.holds(bit);
}

/// A bit for each tick at which `right` may come, and not for each deadline: then of two deadlines for one thing, the
/// later drops out by plain logic, and a response has only as many debts as ticks.
Bdd Debts::until(Bdd left, Bdd right, int ticks) {
  std::vector<Bdd> comes_after(static_cast<std::size_t>(ticks));
  for (std::size_t i = 0; i < comes_after.size(); ++i)
    comes_after[i] = later(i == 0 ? right : left & comes_after[i - 1]);
  Bdd in_time;
  for (const Bdd each : comes_after | std::views::reverse) in_time |= each;
  return right | (left & in_time);
}

Bdd Debts::release(Bdd left, Bdd right, std::optional<Nanoseconds> bound) {
  if (!bound) {
    const Bit goes_on = diagrams_.new_bit(Owner::Future);
    return meanings_[goes_on] = right & (left | diagrams_.holds(goes_on));
  }
  std::vector<Bdd> holds_after(static_cast<std::size_t>(bounds_.ticks_in(*bound)));
  for (std::size_t i = 0; i < holds_after.size(); ++i)
    holds_after[i] = later(i == 0 ? right : left | holds_after[i - 1]);
  Bdd throughout(true);
  for (const Bdd each : holds_after | std::views::reverse) throughout &= each;
  return right & (left | throughout);
}

Bdd Debts::follow(Bdd first, Bdd at_each_tick) {
  std::vector<Bdd> debts{first};
  std::map<Bdd::Edge, std::size_t> numbers{{first.edge(), 0}};
  std::vector<std::vector<Diagrams::Remainder>> steps;
  while (steps.size() < debts.size()) {
    steps.push_back(diagrams_.remainders(diagrams_.substitute(debts[steps.size()], meanings_) & at_each_tick));
    for (const auto& [where, rest] : steps.back())
      if (!rest.never() && numbers.try_emplace(rest.edge(), debts.size()).second) debts.push_back(rest);
    if (debts.size() > most_debts)
      throw Beyond::limit(
          "its deadlines can overlap in too many ways; give a longer `--tick` or a shorter `--horizon`");
  }
  const Digit owed = memory_.new_digit(debts.size(), 0);
  std::vector<Bdd> becomes(debts.size());
  Bdd broken;
  for (std::size_t i = 0; i < debts.size(); ++i)
    for (const auto& [where, rest] : steps[i])
      (rest.never() ? broken : becomes[numbers.at(rest.edge())]) |= owed.is[i] & where;
  memory_.set(owed, becomes);
  return ~broken;
}

} // namespace archec::verify::conflicts
