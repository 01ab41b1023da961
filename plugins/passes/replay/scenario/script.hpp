// A case's lines in the order of time, on their way to its file.
#pragma once

#include "system/system.hpp"

#include <iosfwd>

namespace archec::replay {

/// A simulation reaches a state a little before or after the log does. So a state is expected `slack` after the log
/// shows it, or halfway through its stay if that is sooner. `within` would not do: it lets time pass, perhaps beyond
/// the next send. Lines wait here only until no expectation can come before them.
class Script {
public:
  Script(const sys::System& system, Nanoseconds slack, std::ostream& out) : system_(system), slack_(slack), out_(out) {}

  void send(std::string statements, Nanoseconds now);
  /// `active` are the innermost states that the part is now known to be in.
  void states(sys::PartId part, std::span<const sys::StateId> active, Nanoseconds now);
  void finish(Nanoseconds end);

  std::uint64_t expectations() const { return expectations_; }

private:
  struct Turn {
    Nanoseconds time = 0;
    bool expects = false; ///< An expectation runs all that is due in its instant, so the sends come first.
    std::uint64_t number = 0;
    auto operator<=>(const Turn&) const = default;
  };
  struct Stay {
    Nanoseconds from = 0;
    Turn expected;
  };

  Turn add(Nanoseconds time, bool expects, std::string text);
  void end_stay(const Stay& stay, Nanoseconds now);
  void write_before(Nanoseconds time);

  const sys::System& system_;
  Nanoseconds slack_;
  std::ostream& out_;
  std::map<Turn, std::string> waiting_;
  std::map<sys::PartId, std::map<sys::StateId, Stay>> stays_;
  std::uint64_t lines_ = 0;
  std::uint64_t expectations_ = 0;
};

} // namespace archec::replay
