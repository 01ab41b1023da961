// Formulas as English clauses, such as "B holds within 20ms".
#pragma once

#include "meaning/outline.hpp"

namespace archec::meaning {

class Clauses {
public:
  using Terms = std::vector<const sys::Formula*>;

  explicit Clauses(std::span<const Atom> atoms) : atoms_(atoms) {}

  /// That the formula is so, or that it is not.
  std::string say(const sys::Formula& formula, bool is_so = true) const;
  /// The same, in parentheses unless it is too simple to be misread inside another clause.
  std::string inner(const sys::Formula& formula, bool is_so = true) const;
  /// That all of the terms are so, or that none is.
  std::string all_of(const Terms& terms, bool are_so = true) const;
  /// That it is so at no moment.
  std::string never(const sys::Formula& formula) const;
  /// That it is so at every moment.
  std::string always(const sys::Formula& formula) const;

  /// Whether it can be so only at single steps.
  bool is_event(const sys::Formula& formula) const;

private:
  struct Verb;
  /// An atom, with the forms of "hold" or "happen"; nothing for any other formula.
  std::optional<Verb> verb_of(const sys::Formula& formula) const;

  std::string leaf(const sys::Formula& formula, bool is_so) const;
  std::string any_of(const Terms& terms, bool are_so) const;
  std::string either(const sys::Formula& formula) const;
  std::string edge(const sys::Formula& formula, bool is_so) const;
  std::string held_for(const sys::Formula& formula, bool is_so) const;
  std::string once(const sys::Formula& formula, bool is_so) const;
  std::string since(const sys::Formula& formula) const;
  std::string sometime(const sys::Formula& formula, bool is_so, std::optional<Nanoseconds> bound) const;
  std::string throughout(const sys::Formula& formula, bool is_so, std::optional<Nanoseconds> length) const;
  std::string until(const sys::Formula& formula) const;
  std::string release(const sys::Formula& formula) const;
  std::string branching(const sys::Formula& formula) const;

  std::span<const Atom> atoms_;
};

/// Of `not R since (Q and not R)`, which is how a scope is inside: Q and R.
struct Scope {
  Clauses::Terms opens;
  const sys::Formula* closes = nullptr;

  static std::optional<Scope> in(const sys::Formula& formula);
};

} // namespace archec::meaning
