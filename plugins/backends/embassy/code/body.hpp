// One procedure's statements, as the body of a Rust function.
#pragma once

#include "code/expressions.hpp"
#include "code/project.hpp"

#include "codegen/procedures.hpp"

namespace archec::embassy {

class Body;

/// What a procedure means by all that is not its own.
class Scope {
public:
  virtual ~Scope() = default;

  /// A Variable, an Observed, a HasRoom, a Captured or a Known.
  virtual Code read(const prog::Expr& expr) = 0;
  /// A Variable that is stored to, whole or in part.
  virtual Code written(const prog::Expr& variable) { return read(variable); }
  /// The `&impl Host` that hears of errors and prints.
  virtual std::string host() const { return "io"; }

  virtual const prog::Procedure& procedure_of(const prog::Callee& callee) const = 0;
  /// Gives the expression that makes the call.
  virtual std::string call(const prog::Callee& callee, Texts arguments, Body& body) = 0;
  /// Writes a Send, a Start, a Stop, a Choose, or what stands only in a rig or a reader.
  virtual void effect(const prog::Statement& statement, Body& body) = 0;
};

/// For code that has only its own locals.
class ScopeOfNothing : public Scope {
public:
  Code read(const prog::Expr& /*expr*/) override { throw std::logic_error("there is nothing to read here"); }
  const prog::Procedure& procedure_of(const prog::Callee& /*callee*/) const override {
    throw std::logic_error("there is nothing to call here");
  }
  std::string call(const prog::Callee& callee, Texts /*arguments*/, Body& /*body*/) override {
    return procedure_of(callee).name;
  }
  void effect(const prog::Statement& /*statement*/, Body& /*body*/) override {
    throw std::logic_error("nothing can have an effect here");
  }
};

// In shaping.cpp
/// Tidied, with a check of what each `extern fn` gives, and in the shapes that clippy asks for.
codegen::Tidied shaped(const Types& types, const prog::Procedure& procedure, const Scope& scope);
/// Statements that give each scalar of the place a value that the model's type has.
prog::Block checks_of(const Types& types, const prog::Expr& place, Location where);

/// For `format_args!`.
struct Format {
  std::string text; ///< With `{}` for each argument, and its own braces doubled.
  Texts arguments;

  void add(std::string_view plain);
  /// As the macro takes them.
  std::string all() const { return joined({string_literal(text), joined(arguments)}); }
};

class Body final : private Leaves {
public:
  /// No local gets one of the names that are `taken`.
  Body(Source& out, Project& project, Scope& scope, const codegen::Tidied& code, const Texts& taken = {});

  /// Names the procedure's parameters, and gives their declarations. Or else each is given a place.
  Texts parameters();
  void give_parameter(std::uint32_t index, std::string place) { locals_[index].name = std::move(place); }
  /// If the procedure has a result, the last line is that.
  void write();

  // For a Scope:
  Source& out() const { return out_; }
  Expressions& expressions() { return expressions_; }
  /// The value must fit.
  void put_into(const prog::Expr& target, const Code& value);
  /// Writes `let name = value;`, and gives the name.
  std::string temporary(const std::string& name, const Code& value);
  /// Adds the value as `print` shows it. If it is an array or a struct, it must not be able to fail.
  void describe(const prog::Expr& value, Format& format);

private:
  struct Local {
    std::string name; ///< Empty while it is not declared.
    Scalar type = Scalar::Compound;
    bool is_read = false;
    bool is_mutable = false;
  };
  /// What the last statement of a block gives as that block's value.
  struct Tail {
    enum class Kind : std::uint8_t { Nothing, Result, Local };
    Kind kind = Kind::Nothing;
    std::uint32_t local = 0;
    bool is_returned = false; ///< The local is only there to be the procedure's result.
  };

  Code leaf(const prog::Expr& expr) override;
  std::string host() const override { return scope_.host(); }

  // In locals.cpp
  void survey(const codegen::Tidied& code);
  void block(std::span<const prog::Statement> statements, Tail tail);
  /// Declares it, unless that can be left to the first of the statements. Gives whether that one's value is the
  /// local's.
  bool declare_for(std::span<const prog::Statement> statements, std::uint32_t local);
  std::string declaration(std::uint32_t index, bool is_typed);
  std::string type_of(std::uint32_t local);
  Code as_local(const Code& value, std::uint32_t local);
  Code value_for(const prog::Expr& target, const prog::Expr& value);
  prog::Expr held(const prog::Expr& value, const std::string& name);
  prog::Expr with_indices_held(prog::Expr target);

  // In statements.cpp
  void statement(const prog::Statement& statement, Tail tail);
  void store(const prog::Expr& target, const Code& value, Tail tail);
  void assign(const prog::Statement& statement, Tail tail);
  bool update(const prog::Expr& target, const prog::Expr& value);
  void branch(const prog::Statement& statement, Tail tail, const std::string& before = "");
  void select(const prog::Statement& statement);
  void repeat(const prog::Statement& statement);
  void call(const prog::Statement& statement, Tail tail);
  void leave(const prog::Statement& statement, Tail tail);

  // In printing.cpp
  void print(const prog::Statement& statement);
  std::string shown(const prog::Expr& value);

  Source& out_;
  Types& types_;
  const prog::Types& model_;
  Scope& scope_;
  const prog::Procedure& procedure_;
  Expressions expressions_;
  std::vector<Local> locals_;
  std::deque<codegen::Identifiers> levels_; ///< One for each open block.
};

} // namespace archec::embassy
