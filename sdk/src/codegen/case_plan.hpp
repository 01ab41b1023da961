// All that code needs to run one case: its rig, and its expectations as tables of clauses with readers and circuits.
#pragma once

#include "codegen/watch.hpp"
#include "testing/clauses.hpp"

namespace archec::codegen {

class CasePlan {
public:
  struct Clause {
    const test::Clause& written;
    std::optional<std::size_t> reader; ///< If its piece is timeless.
    std::optional<Circuit> circuit;    ///< If its piece is not.
    std::uint32_t output = 0;
    std::size_t first_term = 0;        ///< Its terms stand in a row.
    std::size_t sameness = 0;          ///< Equal for events that ask the same.
    std::set<sys::ObservableId> reads; ///< These three are of its piece.
    bool is_steady = false;
    bool is_momentary = false; ///< It is an event.
  };
  /// Those of one expectation. The first is its whole condition.
  struct Clauses {
    std::size_t first = 0;
    std::size_t count = 0;
  };

  /// Adds to the Program, and has `monitors` observe all that the case reads.
  CasePlan(prog::Program& program, const sys::Case& of, Catalogue& plugins, Readers& monitors);

  /// How much the clause's event has to do with the value, from 0 up.
  int kinship(const Clause& event, sys::ObservableId value) const;
  /// That of `eventually` is the case's timeout.
  Nanoseconds duration_of(const sys::Expectation& expectation) const;
  /// The procedures of its driver that its expectations call, each with its call.
  std::map<prog::ProcedureId, const sys::Expr*> calls() const;

  const sys::Case& test;
  std::string skipped;               ///< Why it cannot run. If there is a reason, nothing else counts.
  std::optional<Diagnostic> mistake; ///< If that is a fault of the model, which stops it in the simulator too.
  std::unique_ptr<lower::Script> script;
  Readers readers;
  judge::Traffic traffic;
  test::Clauses written;
  std::deque<Clause> clauses;
  std::map<const sys::Expectation*, Clauses> expectations;
  std::vector<sys::ObservableId> values; ///< That they read, other than the clock.
  std::vector<std::size_t> verified;     ///< The numbers of the checks that it verifies.

private:
  void add(const sys::System& system, const sys::Expectation& expectation);
  void fill(const sys::System& system, Clause& clause);
  void have_observed(Readers& monitors) const;
};

/// The transitions that a `fire` may mean, in the order in which they are tried.
std::vector<const prog::Transition*> transitions_named(const prog::Program& program, const sys::Stimulus& fire);
/// All that can pass any port of a part.
std::set<sys::MessageId> messages_that_pass(const prog::Program& program);
/// Whether the simulator has anything to judge it by.
inline bool has_formula(const sys::Check& check) { return !check.properties.empty() && check.skipped.empty(); }

} // namespace archec::codegen
