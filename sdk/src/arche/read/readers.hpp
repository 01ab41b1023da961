// The readers of Arche's declarations, by the file that defines them. Most start just after their keyword.
// After a syntax error, a declaration is kept if it has its name; a name that it refers to may then be empty.
#pragma once

#include "model/model.hpp"
#include "syntax/expression.hpp"

namespace archec::arche {

using namespace model;
using syntax::Cursor;
using syntax::Keyword;
using syntax::Position;
using syntax::Token;
using syntax::Words;

// file.cpp
File read_model_file(const SourceFile& source, Diagnostics& diagnostics);
/// One statement at the top level of a file.
void read_declaration(Cursor& in, File& file);
/// What `foreign shared` means, once all of the file is read.
void share_declarations(File& file);

// allowances.cpp
std::vector<Allowance> read_allowances(const SourceFile& source, Diagnostics& diagnostics);

// data.cpp
TypeRef read_type_name(Cursor& in);
TypeRef read_type(Cursor& in);
/// After `in`, `range` or `unit`.
void read_type_detail(Cursor& in, const Keyword& keyword, TypeRef& type);
/// `1..2`, `1, 3..4` or `{ 1, 3..4 }`
void read_values(Cursor& in, std::vector<Expr>& values, Words other_words = {});
Constant read_constant(Cursor& in);
/// `{ Off, Auto = 3 }`
void read_labels(Cursor& in, std::vector<Label>& labels);
Enum read_enum(Cursor& in);
TypeAlias read_alias(Cursor& in);
Variable read_variable(Cursor& in);

// messages.cpp
Struct read_struct(Cursor& in);
Message read_message(Cursor& in);
Message read_extension(Cursor& in);

// actions.cpp
void read_action(Cursor& in, Block& block);
Block read_block(Cursor& in);
/// After `do`: a block, or one action.
Block read_effect(Cursor& in);
Function read_function(Cursor& in, const Keyword& keyword);
/// After `for`.
Loop read_loop(Cursor& in);

// contracts.cpp
void read_clause(Cursor& in, std::vector<Clause>& contract);
void read_contract(Cursor& in, std::vector<Clause>& contract);
Interface read_interface(Cursor& in);
Interface read_port_type(Cursor& in);
std::vector<Interaction> read_protocol(Cursor& in);

// machines.cpp
/// After `on`.
Trigger read_trigger(Cursor& in);
State read_machine(Cursor& in, Location where);

// components.cpp
Component read_component(Cursor& in);

// systems.cpp
/// After `part`, `link` or `for`.
void read_assembly(Cursor& in, const Keyword& keyword, Component& owner);
Component read_system(Cursor& in);

// deployment.cpp
void read_deployment(Cursor& in, File& file);

// requirements.cpp
/// After `requirement`, `property`, `metric`, `chain` or `while`.
void read_demand(Cursor& in, const Keyword& keyword, File& file);
void read_trace(Cursor& in, File& file);
Define read_define(Cursor& in);
void read_monitor(Cursor& in, File& file);
void read_bound(Cursor& in, File& file);

// cases.cpp
FailureMode read_failure_mode(Cursor& in);
TestPlan read_plan(Cursor& in);
Case read_case(Cursor& in);

// Shared by all.

inline void keep(std::vector<Name>& names, Name name) {
  if (!name.text.empty()) names.push_back(std::move(name));
}

template <class Declaration>
void keep(std::vector<Declaration>& all, Declaration declaration) {
  if constexpr (requires { declaration.name; }) {
    if (declaration.name.text.empty()) return;
  } else if (declaration.id.text.empty()) {
    return;
  }
  all.push_back(std::move(declaration));
}

inline std::optional<Name> if_read(Name name) {
  return name.text.empty() ? std::nullopt : std::optional(std::move(name));
}

inline void read_names(Cursor& in, std::vector<Name>& names, std::string_view what, Words other_words = {}) {
  in.list([&] { keep(names, in.dotted_name(what)); }, other_words);
}

inline void read_requirement_ids(Cursor& in, std::vector<Name>& ids, Words other_words = {}) {
  in.list([&] { keep(ids, in.id("a requirement's id")); }, other_words);
}

inline std::string read_title(Cursor& in) { return in.at_string() ? in.string("a title").text : std::string(); }

/// `[N]`, if it is there.
inline std::optional<Expr> read_count(Cursor& in) {
  if (!in.at("[")) return std::nullopt;
  const Token opening = in.open();
  Expr count = parse_expression(in, {"]"});
  in.close(opening);
  return count;
}

/// A block of settings, each a keyword and what follows it. One line may hold several.
template <class Read>
void read_settings(Cursor& in, Words words, Read read) {
  in.block(
      [&] {
        for (Keyword keyword = in.keyword(words); keyword; keyword = in.optional_keyword(words)) read(keyword);
      },
      Cursor::Separator::AlsoComma);
}

} // namespace archec::arche
