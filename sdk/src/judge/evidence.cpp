#include "judge/evidence.hpp"

#include "system/naming.hpp"

#include <fmt/core.h>

namespace archec::judge {

using Kind = sys::Observable::Kind;

Evidence::Evidence(const sys::System& system)
    : system_(system), members_(system), seen_(system.messages.size()), shown_(system.observables.size()),
      vague_(system.observables.size()) {}

std::string Evidence::why_blind_to(sys::ObservableId id) const {
  const sys::Observable& what = system_.observables[id];
  const bool counts_on_absence = what.is_event() || what.kind == Kind::Valid || what.kind == Kind::SentAt ||
                                 what.kind == Kind::SentCount || what.kind == Kind::ReceivedCount;
  return counts_on_absence ? why_unlogged(what.message) : "";
}

std::string Evidence::why_unknown(sys::ObservableId id) const {
  const sys::Observable& what = system_.observables[id];
  const bool starts_known = what.is_event() || what.kind == Kind::Valid || what.kind == Kind::Time ||
                            what.kind == Kind::SentCount || what.kind == Kind::ReceivedCount;
  if (starts_known || was_shown(id)) return {};
  if (what.kind == Kind::InState && !was_vague(id))
    return never_shows(fmt::format("the state of `{}`", system_.parts[what.part].name));
  if (what.kind == Kind::InState) return never_shows(fmt::format("whether `{}`", sys::name_of(system_, id)));
  const std::string reason = never_shows(
      fmt::format("{}`{}`", what.message && was_seen(what.message) ? "a value of " : "", sys::name_of(system_, id)));
  const std::string unlogged = what.message ? why_unlogged(what.message) : "";
  return unlogged.empty() ? reason : reason + ": " + unlogged;
}

std::string Evidence::why_unknown(const sys::Formula& formula) const {
  std::string why;
  const auto is_lacking = [&](const sys::Expr& expr) {
    if (expr.op == sys::Op::Member && members_.lacks(system_.types[expr.operands[0].type], expr.index))
      why = never_shows(fmt::format("a value of `{}`", sys::name_of(system_, expr)));
    return !why.empty();
  };
  contains(formula, [&](const sys::Formula& inner) { return contains(inner.expr, is_lacking); });
  return why;
}

} // namespace archec::judge
