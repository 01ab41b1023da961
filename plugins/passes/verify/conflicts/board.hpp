// What all games on one model share: who sends what, the values that matter, and what inputs are assumed to be.
#pragma once

#include "quantity.hpp"
#include "sources.hpp"

namespace archec::verify::conflicts {

/// What a part's contract takes for granted of one input.
struct Assumptions {
  std::vector<const sys::Formula*> kept; ///< Conditions on that message's own fields.
  std::vector<const sys::Check*> unused; ///< Clauses that say more, which the environment is free to break.
};

class Board {
public:
  explicit Board(const sys::System& of) : system(of), sources(of) {}

  /// Notes what the property reads. Throws Beyond if a game could not.
  void admit(const sys::Property& property);
  /// Call once, after all are admitted.
  void finish();

  const Quantity& quantity(const Place& place) const { return quantities_.at(place); }
  const Assumptions& assumptions_on(SourceId input) const;
  /// Whether the model's own start may give a variable another value than its declared one.
  bool is_set_at_start(const Place& variable) const;

  const sys::System& system;
  Sources sources;

private:
  void admit(const sys::Formula& formula);
  void admit_condition(const sys::Expr& condition);
  void admit_value(const sys::Expr& expr);
  /// Null if the expression is no field or variable.
  Quantity* admit_place(const sys::Expr& expr);
  void assume(const sys::Check& clause, const sys::Formula& term);
  void leave_unused(const sys::Check& clause, const sys::Formula& term);

  std::map<Place, Quantity> quantities_;
  std::map<SourceId, Assumptions> assumptions_;
};

} // namespace archec::verify::conflicts
