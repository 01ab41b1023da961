// Building formulas, and telling events from conditions.
#pragma once

#include "system/system.hpp"

#include <functional>

namespace archec::sys {

Formula truth(bool value);
bool is_truth(const Formula& formula, bool value);
Formula atom(Expr expr, std::string text);
Formula unary(Formula::Kind kind, Formula operand, std::optional<Nanoseconds> bound = std::nullopt);
Formula binary(Formula::Kind kind, Formula left, Formula right, std::optional<Nanoseconds> bound = std::nullopt);

// These three word their result from their operands' texts.
Formula negation(Formula operand);
Formula conjunction(Formula left, Formula right);
Formula disjunction(Formula left, Formula right);

Formula always(Formula operand, std::optional<Nanoseconds> within = std::nullopt);
Formula eventually(Formula operand, std::optional<Nanoseconds> within = std::nullopt);
/// `left` holds until `right` does, which need never happen.
Formula unless(Formula left, Formula right);
/// The operand of an unbounded `always`, or null.
Formula* operand_of_always(Formula& formula);

/// The formula as it reads on a run that ends just before `end` next holds.
Formula cut_at(Formula formula, const Formula& end);

/// Whether it can hold only at a step where something happens: `M`, `rises(C)`, `M and C`.
bool is_event(const System& system, const Formula& formula);
/// The same of its negation: `not M`, `M implies C`.
bool fails_only_at_events(const System& system, const Formula& formula);
/// Whether it is the opposite of `truth` at every observation that brings no message, whatever is unknown then.
bool needs_message(const System& system, const Formula& formula, bool truth);
/// Whether a violation might have been none, had this event come.
bool could_excuse(const Property& property, ObservableId event);
/// Whether it speaks of one observation alone: it neither counts time, nor looks back or ahead.
bool is_timeless(const Formula& formula);
inline bool is_timeless(const Property& property) {
  return is_timeless(property.claim) && (!property.trigger || is_timeless(*property.trigger));
}
/// Whether it has no event in it that could make it differ between a step and a quiet moment after it.
bool is_steady(const System& system, const Formula& formula);

/// Calls `visit` with each observable that is read, as often as it is read.
void for_each_observable(const Expr& expr, const std::function<void(ObservableId)>& visit);
void for_each_observable(const Formula& formula, const std::function<void(ObservableId)>& visit);
/// Each once, in the order in which they are first read.
std::vector<ObservableId> observables_of(const Property& property);

} // namespace archec::sys
