// SysML gives no order to regions that fire together, and Arche the order written.
#include "native/machine.hpp"

namespace archec::sysml {
namespace {

struct Access {
  std::set<std::string> touched;
  std::set<std::string> written;

  void add(const Expr& expr) {
    if (expr.op == Op::Name) touched.insert(expr.text);
    for (const Expr& operand : expr.operands) add(operand);
  }

  void add(const model::Block& block) {
    for (const model::Action& action : block) {
      for (const Expr& operand : action.operands) add(operand);
      add(action.body);
      add(action.otherwise);
      using enum model::Action::Kind;
      if (action.kind != Assign && action.kind != AddTo && action.kind != SubtractFrom) continue;
      const Expr* variable = action.operands.data();
      while (!variable->operands.empty()) variable = variable->operands.data();
      written.insert(variable->text);
    }
  }

  bool disturbs(const Access& other) const {
    return std::ranges::any_of(written, [&](const std::string& name) { return other.touched.contains(name); });
  }
};

} // namespace

void Machine::note_races() {
  const auto lies_in = [](const Node* node, const Node* outer) {
    while (node != nullptr && node != outer) node = node->parent;
    return node != nullptr;
  };
  // The outermost state around `end` that a transition between the two leaves or enters.
  const auto crossed = [&](const Node* end, const Node* other) {
    while (!lies_in(other, end->parent)) end = end->parent;
    return end;
  };
  std::vector<Access> accesses;
  for (const Made& made : transitions_) {
    Access& access = accesses.emplace_back();
    if (made.transition.guard) access.add(*made.transition.guard);
    access.add(made.transition.effect);
    const Node* left = crossed(made.source, made.target);
    const Node* entered = crossed(made.target, made.source);
    for (const auto& [frame, node] : nodes_) {
      if (lies_in(node, left)) access.add(node->state.exit);
      if (lies_in(node, entered)) access.add(node->state.entry);
    }
  }
  for (std::size_t i = 0; i < transitions_.size(); ++i)
    for (std::size_t k = 0; k < transitions_.size() && !accesses[i].written.empty(); ++k) {
      const Made& one = transitions_[i];
      const Made& other = transitions_[k];
      if (one.signal != other.signal || !can_be_one(one.transition.trigger, other.transition.trigger)) continue;
      const Node* side = crossed(one.source, other.source);
      if (!side->state.is_region || lies_in(other.source, side) || lies_in(one.source, other.source) ||
          !accesses[i].disturbs(accesses[k]))
        continue;
      const Location where = one.transition.where;
      t_.ledger.skip(
          "concurrency of regions", {one.written->name.text, where},
          "it writes what another region uses on the same trigger, and archec runs them in the order written");
      blueprint_.leave_out("the transition", where, "races with one in another region");
    }
}

} // namespace archec::sysml
