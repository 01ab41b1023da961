// Runs one step of a component in every way that it can go, when not all its values are known.
#pragma once

#include "interfaces/code/relevance.hpp"
#include "interfaces/code/unknowns.hpp"

#include <boost/container/small_vector.hpp>

namespace archec::interfaces {

/// A component between two steps.
struct Snapshot {
  std::vector<Value> scalars; ///< Of the variables that matter. One that is unknown may have any value.
  std::vector<bool> timers;   ///< Whether each runs.
};

struct Outcome {
  Snapshot after;
  std::vector<const prog::Statement*> sends;
  bool was_taken = false; ///< A handler ran or a transition fired, before the step settled.
  Value result;
};

class Stepper {
public:
  Stepper(const prog::Program& program, const prog::Component& component);

  Snapshot initial() const;
  /// Where the variable's scalars start and end in a Snapshot.
  std::pair<std::size_t, std::size_t> scalars_of(std::size_t variable) const {
    return {offsets_[variable], offsets_[variable + 1]};
  }
  /// Its parameter, if it has one, may be anything. Throws TooLarge once all calls together have taken too long.
  std::vector<Outcome> outcomes_of(prog::ProcedureId step, const Snapshot& before);

private:
  using Scalars = boost::container::small_vector<Scalar, 1>;
  struct Frame { // NOLINT(bugprone-exception-escape): small_vector's move is noexcept, and never allocates
    const prog::Unit& unit;
    const prog::Procedure& procedure;
    std::vector<Scalars> locals;
    Scalars result;
  };

  // In stepper.cpp
  Frame frame_for(const prog::Unit& unit, const prog::Procedure& procedure) const;
  void restore(const Snapshot& snapshot);
  /// These give false once the procedure has returned.
  bool run(const prog::Block& block, Frame& frame);
  bool run(const prog::Statement& statement, Frame& frame);
  bool run_switch(const prog::Statement& statement, Frame& frame);
  bool run_repeat(const prog::Statement& statement, Frame& frame);
  void call(const prog::Statement& statement, Frame& frame);
  void spend(std::size_t work);

  // In values.cpp
  Scalars value(const prog::Expr& expr, Frame& frame);
  Scalar operation(const prog::Expr& expr, Frame& frame);
  Scalar conversion(const prog::Expr& expr, const Scalar& operand);
  Scalar any_result(const prog::Expr& expr);
  bool holds(const prog::Expr& condition, Frame& frame);
  /// Where a member or an element starts in its whole.
  std::size_t offset_in_whole(const prog::Expr& piece, Frame& frame);
  Scalar* place(const prog::Expr& target, Frame& frame);
  void store(const prog::Expr& target, const Scalars& scalars, Frame& frame);
  void add_constant(const Value& value, prog::TypeId type, Scalars& scalars) const;

  const prog::Types& types_;
  const prog::Component& component_;
  Relevance relevance_;
  std::vector<std::size_t> offsets_;       ///< For each variable, and one past the last.
  std::vector<prog::TypeId> scalar_types_; ///< Of a Snapshot's.
  std::size_t work_ = 0;

  // Of the run that is being made.
  Unknowns unknowns_;
  std::vector<Scalar> memory_;
  Outcome outcome_;
  bool is_settling_ = false;
};

} // namespace archec::interfaces
