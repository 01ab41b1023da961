// A check with its atoms named A, B, …: its logic and its times, apart from what it says of the model.
#pragma once

#include "system/system.hpp"

namespace archec::meaning {

struct Atom {
  enum class Kind : std::uint8_t {
    Condition,
    Event,
    Change, ///< The event `changes(expr)`.
  };

  Kind kind = Kind::Condition;
  sys::Expr expr; ///< Over the model's observables.
  std::string text;

  bool is_event() const { return kind != Kind::Condition; }
};

/// What an outline's formulas can read of an atom. The last two are of an event.
enum class Aspect : std::uint8_t { Truth, LastTime, Interval };
inline constexpr std::size_t aspects = 3;

constexpr sys::ObservableId observable_of(std::size_t atom, Aspect aspect) {
  return sys::ObservableId(atom * aspects + static_cast<std::size_t>(aspect));
}
/// The atom that an `Observed` expression of an outline reads.
inline std::size_t atom_read_by(const sys::Expr& expr) { return expr.index / aspects; }

/// "A", …, "Z", "AA", …
std::string letter_of(std::size_t atom);

struct Outline {
  std::vector<Atom> atoms;
  /// They read only the atoms' aspects. A leaf is a constant, an atom's truth, or its interval compared with a
  /// constant.
  std::vector<sys::Property> properties;
};

Outline outline_of(const sys::System& model, std::span<const sys::Property* const> properties);

/// Makes `bare` a system with nothing but the observables that the outline reads, so that monitors can judge it.
void declare_atoms(const Outline& outline, const sys::System& model, sys::System& bare);

/// The operands of a chain of `and`, or of `or`; the formula itself if it is no such.
std::vector<const sys::Formula*> terms_of(const sys::Formula& formula, sys::Formula::Kind connective);

} // namespace archec::meaning
