#include "monitor/gate.hpp"

#include "system/logic.hpp"

#include <bit>

namespace archec::monitor {

void GateLogic::learn_operands(const sys::System& system, Settling& settling) {
  using Kind = sys::Formula::Kind;
  steady_operand =
      std::ranges::all_of(formula->operands, [&](const auto& operand) { return is_steady(system, operand); });
  event_operand = is_event(system, formula->operands[0]);
  edge_operand = event_operand && !needs_message(system, formula->operands[0], true);
  const bool only_notes_events = kind == Kind::Once && event_operand;
  settling.is_needed = settling.is_needed || kind == Kind::Previous || (!steady_operand && !only_notes_events);
  if (kind == Kind::For && !steady_operand && !event_operand && formula->bound > 0)
    settling.lull = std::min(settling.lull, formula->bound.value_or(never));
}

std::uint64_t fingerprint(const Value& value) {
  if (value.kind() == Value::Kind::Text) return std::hash<std::string_view>()(value.as_text());
  if (value.kind() != Value::Kind::List)
    return value.is_real() ? std::bit_cast<std::uint64_t>(value.as_real() + 0.0) : value.as_bits();
  std::uint64_t mixed = value.as_list().size();
  for (const Value& item : value.as_list()) mixed = std::rotl((mixed ^ fingerprint(item)) * 0x9E37'79B9'7F4A'7C15U, 29);
  return mixed;
}

} // namespace archec::monitor
