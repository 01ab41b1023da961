// A property's automaton, of which only those states and transitions are ever worked out that the system leads it to.
#pragma once

#include "search/rows.hpp"
#include "watch/claims.hpp"

#include <atomic>
#include <mutex>

namespace archec::verify {

/// Any thread may use it. The numbers of its states differ from run to run, and nothing depends on them.
class Automaton {
public:
  static constexpr std::uint32_t most_states = (1U << 26U) - 1;

  struct State {
    Recollection recollection;
    Nanoseconds calm_for = never;
  };
  struct Next {
    std::uint32_t state = 0;
    Marks marks = 0;
    Nanoseconds broken_after = 0;
  };

  /// Its first state is 0. Throws Unprovable.
  Automaton(const sys::System& system, const sys::Property& property);

  const Claims& claims() const { return claims_; }
  const Alphabet& alphabet() const { return alphabet_; }
  const State& operator[](std::uint32_t number) const;
  std::size_t bytes() const { return bytes_; }

  /// Spares one thread the lock, and the work, for what it has asked before.
  class Memo {
  public:
    explicit Memo(Automaton& automaton) : automaton_(automaton), letters_(automaton.alphabet().width) {}

    /// The letter says from which state. The result is good until the next call. Throws Halt.
    std::span<const Next> read(ConstRow letter, Signs& signs);
    const State& operator[](std::uint32_t number);

  private:
    Automaton& automaton_;
    Rows letters_;
    std::vector<std::uint32_t> ends_{0};
    std::vector<Next> all_;
    std::vector<const State*> states_;
  };

private:
  void read(ConstRow letter, std::vector<Next>& nexts, Signs& signs);
  std::uint32_t number_of(Recollection recollection);

  Claims claims_;
  Alphabet alphabet_;
  mutable std::mutex mutex_;
  std::deque<State> states_;
  std::map<std::vector<Word>, std::uint32_t> numbers_;
  std::atomic<std::size_t> bytes_ = 0;
};

} // namespace archec::verify
