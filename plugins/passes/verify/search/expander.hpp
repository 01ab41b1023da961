// All that can come next from a state: which moves may be made, and when time passes.
#pragma once

#include "search/mover.hpp"
#include "search/rows.hpp"

namespace archec::verify {

struct Arc {
  Marks marks = 0;
  MoveId move = 0;
  StateId to = none; ///< For whoever looks the row up.
};

/// Of one state or of several, in order.
struct Successors {
  void clear() {
    arcs.clear();
    deeds.clear();
  }
  Row row(std::size_t position) { return &rows[position * width]; }

  std::size_t width = 1;
  std::vector<Arc> arcs;
  std::vector<std::uint64_t> rows; ///< One for each arc, and perhaps more that mean nothing.
  bool keeps_deeds = false;
  std::vector<Deed> deeds; ///< One for each arc, if they are kept.
};

class Expander {
public:
  Expander(const Space& space, const Limits& limits);

  /// These append. Equal states give equal successors in equal order. They throw Outgrown and Halt.
  void start(Successors& out);
  void expand(ConstRow state, Successors& out);

  const Word* memory_in(ConstRow state) {
    space_.packing.unpack(state, mover_.engine());
    return memory_;
  }
  Signs signs() { return mover_.lookout().signs; }
  /// Whether it has left out the moves of some cluster.
  bool has_reduced() const { return has_reduced_; }

private:
  using Plan = Space::Plan;

  void find_due();
  bool reduce();
  bool is_unseen(std::uint32_t cluster) const;
  void make_due(std::uint32_t cluster);
  void make_optional(std::uint32_t cluster);
  bool is_ready(const Plan& attempt) const {
    return ((memory_[attempt.source] ^ attempt.source_is) | memory_[attempt.suspended]) == 0;
  }
  bool may_come(const Plan& input) const { return input.made.get(state_) == 0 && space_.is_late.get(state_) == 0; }

  void make(const Plan& plan);
  void add_sequel(const Plan& plan, std::size_t sequel, bool is_step, std::size_t first);
  void note_made(const Plan& plan, Row next) const;
  void insist(const Plan& plan, std::size_t first);
  void observe_quiet();
  void pass_time();
  void find_dead_end();
  bool would_change(const Plan& input);

  Row new_row(ConstRow like);
  void add(MoveId move, Marks marks, Nanoseconds then_waits = 0);

  const Space& space_;
  const Limits& limits_;
  std::size_t width_;
  Mover mover_;
  Lookout& lookout_;
  const Word* memory_;
  std::vector<std::uint64_t> moved_; ///< After a move, before the lookout has had its say.
  std::vector<const Plan*> ready_;
  bool has_reduced_ = false;

  // Of the state that is being expanded:
  ConstRow state_ = nullptr;
  Successors* out_ = nullptr;
  std::vector<const Plan*> due_;
  std::vector<const Plan*> due_last_;
  bool has_changed_ = false;  ///< A move has led to another state, or would at a later time.
  bool has_moved_ = false;    ///< One that is no input has.
  bool is_broken_ = false;    ///< One has broken the question, so no other need be tried.
  bool has_sent_ = false;     ///< A move has sent something.
  bool is_insisting_ = false; ///< A `sometime` is enabled.
};

} // namespace archec::verify
