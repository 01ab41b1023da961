#include "monitors/tables.hpp"

namespace archec::embassy {
namespace {

using Kind = sys::Formula::Kind;
using Node = monitor::Progression::Node;

template <class All, class Write>
std::string slice_text(const All& all, const Write& write) {
  Texts items;
  for (const auto& item : all) items.push_back(write(item));
  return "&[" + joined(items) + "]";
}

std::string readers_text(std::span<const std::size_t> readers) {
  return slice_text(readers, [](std::size_t reader) { return std::to_string(reader); });
}

const char* operand_of(const codegen::Gate& gate) {
  if (gate.steady_operand) return "Steady";
  if (gate.edge_operand) return "Edge";
  return gate.event_operand ? "Message" : "Mixed";
}

std::string op_text(const codegen::Gate& gate) {
  constexpr std::array names{"Atom",  "Elapsed", "Not",     "And", "Or",       "Implies", "Surely",
                             "Rises", "Falls",   "Changes", "For", "Previous", "Once",    "Since"};
  const char* name = names.at(static_cast<std::size_t>(gate.kind));
  const std::size_t first = gate.reader.value_or(gate.left);
  const std::string bound = duration_text(gate.formula->bound.value_or(0));
  switch (gate.kind) {
  case Kind::Elapsed: return fmt::format("{}({}, {})", gate.formula->strict ? "Exceeded" : name, first, bound);
  case Kind::For: return fmt::format("For({}, {})", first, bound);
  case Kind::And:
  case Kind::Or:
  case Kind::Implies:
  case Kind::Since: return fmt::format("{}({}, {})", name, first, gate.right);
  default: break;
  }
  if (gate.kind == Kind::Once && gate.formula->bound)
    return fmt::format("OnceWithin({}, {}, monitor::Operand::{})", first, bound, operand_of(gate));
  return fmt::format("{}({})", name, first);
}

std::string gate_text(const codegen::Gate& gate) {
  const char* watching = gate.is_only_at_messages ? ".watched_at_messages()" : ".watched()";
  return fmt::format("monitor::Gate::new(monitor::Op::{}){}{}", op_text(gate),
                     gate.reads_captures ? ".per_trigger()" : "", gate.is_watched ? watching : "");
}

std::string node_text(const Node& node, std::span<const Node> all) {
  switch (node.kind) {
  case Node::Kind::Leaf:
  case Node::Kind::NegatedLeaf: return fmt::format("Leaf({}, {})", node.left, node.kind == Node::Kind::Leaf);
  case Node::Kind::And: return fmt::format("And({}, {})", node.left, node.right);
  case Node::Kind::Or: return fmt::format("Or({}, {})", node.left, node.right);
  case Node::Kind::Next:
    return fmt::format("Next {{ term: {}, operand: {}, rest: {} }}", node.term, node.left, all[node.right].term);
  case Node::Kind::RestOfStep: return fmt::format("RestOfStep {{ term: {}, operand: {} }}", node.term, node.left);
  default:
    return fmt::format("{}(monitor::Span {{ term: {}, left: {}, right: {}, length: {} }})",
                       node.kind == Node::Kind::Until ? "Until" : "Release", node.term, node.left, node.right,
                       duration_text(node.length));
  }
}

std::string future_text(const monitor::Progression& future, std::span<const std::size_t> keepers) {
  const auto node = [&](const Node& each) { return "monitor::Node::" + node_text(each, future.nodes()); };
  return fmt::format(
      "monitor::Future {{ nodes: {}, terms: {}, keepers: {}, shortest_length: {}, all_lengths: {}, counts_steps: {} }}",
      slice_text(future.nodes(), node), future.terms(), readers_text(keepers), duration_text(future.shortest_length()),
      duration_text(future.all_lengths()), future.counts_steps());
}

std::string method_text(const codegen::Monitor& monitor) {
  if (monitor.future) return fmt::format("progression(&{})", future_text(*monitor.future, monitor.captures));
  if (monitor.method == monitor::Method::Window)
    return fmt::format("Window {{ answer: {}, length: {}, awaits: {} }}", monitor.claim,
                       duration_text(monitor.length()), monitor.awaits());
  return fmt::format("Invariant {{ claim: {}, counts_each: {}, needs_every_answer: {} }}", monitor.claim,
                     monitor.counts_each, monitor.property.needs_every_answer);
}

std::string trigger_text(const codegen::Monitor& monitor) {
  if (!monitor.trigger) return "None";
  return fmt::format("{}({})", monitor.trigger_is_event ? "Event" : "Condition", *monitor.trigger);
}

} // namespace

std::string circuit_text(const codegen::Circuit& circuit) {
  return fmt::format("monitor::Circuit {{ gates: {}, settles: {}, lull: {} }}", slice_text(circuit.gates, gate_text),
                     circuit.settling.is_needed, duration_text(circuit.settling.lull));
}

std::string property_text(const codegen::WatchedCheck& check, std::size_t number, const codegen::Monitor& monitor) {
  return fmt::format("monitor::Property {{ id: {}, check: {}, circuit: {}, trigger: monitor::Trigger::{}, method: "
                     "monitor::Method::{}, clock_tests: {}, is_only_at_start: {}, is_partial: {} }}",
                     string_literal(check.check.id), number, circuit_text(monitor.circuit), trigger_text(monitor),
                     method_text(monitor),
                     monitor.reads_clock ? "Some(" + readers_text(monitor.clock_tests) + ")" : "None",
                     monitor.is_only_at_start(), !check.unwatched.empty());
}

} // namespace archec::embassy
