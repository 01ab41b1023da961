// Any formula that looks ahead, judged by progression: each observation turns what is owed into what is still owed.
#pragma once

#include "monitor/debt.hpp"
#include "monitor/gate.hpp"

namespace archec::monitor {

class Progression {
public:
  /// The circuit's outputs at one observation.
  struct Sight {
    Moment moment;
    const std::vector<Cell>& outputs;
    /// The moment `repeats`, and events of its step still hold. They have asked for their responses already.
    bool echoes = false;
  };
  enum class Standing : std::uint8_t { Held, Broken, Unknown, Open };
  struct Node {
    /// `RestOfStep` is the right of a `Next`, whose operand must hold at every observation of the next step.
    enum class Kind : std::uint8_t { Leaf, NegatedLeaf, And, Or, Next, RestOfStep, Until, Release };
    Kind kind = Kind::Leaf;
    std::uint32_t left = 0; ///< A leaf's is its output.
    std::uint32_t right = 0;
    std::uint32_t term = 0;
    Nanoseconds length = never;
  };

  /// The pieces that do not look ahead go into the circuit.
  Progression(const sys::Formula& claim, Leaves& circuit);

  /// What is owed after this observation, if the claim is made at it.
  void start(const Sight& sight, Debt& debt);
  void advance(const Sight& sight, Debt& debt);

  /// At an observation that `repeats`: whether it brings anything that the claim asks of the present.
  bool has_news() const { return has_news(root_); }

  Standing standing(const Debt& debt) const;
  /// When the run ends. What need never end has held; anything else that is owed stays open.
  static Standing standing_at_end(const Debt& debt);
  Nanoseconds deadline(const Debt& debt) const;
  void postpone(Debt& debt, Nanoseconds delay) const;

  /// Operands come first, and the claim last.
  std::span<const Node> nodes() const { return nodes_; }
  /// Term 0 stands for something that was unknown, and so can never be paid or refused.
  static constexpr std::size_t unknown_term = 0;
  std::size_t terms() const { return terms_.size(); }
  /// Those with no deadline, of an `until` or else of a `release`.
  std::vector<std::size_t> endless_terms(bool of_until) const;

  bool has_deadlines() const { return has_deadlines_; }
  /// Of the deadlines that take any time; `never` if none does.
  Nanoseconds shortest_length() const { return shortest_length_; }
  /// Nothing that a deadline decides takes longer than this.
  Nanoseconds all_lengths() const { return all_lengths_; }
  /// Whether a step that shows nothing new can change a debt.
  bool counts_steps() const { return counts_steps_; }
  /// Whether some debt has outgrown the limit, after which none can be trusted.
  bool overflowed() const { return overflowed_; }

private:
  class Scratch;

  std::uint32_t add(const sys::Formula& formula, bool negated, bool nested, Leaves& circuit);
  std::uint32_t add_term(Node node);
  bool has_news(std::uint32_t number) const;
  void unfold(std::uint32_t number, const Sight& sight, Debt& debt);
  void resume(const Node& node, Nanoseconds deadline, const Sight& sight, Debt& debt, bool echoes);
  void resume_next(const Node& node, const Sight& sight, Debt& debt);
  void resume_term(std::size_t term, Debt::Strength strength, const Sight& sight, Debt& debt);
  void combine(Debt& debt, bool both, const Debt& other);
  Nanoseconds deadline_of(std::size_t term, Debt::Strength strength) const;

  const Leaves& circuit_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> terms_{0};
  bool has_deadlines_ = false;
  Nanoseconds shortest_length_ = never;
  Nanoseconds all_lengths_ = 0;
  bool counts_steps_ = false;
  bool overflowed_ = false;
  std::uint32_t root_;

  std::deque<Debt> scratch_;
  std::size_t scratch_used_ = 0;
};

} // namespace archec::monitor
