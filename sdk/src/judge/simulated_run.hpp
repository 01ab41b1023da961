// The verdicts on a run that tells who sent and who received each message, as a simulation does.
#pragma once

#include "monitor/engine.hpp"
#include "system/passage.hpp"

#include <archec/findings.hpp>

#include <memory>

namespace archec::judge {

/// For each step: `advance_to` its time, tell what it shows, then `step`. It allocates nothing once warmed up.
/// Variables and states are set in `engine()` by the caller; this supplies every observable that has a message.
class SimulatedRun {
public:
  enum class Scope : std::uint8_t {
    Formulas, ///< Requirements, chains and contracts: one result for each of `System::checks`, in that order.
    All,      ///< Those, and then the built-in checks that replay makes.
  };

  SimulatedRun(const sys::System& system, Scope scope);
  ~SimulatedRun();

  monitor::Engine& engine();
  /// Once, after any further watchers have been added to the engine.
  void prepare();
  /// If not, the message's passages may come with no fields.
  bool reads_fields(sys::MessageId message) const;

  void advance_to(Nanoseconds time);
  /// `p sends M`: before any fault.
  void sends(const sys::Passage& passage);
  /// `M` and `M.field`: after the faults at the sending port.
  void publishes(const sys::Passage& passage);
  /// `p receives M`. A composite that only `passes_on` a message does not add to `received("M")`.
  void receives(const sys::Passage& passage, bool passes_on);
  void step();

  std::vector<Result> conclude(const std::string& pass, Nanoseconds end);

private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

} // namespace archec::judge
