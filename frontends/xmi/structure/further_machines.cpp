// A block's further machines share its attributes and ports in UML. Here each is a component with copies of them.
#include "structure/block.hpp"

namespace archec::xmi {
namespace {

bool acts(const model::Block& actions);

/// Whether it may write an attribute or send. The names in parentheses are the machine's own.
bool acts(const model::Action& action) {
  using Kind = model::Action::Kind;
  if (action.kind == Kind::Assign || action.kind == Kind::AddTo || action.kind == Kind::SubtractFrom)
    return !action.operands[0].text.starts_with('(');
  if (action.kind != Kind::Call) return acts(action.body) || acts(action.otherwise);
  const std::vector<Expr>& call = action.operands[0].operands;
  return call.empty() || (call[0].text != "raise" && call[0].text != "goto");
}

bool acts(const model::Block& actions) {
  return std::ranges::any_of(actions, [](const model::Action& action) { return acts(action); });
}

bool acts(const model::State& state) {
  return acts(state.entry) || acts(state.exit) ||
         std::ranges::any_of(state.transitions, [](const auto& each) { return acts(each.item->effect); }) ||
         std::ranges::any_of(state.children, [](const model::State& child) { return acts(child); });
}

/// A function may write from inside any expression.
bool acts(const Block& block) {
  return (block.made.machine && acts(*block.made.machine)) || (block.base != nullptr && acts(*block.base)) ||
         std::ranges::any_of(block.made.functions, [](const model::Function& each) { return acts(each.body); });
}

} // namespace

void doubt_further_machines(Translation& t, Blocks& blocks) {
  for (Block& further : blocks.all) {
    const Element& machine = *further.element;
    if (!machine.is("StateMachine") || blocks.find(machine.parent) == nullptr) continue;
    t.ledger.loosen("further machine of a block", machine,
                    "it is a component of its own, with copies of the block's attributes and ports");
    for (Block& other : blocks.all) {
      if (&other == &further || std::ranges::count(other.lineage, machine.parent) == 0) continue;
      if (acts(further)) withhold_proofs(other.made, "a further machine of the block", machine.where);
      if (acts(other)) withhold_proofs(further.made, "the rest of the machine's block", other.element->where);
    }
  }
}

} // namespace archec::xmi
