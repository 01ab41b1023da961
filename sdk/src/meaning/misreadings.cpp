#include "meaning/misreadings.hpp"

#include "system/logic.hpp"

namespace archec::meaning {
namespace {

using sys::Formula;
using Kind = Formula::Kind;

std::vector<Formula> mistaken_for(const Formula& piece) {
  if (piece.kind == Kind::Atom && piece.expr.op == sys::Op::Constant) return {};
  if (piece.operands.empty()) return {sys::truth(true), sys::truth(false)};
  if ((!piece.looks_back() && !piece.looks_ahead()) || is_edge(piece.kind)) return {};
  std::vector<Formula> simpler{piece.operands.back()};
  if (piece.bound && piece.kind != Kind::For) simpler.emplace_back(piece).bound.reset();
  return simpler;
}

void add_pieces(const Formula& formula, std::vector<const Formula*>& pieces) {
  if (std::ranges::any_of(pieces, [&](const Formula* known) { return same(*known, formula); })) return;
  pieces.push_back(&formula);
  for (const Formula& operand : formula.operands) add_pieces(operand, pieces);
}

void replace(Formula& formula, const Formula& piece, const Formula& with) {
  if (same(formula, piece))
    formula = with;
  else
    for (Formula& operand : formula.operands) replace(operand, piece, with);
}

/// A scope that must close is in the claim too, as `(never R) or …`.
void drop_trigger(sys::Property& property) {
  property.trigger.reset();
  if (property.scope_must_close && property.claim.kind == Kind::Or)
    property.claim = Formula(property.claim.operands[1]);
}

} // namespace

Misreadings misreadings_of(const Outline& outline) {
  constexpr std::size_t most = 64;
  Misreadings found;
  const auto add = [&](std::size_t number, bool ignores_atom) -> sys::Property& {
    found.of.push_back(number);
    found.ignores_atom.push_back(ignores_atom);
    return found.properties.emplace_back(outline.properties[number]);
  };
  for (std::size_t number = 0; number < outline.properties.size(); ++number) {
    const sys::Property& property = outline.properties[number];
    std::vector<const Formula*> pieces;
    add_pieces(property.claim, pieces);
    if (property.trigger) {
      add_pieces(*property.trigger, pieces);
      drop_trigger(add(number, true));
    }
    for (const Formula* piece : pieces) {
      for (const Formula& with : mistaken_for(*piece)) {
        if (found.of.size() >= most) return found;
        sys::Property& misread = add(number, piece->operands.empty());
        replace(misread.claim, *piece, with);
        if (misread.trigger) replace(*misread.trigger, *piece, with);
      }
    }
  }
  return found;
}

} // namespace archec::meaning
