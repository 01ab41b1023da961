// Lowers the actions and expressions of one body. Calls and quantifiers become statements before the one that uses
// them.
#pragma once

#include "program/statements.hpp"

namespace archec::lower {

using namespace prog; // NOLINT(google-build-using-namespace): all of lowering is about making these.

/// What a body's names and effects mean where it stands. Elaboration lets none stand where it has no meaning.
class Place {
public:
  Place(Program& program, UnitBuilder& unit) : program(program), unit(unit) {}
  virtual ~Place() = default;

  /// A Variable, an InState or an Observed.
  virtual Expr read(const sys::Expr& name);
  /// The function that a CallOwn or a CallPart names.
  virtual const sys::Function& function_of(const sys::Expr& call);
  virtual Callee callee_of(const sys::Expr& call, std::span<const Expr> arguments);
  virtual void send(const sys::Action& action, Expr fields, Block& out);
  /// A Raise or a Goto.
  virtual void ask(const sys::Action& action, Block& out);

  Program& program;
  UnitBuilder& unit;
};

class BodyLowering {
public:
  /// `actions` are all of the body's. The procedure has its parameters and its result already.
  BodyLowering(Place& place, Procedure& procedure, const sys::Body& body);
  /// For expressions that stand in no body.
  BodyLowering(Place& place, Procedure& procedure);

  /// The fields of the message that triggered the step.
  void set_trigger(std::optional<Expr> fields) { trigger_ = std::move(fields); }
  /// The first of the body's locals are the procedure's parameters.
  void take_parameters();
  /// The body's locals become variables, so that they last across an `await`.
  void keep_locals(std::string prefix) { kept_prefix_ = std::move(prefix); }

  Block actions(std::span<const sys::Action> actions);
  void action(const sys::Action& action, Block& out);
  /// What must be done before it can be read goes into `out`.
  Expr value(const sys::Expr& expr, Block& out);
  /// A duration for a timer.
  Expr delay(const sys::Expr& expr, Block& out);
  /// The variable of a `for`.
  Expr counter_of(const sys::Action& loop);
  Expr temporary(TypeId type, std::string name = "value");

private:
  // In actions.cpp
  void assignment(const sys::Action& action, Block& out);
  void send(const sys::Action& action, Block& out);
  void print(const sys::Action& action, Block& out);
  Expr declare(std::uint32_t slot, TypeId type);

  // In values.cpp
  std::vector<Expr> values(std::span<const sys::Expr> exprs, Block& out);
  Expr place(const sys::Expr& target, Block& out);
  Expr saved(Expr value, Block& out);
  Expr selection(const sys::Expr& expr, Block& out);
  Expr indexable(Expr array, Location where);
  Expr arithmetic(const sys::Expr& expr, Block& out);
  Expr logic(const sys::Expr& expr, Block& out);
  Expr choice(const sys::Expr& expr, Block& out);
  Expr quantifier(const sys::Expr& expr, Block& out);
  /// Nothing, if its result is not `wanted`.
  Expr call(const sys::Expr& expr, Block& out, bool wanted = true);

  Place& place_;
  Types& types_;
  Procedure& procedure_;
  const sys::Body* body_ = nullptr;
  std::optional<Expr> trigger_;
  std::optional<std::string> kept_prefix_;
  std::map<std::uint32_t, Expr> locals_;
  std::map<std::uint32_t, std::uint32_t> assignments_; ///< How many each local has.
};

/// Whether it reads a field of the trigger.
bool reads_trigger(const sys::Expr& expr);
bool reads_trigger(const sys::Body& body);

// In functions.cpp

/// The function as a procedure of the place's unit, which gets it the first time. One that takes sequences is there
/// once for each length that it is given.
ProcedureId function_in(Place& place, const sys::Function& function, std::uint32_t index,
                        std::span<const Expr> arguments);
bool takes_sequence(const Types& types, const sys::Function& function);
/// The type itself, unless it is a sequence: then an array as long as the value.
TypeId sized_for(Types& types, TypeId type, const Expr& value);

} // namespace archec::lower
