// From a tree to lines. Each rule is rustfmt's, in its style of 2024 with `use_small_heuristics = "Max"`.
#pragma once

#include "layout/room.hpp"
#include "layout/tree.hpp"

#include <map>

namespace archec::embassy::layout {

class Printer {
public:
  Laid print(const Node& node, Room room);
  /// An `if` with its `else` on lines of their own. `after_else` says that "} else " stands before it.
  Laid control(const Node& node, Room room, bool after_else = false);

private:
  using Kind = Node::Kind;
  using Texts = std::vector<std::string>;

  // In printer.cpp
  Laid broken(const Node& node, Room room);
  Laid between(std::string_view before, const Node& node, std::string_view after, Room room);
  Laid assigned(const std::string& target, const Node& value, Room room);
  Laid assignment(const Node& node, Room room);
  Laid binding(const Node& node, Room room);
  Laid field(const Node& node, Room room);
  Laid index(const Node& node, Room room);

  // In printer_lists.cpp
  std::optional<Texts> each_of(std::span<const Node> nodes, Room room);
  Laid list(const Node& node, Room room);
  Laid hanging(const Node& node, std::span<const std::string> leading, Room room);
  Laid structure(const Node& node, Room room);
  Laid alternatives(const Node& node, Room room);

  // In printer_chains.cpp
  Laid operation(const Node& node, Room room);
  Laid operation_in_a_row(const Node& node, Room room);
  Laid pair(const Node& node, const std::string& sign, Room room);
  Laid link(const Node& node, Room room);
  Laid chain(const Node& node, Room room);
  Laid end_chain(Texts links, const Node& last, Room room, Room below);

  // In printer_blocks.cpp
  Laid block(std::span<const Node> statements, Room room);
  Laid as_statement(const Node& node, Room room);
  Laid condition_of(const Node& node, Room room);
  Laid closure(const Node& node, Room room);
  Laid match(const Node& node, Room room);
  Laid arm(const Node& node, Room room);
  Laid arm_head(const Node& node, Room room);

  /// While the last argument of a call is tried on the call's own line, no chain in it may be broken.
  bool keeps_chains_whole_ = false;
  /// Each level tries its parts in several ways, which would take exponential time.
  std::map<std::tuple<const Node*, Room, bool>, Laid> tried_;
};

/// Without any `&`, `-`, cast or `?` around it.
const Node& core_of(const Node& node);
/// Whether it ends in the call of a method.
bool is_method_call(const Node& node);

} // namespace archec::embassy::layout
