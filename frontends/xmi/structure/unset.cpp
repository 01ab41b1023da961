// An attribute with no default starts at zero in a test, and at any value in a proof.
#include "structure/block.hpp"

namespace archec::xmi {
namespace {

/// What a machine is sure to do first.
model::Block first_actions(const model::State& machine) {
  const auto first = std::ranges::find(machine.children, true, &model::State::initial);
  if (first == machine.children.end()) return {};
  model::Block actions = first->entry;
  for (const model::Repeated<model::Transition>& each : machine.transitions) {
    const model::Transition& way = *each.item;
    if (!first->name.text.starts_with('(') || way.source->text != first->name.text) continue;
    if (!way.guard) append(actions, way.effect);
    break;
  }
  return actions;
}

/// Whether its value cannot depend on any of `unset`. A call may read anything.
bool is_known(const Expr& expr, const std::set<std::string>& unset) {
  return expr.op != Op::Call && (expr.op != Op::Name || !unset.contains(expr.text)) &&
         std::ranges::all_of(expr.operands, [&](const Expr& operand) { return is_known(operand, unset); });
}

/// Those that may be read before they are written. A property can read any, once the machine has started.
std::set<std::string> still_unset(const Block& block) {
  std::set<std::string> unset;
  for (const model::Variable& variable : block.unset) unset.insert(variable.name.text);
  for (const model::Action& action : block.made.machine ? first_actions(*block.made.machine) : model::Block()) {
    if (action.kind != model::Action::Kind::Assign || action.operands[0].op != Op::Name ||
        !is_known(action.operands[1], unset))
      break;
    unset.erase(action.operands[0].text);
  }
  return unset;
}

} // namespace

void leave_open(Block& block) {
  const std::set<std::string> unset = still_unset(block);
  for (const model::Variable& variable : block.unset) {
    if (!unset.contains(variable.name.text)) continue;
    const auto any = [&](const std::string& what, const model::TypeRef& type) {
      const Name name{block.members.names.unique("(" + what + " " + variable.name.text + ")"), variable.name.where};
      block.made.functions.push_back({.name = name, .result = type, .external = true});
      return call(name);
    };
    // In a test an `extern fn` gives its lowest value, which is zero only for a `bool`.
    const model::Action set = assign(variable.name, any("any", *variable.type));
    const bool is_flag = variable.type->name.text == "bool" && variable.type->lengths.empty();
    block.made.init.push_back(is_flag ? set : only_if(any("unknown", {{"bool", variable.name.where}}), {set}));
  }
}

} // namespace archec::xmi
