// A procedure's statements in C.
#pragma once

#include "code/expressions.hpp"

#include "codegen/tidying.hpp"

namespace archec::c {

class Body;

/// All that the files of one target share.
struct Project {
  Project(prog::Program& of, bool defensive)
      : program(of), system(of.system), types(of, names), is_defensive(defensive) {}

  /// "struct brakes_queue_s". No struct goes without a tag or a type's name, since MISRA checkers confuse those.
  std::string tagged(const std::string& stem) { return "struct " + names.add(stem, "_s"); }

  prog::Program& program;
  const sys::System& system;
  codegen::Identifiers names{is_reserved}; ///< Those of file scope, in any file.
  Types types;
  bool is_defensive;
};

/// What a unit's variables, calls and effects are in C.
class Scope {
public:
  virtual ~Scope() = default;

  /// A Variable, an Observed, a Known or a HasRoom.
  virtual Code read(const prog::Expr& expr, Source& out) = 0;
  virtual const prog::Procedure& procedure_of(const prog::Callee& callee) const = 0;
  /// The call, given the arguments that the procedure has. What must come before it goes into the body.
  virtual std::string call(const prog::Callee& callee, Texts arguments, Body& body) = 0;
  /// Any statement that speaks of a timer, a port, a part or a choice.
  virtual void effect(const prog::Statement& statement, Body& body) = 0;
};

/// As C wants it: with one exit, and with checks of what the user's functions give.
codegen::Tidied shaped(const prog::Types& types, const prog::Procedure& procedure, const Scope& scope);
/// Gives each scalar in the place a value that its type has, if C can hold others there; that is a run-time error.
prog::Block checks_of(const prog::Types& types, const prog::Expr& place, Location where);

class Body final : private Leaves {
public:
  /// `taken` are the names that the function has already.
  Body(Source& out, Project& project, Scope& scope, const codegen::Tidied& code, const Texts& taken = {});

  /// Their declarations. An array or a struct is passed by its address.
  Texts parameters();
  /// In place of a declaration: it is this place.
  void give_parameter(std::uint32_t index, std::string place) { locals_[index].name = std::move(place); }
  void write() { block(procedure_.body); }

  Source& out() { return out_; }
  Expressions& expressions() { return expressions_; }
  /// Declares a variable, with `= initial` unless that is empty, and gives its name.
  std::string temporary(const std::string& type, const std::string& name, const std::string& initial = "");
  /// Of a value with the C type of `type`; empty if that is. If it `may_change` meanwhile, a variable is copied.
  std::string address(const prog::Expr& value, prog::TypeId type, bool may_change, const std::string& name = "value");
  /// Assigns what `value` gives for the target's type, or declares the target with that.
  void put_into(const prog::Expr& target, const std::function<std::string(Scalar)>& value);
  /// For an array or a struct. The value does not read the place.
  void store(const std::string& place, prog::TypeId type, const prog::Expr& value);

private:
  struct Local {
    std::string name; ///< Empty until it is declared.
    Scalar type = Scalar::Bool;
    std::size_t stores = 0;
    bool is_read = false;
  };
  struct Level {
    codegen::Identifiers names;
    std::map<const Value*, std::string> tables;
  };

  // In locals.cpp
  Code leaf(const prog::Expr& expr) override;
  std::string table(const prog::Expr& constant, prog::TypeId type);
  void open_level() { levels_.push_back({codegen::Identifiers(is_reserved_inside, &levels_.back().names)}); }
  void survey(const codegen::Tidied& code);
  std::string type_of(std::uint32_t local);
  void block(const prog::Block& statements);
  void declare_for(const prog::Statement& statement, std::uint32_t local, bool is_used_later);
  /// Whether a local must be declared before it, if it is all of its block.
  bool declares_before(const prog::Statement& statement) const;

  // In statements.cpp
  void statement(const prog::Statement& statement);
  void assign(const prog::Expr& target, const prog::Expr& value);
  bool is_place_of(const prog::Expr& value, prog::TypeId type);
  /// Works it out now, and gives what reads that.
  prog::Expr held(const prog::Expr& value);
  std::string copy_of(const prog::Expr& value, prog::TypeId type, const std::string& name);
  void branch(const prog::Statement& statement);
  void select(const prog::Statement& statement);
  void repeat(const prog::Statement& statement);
  void call(const prog::Statement& statement);
  void fail(const prog::Statement& statement);

  // In printing.cpp
  void print(const prog::Statement& statement);
  void print_value(const prog::Expr& value, std::string& waiting);
  void print_scalar(const prog::Expr& value);
  void print_text(std::string& waiting);

  Source& out_;
  Types& types_;
  const prog::Types& model_;
  Scope& scope_;
  const prog::Procedure& procedure_;
  Expressions expressions_;
  std::vector<Local> locals_;
  std::deque<Level> levels_;
};

} // namespace archec::c
