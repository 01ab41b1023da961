// The truth of formulas at each observation of an endless run. A monitor cannot tell that, since its runs end, and it
// would be too slow to make one for each timeline that is tried. The past is read by the monitors' own gates.
#pragma once

#include "meaning/timeline.hpp"

#include "eval/evaluator.hpp"
#include "monitor/gate.hpp"

namespace archec::meaning {

using monitor::Truth;

class Reading {
public:
  using NodeId = std::uint32_t;
  struct Node : monitor::GateLogic {
    bool has_future = false;
  };
  /// A property's nodes.
  struct Statement {
    std::optional<NodeId> trigger;
    NodeId claim = 0;
    bool at_start = false;
  };

  /// The bare system and the properties must outlive it.
  Reading(const sys::System& bare, Atoms events, std::span<const sys::Property> properties);
  Reading(const Reading&) = delete;
  Reading& operator=(const Reading&) = delete;

  void read(const Run& run);

  std::span<const Statement> statements() const { return statements_; }
  std::span<const monitor::Moment> moments() const { return moments_; }
  const Node& node(NodeId id) const { return nodes_[id]; }
  Truth truth(NodeId id, std::size_t at) const { return truths_[at * nodes_.size() + id]; }

  std::size_t truths_read() const { return truths_read_; }

  bool is_claimed(const Statement& statement, std::size_t at) const;
  /// The first observation at which its claim is made and is false.
  std::optional<std::size_t> first_broken(const Statement& statement) const;
  /// The observation that `next` speaks of.
  std::size_t next_step(std::size_t at) const;

private:
  NodeId add(const sys::Formula& formula);
  monitor::GatePass observe(monitor::Moment moment);
  void look_until(Nanoseconds time, const monitor::GatePass& step, bool had_event);
  Truth look_ahead(const Node& node, std::size_t at) const;
  Truth until(const Node& node, std::size_t at) const;

  const sys::System& bare_;
  Atoms events_;
  std::vector<Node> nodes_; ///< Operands come first.
  std::vector<Statement> statements_;
  monitor::Settling settling_;
  std::vector<Value> observed_;
  eval::Evaluator evaluator_;
  std::size_t truths_read_ = 0;

  // Of the latest run:
  std::vector<monitor::Cell> cells_;
  std::vector<monitor::Moment> moments_;
  std::vector<Truth> truths_;
  std::size_t last_round_ = 0;
  Nanoseconds period_ = 0;
};

} // namespace archec::meaning
