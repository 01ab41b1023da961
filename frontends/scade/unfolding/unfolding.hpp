// Writes one instance of an operator, or a constant, into a Cycle. Its types have been checked.
#pragma once

#include "../output/type_names.hpp"
#include "../typing/typing.hpp"
#include "cycle.hpp"

namespace archec::scade {

/// What all instances in one cycle share.
struct Workshop {
  Library& library;
  TypeNames& type_names;
  Cycle& cycle;
  std::vector<const Operator*> calling;
  std::map<std::pair<const Clock*, std::string>, Flow> previous; ///< `pre x`, so that it is kept once.
};

class Unfolding {
public:
  /// Fills the cycle of an operator that is not generic.
  static void root(Workshop& workshop, const Operator& root);
  static model::Expr constant(Workshop& workshop, const Constant& constant);

private:
  using Kind = Expr::Kind;
  struct Scope;

  /// Where an expression stands.
  struct Place {
    Scope* scope;
    const Clock* clock;
    model::Expr needed; ///< Whether its value counts in this cycle, and so whether it may meet a run-time error.
    bool starts_active; ///< Whether it is in the initial states.

    Place on(const Clock& other) const { return {scope, &other, other.active, false}; }
    /// For what is remembered or given to a node: that is worked out whichever way an `if` around it goes.
    Place strict() const { return {scope, clock, clock->active, starts_active}; }
  };

  struct Declared {
    const Variable* variable;
    Place place;
    Flow whole;
    std::optional<Flow> last;
    std::optional<Flow> fallback;
    std::vector<model::Expr> emissions;
  };

  /// Inside a state or a branch, a shared flow is the value that it has there, and depends on no other state.
  struct Binding {
    Flow flow;
    Declared* declared;
  };

  struct Scope {
    const Scope* outer = nullptr;
    std::map<std::string, Binding> bindings;
    std::deque<Declared> declared;

    const Binding* find(const std::string& name) const;
  };

  /// The values that the ways through a control block give to each flow that it defines.
  using Options = std::map<std::string, std::vector<Option>>;

  struct Automaton;

  Unfolding(Workshop& workshop, const Instance& instance, Typed typed)
      : workshop_(workshop), cycle_(workshop.cycle), instance_(instance), typed_(std::move(typed)) {}

  // blocks.cpp
  Flows body(Flows arguments, const Place& caller);
  void declare(const std::vector<Variable>& variables, const Place& place, Flows given = {});
  void finish(Scope& scope);
  void equation(const Equation& equation, const Place& place);
  void claim(const Equation& equation, const Place& place);
  model::Expr test(const Expr& condition, const Place& place);

  // branches.cpp
  void activate(const Equation& equation, const Place& place);
  /// `place` has a new scope. Each of `all` that the block does not define takes its default.
  void enter(const Block& block, const Place& place, std::span<const Name> all, Options& options,
             const std::set<std::string>& overridden = {});
  void merge(const Equation& equation, const Place& place, Options options);

  // automata.cpp, transitions.cpp
  void automaton(const Equation& equation, const Place& place);
  void select_state(Automaton& automaton);
  void try_strong(Automaton& automaton);
  void run_state(Automaton& automaton, std::size_t index, const Clock& clock);
  void remember_state(Automaton& automaton);
  void define_restarts(const Automaton& automaton);
  void try_in_order(const std::vector<Transition>& transitions, const Place& place, Automaton& automaton,
                    std::size_t source, bool is_strong, const std::vector<Name>& defined);

  // delays.cpp
  Flows delayed(const Expr& expr, const Place& place);
  Flow previous(Flow flow, const Clock& clock, Location where);
  static Flow first_then(Flow first, Flow later, const Clock& clock);
  Flow times(const Expr& expr, const Place& place);
  const Flow& last_of(Declared& declared);
  const Flow& default_of(Declared& declared);

  // expressions.cpp
  Flows flows(const Expr& expr, const Place& place);
  Flows flows(std::span<const Expr> exprs, const Place& place);
  Flow one(const Expr& expr, const Place& place) { return std::move(flows(expr, place)[0]); }
  Flow single(const Expr& expr, const Place& place);
  Flow flow_named(const Expr& expr, const Place& place);
  Flows cases(const Expr& expr, const Place& place);
  model::Expr matches(const Flow& subject, const Expr& pattern, const Place& place);
  Place only_if(model::Expr condition, const Place& place);

  // aggregates.cpp
  Flow aggregate(const Expr& expr, const Place& place);
  Flows items_of(Flow whole);
  Flow array_of(Flows items, Location where);
  Flow structure(const Expr& expr, const Place& place);
  Flow structure_of(const Type* type, Flows fields, Location where);
  Flow lookup(const Expr& expr, const Place& place);
  Flow updated(Flow whole, std::span<const Expr> path, Flow value, const Place& place);

  // calls.cpp. The operator runs `on` a clock that may be slower than that of its conditions and defaults.
  Flows apply(const Expr& called, Flows arguments, const Place& place, const Place& on);
  Flows iterate(const Expr& iterator, Flows arguments, const Place& place, const Place& on);
  Flows activated(const Expr& called, Flows arguments, const Place& place, const Place& on);
  Flows restarted(const Expr& called, Flows arguments, const Place& place, const Place& on);

  Workshop& workshop_;
  Cycle& cycle_;
  const Instance& instance_;
  Typed typed_;
};

} // namespace archec::scade
