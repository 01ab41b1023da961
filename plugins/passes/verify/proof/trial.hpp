// One duty, tried with no fault and then under each set of failure modes.
#pragma once

#include "proof/duties.hpp"
#include "proof/prover.hpp"

namespace archec::verify {

class Trial {
public:
  /// A smallest set of failure modes under which the duty fails.
  struct Cut {
    Modes modes;
    const Question* question = nullptr;
    Outcome outcome;
  };

  Trial(const Duty& duty, Prover& prover, Modes modes);

  /// Goes on with what is not settled, which may take so long in all.
  void run(Clock::time_point deadline);
  /// How many searches it still needs, as far as it can tell.
  std::int64_t unsettled() const;

  const Duty& duty() const { return duty_; }
  /// In the order of their sizes.
  std::span<const Cut> cuts() const { return cuts_; }
  /// Why there may be further cuts; empty if there are none.
  std::string doubt() const;
  /// The sets of modes that were not settled. An empty one stands for any.
  std::vector<Modes> open_sets() const;
  /// Of the searches that decided it.
  std::uint64_t states() const;
  /// Of a trial with no cut and no doubt: "proved over 12 states, given a tick of 1ms".
  std::string proof() const;

private:
  using Key = std::pair<Modes, std::size_t>; ///< With the position of a question.

  /// False if time ran out before it came to them all.
  bool try_sets(std::size_t size, Clock::time_point deadline);
  void settle(const Modes& modes, std::size_t question, Clock::time_point deadline);
  void shorten(Cut& cut, Clock::time_point deadline);
  bool holds_cut(const Modes& modes) const;

  const Duty& duty_;
  Prover& prover_;
  Modes modes_;
  std::size_t most_faults_;
  std::vector<Modes> bearing_; ///< For each question, the modes that can influence it.
  std::map<Key, Outcome> outcomes_;
  std::vector<Cut> cuts_;
  bool has_tried_all_ = false;
};

} // namespace archec::verify
