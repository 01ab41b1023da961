// The model's declarations as SysML, by the file that defines them. docs/sysml-export.md has the mapping.
#pragma once

#include "names/scope.hpp"
#include "text/lines.hpp"
#include "text/spelling.hpp"

namespace archec::sysml {

// metadata.cpp
/// Those with an empty value are left out.
using Settings = std::vector<std::pair<const char*, std::string>>;
/// `@Link { queue = 4; }`; nothing if no setting has a value.
Lines tag(const Scope& scope, const std::string& name, const Settings& settings);
/// `@Else;`, if it applies.
Lines mark(const Scope& scope, const std::string& name, bool applies = true);
/// A number, a boolean, or Arche text in a string.
std::string setting(const std::optional<model::Expr>& value);
std::string setting(const std::vector<model::Expr>& values);
std::string list_setting(const std::vector<std::string>& values);
std::string text_setting(const std::string& text);
std::string flag_setting(bool is_set);
/// What an element's body starts with: its documentation, and its own name if it had to get another.
Lines preamble(const Scope& scope, const model::Name& name, const std::string& doc = "");
/// The second of those, for an element that the Directory does not know.
Lines own_name(const Scope& scope, const std::string& own, const std::string& given);
/// The name in a declaration, after `:>>` if it replaces an inherited member.
std::string heading(const Scope& scope, const model::Name& name);

// expressions.cpp
/// From loosest to tightest.
enum class Binding : std::uint8_t { Choice, Implies, Or, And, Comparison, Sum, Product, Prefix, Primary };
struct Spelt {
  std::string text;
  Binding binding = Binding::Primary;
  Typing type;
  bool is_feature = false; ///< It can be assigned to.

  /// In parentheses, unless it binds as tightly as that.
  std::string at_least(Binding needed) const { return binding >= needed ? text : "(" + text + ")"; }
};
/// What has no form in SysML becomes `arche("...")`. `expected` tells the enum of a bare label.
Spelt spell(const Scope& scope, const model::Expr& expr, const Typing& expected = {});
/// After `if`, `while` or `after`, and as the last line of a body.
std::string spell_condition(const Scope& scope, const model::Expr& expr);
std::string spell_delay(const Scope& scope, const model::Expr& expr);

// references.cpp
/// A Name, a Member or an Index.
std::optional<Spelt> spell_reference(const Scope& scope, const model::Expr& expr, const Typing& expected);
Typing typing_of(const Scope& scope, const Declared<model::TypeRef>& type);
/// `of.field`
Spelt spell_field(const Scope& scope, const std::string& of, const model::Field& field, const Package& owner);

// calls.cpp
/// A parameter or a field, and the value that a call gives it.
struct Argument {
  const model::Name* name = nullptr;
  Declared<model::TypeRef> type;
  const model::Expr* value = nullptr;
};
/// In the order written; nothing if one of them is not among `takers`.
std::optional<std::vector<Argument>> match(std::span<const model::Expr> arguments, const std::vector<Argument>& takers);
std::vector<Argument> parameters_of(const Declared<model::Function>& function);
/// `new Type(field = 1)`
std::optional<std::string> spell_new(const Scope& scope, const std::string& type,
                                     const Declared<std::vector<model::Field>>& fields,
                                     std::span<const model::Expr> arguments);
std::optional<Spelt> spell_call(const Scope& scope, const model::Expr& call);

// data.cpp
/// Of the package `Archec`, of the model, or nothing.
std::optional<std::string> spell_type_name(const Scope& scope, const std::string& name);
/// What a type or a count adds to a declaration.
struct Typed {
  std::string suffix;
  Lines body;
};
Typed with_type(const Scope& scope, const std::optional<model::TypeRef>& type);
Typed with_count(const Scope& scope, const std::optional<model::Expr>& count);
Lines write(const Scope& scope, const model::Constant& constant);
Lines write(const Scope& scope, const model::Enum& type);
Lines write(const Scope& scope, const model::TypeAlias& alias);
Lines write(const Scope& scope, const model::Struct& type);
Lines write(const Scope& scope, const model::Message& message);

// actions.cpp
/// `first` comes before them. In a calculation, a `return` at the end is its result.
Lines write_actions(const Scope& outer, const model::Block& block, Lines first = {}, bool has_result = false);
/// A `send` or an `assign` with no `;`, if that is all that the block is.
std::optional<std::string> spell_lone_action(const Scope& scope, const model::Block& block);

// routines.cpp
/// What follows `accept`.
struct Acceptance {
  std::string what;
  std::string via;
  Payload payload;

  /// Once the actions are written, since only then is it known whether they need the payload.
  std::string text(const Scope& scope) const;
};
/// `what` is empty if it accepts nothing.
Acceptance acceptance_of(const Scope& scope, const model::Trigger& trigger);
Lines write(const Scope& outer, const model::Function& function);
Lines write(const Scope& outer, const model::Handler& handler);
Lines write(const Scope& scope, const model::Task& task);
Lines write_protocol(const Scope& scope, const std::vector<model::Interaction>& protocol);

// machines.cpp
/// Adds to `traces` what its states and transitions satisfy.
Lines write_machine(const Scope& scope, const model::State& machine, Lines& traces);

// contracts.cpp
/// `cmd.force` in a clause. Only for an expression that `speaks_of_port`.
std::optional<Spelt> spell_port_field(const Scope& scope, const model::Expr& expr);
bool speaks_of_port(const Scope& scope, const model::Expr& expr);
Lines write_contract(const Scope& outer, const std::vector<model::Clause>& contract);
Lines write(const Scope& scope, const model::Port& port);
Lines write_port_def(const Scope& outer, const model::Interface& type, bool is_port_type);

// components.cpp
Lines write_component(const Scope& outer, const model::Component& component, bool is_system);

// requirements.cpp
/// `satisfy R by it;` for those that an element lists, and those traced to `element` from elsewhere.
Lines write_satisfy(const Scope& scope, const std::vector<model::Name>& listed, const model::Name* element,
                    const std::string& by);
Lines write(const Scope& scope, const model::Requirement& requirement);
/// The package's derivations, and what its systems' parts satisfy.
Lines write_traces(const Scope& scope);
Lines write(const Scope& scope, const model::Case& test);
Lines write(const Scope& scope, const model::TestPlan& plan);

// library.cpp
/// Whether the package `Archec` always has that name.
bool is_in_library(const std::string& name);
bool is_integer_type(std::string_view name);
/// Once all else is written.
Lines write_library(const Export& all);

// packages.cpp
/// The main file's package, with the others inside it.
Lines write_packages(Export& all);

// Shared by all.

template <class Declaration>
Lines write_all(const Scope& scope, const std::vector<Declaration>& declarations) {
  std::vector<Lines> pieces;
  pieces.reserve(declarations.size());
  for (const Declaration& declaration : declarations) pieces.push_back(write(scope, declaration));
  return listing(std::move(pieces));
}

} // namespace archec::sysml
