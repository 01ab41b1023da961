// A question's share in one search.
#pragma once

#include "search/graph.hpp"
#include "search/lookout.hpp"

namespace archec::verify {

/// When a run is observed though it takes none of the slice's steps.
enum class Quiet : std::uint8_t {
  Never,
  /// Nothing that can be told from a quiet observation matters, so this stands for all steps that the question cannot
  /// see. The slice then has every run of the system, and some more.
  Anytime,
  /// Once the run has stopped for good, which fairness allows only if no `sometime` is enabled.
  Stopped,
  /// While nothing is under way. The run may go on after it.
  Idle,
};

/// How the search is to go about it.
struct Manner {
  Quiet quiet = Quiet::Never;
  bool needs_graph = false;
  bool counts_time = false;     ///< The lookouts are told of waits.
  bool finds_dead_ends = false; ///< And nothing else, which allows more reduction.
  bool may_reduce = false;      ///< The order of steps that it cannot see means nothing to it.
  bool counts_steps = false;    ///< Even one that changes nothing.
  // With neither, the lookouts are told of the moves that can change what the question reads.
  bool sees_all_steps = false;
  bool sees_no_step = false;
};

class Watch {
public:
  virtual ~Watch() = default;

  virtual std::unique_ptr<Lookout> post(engine::Engine& engine) = 0;
  virtual bool listens_to(sys::MessageId /*message*/) const { return false; }
  /// Once the search has ended with no counterexample. A graph that is not whole lacks the edges of some states.
  virtual std::optional<Route> examine(const Graph& /*graph*/, Signs& /*signs*/) { return std::nullopt; }
  /// Of what it keeps beside the states.
  virtual std::size_t bytes() const { return 0; }

  Manner manner;
};

} // namespace archec::verify
