// Reads all of SysML v2's textual grammar. It lets any member stand in any body, and takes some older spellings.
#pragma once

#include "base/diagnostics.hpp"
#include "syntax/tokens.hpp"

namespace archec::sysml {

/// After an error, reading goes on at the next statement.
Document parse(const SourceFile& source, Diagnostics& diagnostics);

// terms.cpp
Term read_expression(Tokens& in);
/// `A::b.c`
Term read_path(Tokens& in, std::string_view what);
/// An operand with its members, indices, arguments and unit.
Term read_primary(Tokens& in);
/// At a `[`.
Multiplicity read_multiplicity(Tokens& in);

/// Its functions, by the file that defines them. Most start just after the element's keyword, and read to its end.
class Parser {
public:
  Parser(std::vector<Token> tokens, Document& document, Diagnostics& diagnostics)
      : in_(std::move(tokens)), document_(document), diagnostics_(diagnostics) {}

  // members.cpp
  void read_file();

private:
  Element& add(Element& owner, std::string_view kind = {}, std::string_view role = {});
  void finish(Element& element, std::size_t start);
  void read_members(Element& owner);
  void skip_statement(std::size_t start);
  void read_member(Element& owner);
  void read_marks(Element& element);
  void read_element(Element& element);
  void read_body(Element& element);
  bool at_result() const;

  // declarations.cpp
  void read_kind(Element& element);
  void read_usage(Element& element);
  void read_with_role(Element& element, std::string_view kind);
  void read_names(Element& element);
  void read_declaration(Element& element);
  void read_specialisations(Element& element);
  void read_paths(std::vector<Term>& paths);
  void read_value(Element& element);

  // annotations.cpp
  bool read_annotation(Element& element);
  void read_comment(Element& element);
  void read_metadata(Element& element);
  void read_import(Element& element);
  void read_dependency(Element& element);

  // connectors.cpp
  bool read_connector(Element& element);
  bool at_end_before(Words joints);
  void read_end(Element& connector);
  void read_ends(Element& connector, std::string_view joint);
  void read_flow(Element& flow);
  void read_payload(Element& owner);

  // behaviour.cpp
  bool read_behaviour(Element& element);
  void read_transition(Element& transition);
  void read_state_action(Element& action);
  bool read_action_node(Element& action);
  bool read_control(Element& action);
  void read_branch(Element& owner, std::string_view role);
  void read_accept(Element& owner);

  Tokens in_;
  Document& document_;
  Diagnostics& diagnostics_;
};

} // namespace archec::sysml
