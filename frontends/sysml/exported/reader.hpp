// Reads what `archec sysml` wrote, by the mapping of docs/sysml-export.md, and whatever a user has changed in it.
#pragma once

#include "common/embedded.hpp"
#include "common/idioms.hpp"
#include "common/ledger.hpp"
#include "common/making.hpp"

namespace archec::sysml {

/// The file's package `Archec`, which only an export has; or null.
const Element* archec_package(const Document& document);

/// Its functions, by the file that defines them. Most throw Unfit at what the mapping does not have. That is an error
/// and no mere loss, since the model's proofs and tests would otherwise run on less than it says.
class ExportReader {
public:
  ExportReader(const Document& document, Names& names, Diagnostics& diagnostics)
      : document_(document), names_(names), diagnostics_(diagnostics), embedded_(diagnostics) {}

  // files.cpp
  /// The main file. Those that it imported go into `packed`.
  model::File read(std::map<std::string, model::File>& packed);

private:
  template <class Read>
  void each_child(const Element& owner, Read read) {
    for (const Element* child : owner.children) {
      try {
        if (child->kind != "metadata" && read(*child)) ledger_.carry(*child);
      } catch (const Unfit& unfit) {
        ledger_.carry_all(*child);
        report(unfit);
      }
    }
  }
  void report(const Unfit& unfit);
  void read_package(const Element& package, model::File& file);
  bool read_declaration(const Element& element, model::File& file);
  void pack(const Element& package, model::File& main, std::map<std::string, model::File>& packed);
  void report_left_out();

  // settings.cpp
  bool is_marked(const Element& element, std::string_view metadata);
  /// The items of `@metadata { key = ...; }`.
  std::vector<const Term*> settings(const Element& element, std::string_view metadata, std::string_view key);
  std::optional<Name> plain_setting(const Element& element, std::string_view metadata, std::string_view key);
  std::optional<Expr> setting(const Element& element, std::string_view metadata, std::string_view key);
  std::optional<bool> flag(const Element& element, std::string_view metadata, std::string_view key);
  Expr setting_value(const Term& value);
  Name own_name(const Element& element);
  std::string prefix_of(const Element& element);
  bool is_from_library(const Element* element) const;
  /// The name that Arche has for what `path` means inside `scope`.
  Name reference(const Term& path, const Element& scope);
  /// The own names along `a.b.c`, less those of a system or a machine.
  Expr path(const Term& written, const Element& scope);

  // data.cpp
  std::optional<model::TypeRef> type_of(const Element& element, const std::vector<Term>& types);
  std::vector<std::optional<Expr>> lengths_of(const Element& element);
  model::Variable variable(const Element& attribute);
  model::Field field(const Element& attribute);
  std::vector<model::Field> fields(const Element& definition);
  void read_layout(const Element& attribute, model::Field& field);
  model::Enum enumeration(const Element& definition);
  model::Message message(const Element& definition);
  bool read_data(const Element& element, model::File& file);

  // expressions.cpp
  Expr expression(const Term& term, const Element& scope);
  Expr feature(const Term& term, const Element& scope);
  Expr port_field(const Term& term, const Element& scope, const Element& item);
  Expr invocation(const Term& term, const Element& scope);
  Expr operator_of(const Term& term, const Element& scope);
  bool is_integer(const Term& term, const Element& scope);

  // components.cpp
  model::Component component(const Element& element);
  bool read_member(const Element& element, model::Component& component);
  bool read_behaviour(const Element& action, model::Component& component);
  model::Port port(const Element& usage);
  void read_items(const Element& port, std::vector<Name>& receives, std::vector<Name>& sends);
  model::Interface interface(const Element& definition);
  model::Part part(const Element& usage);
  model::Link link(const Element& connection);

  // actions.cpp
  model::Function function(const Element& element);
  model::Block block(const Element& owner, const Element* trigger = nullptr);
  bool read_action(const Element& action, model::Block& block);
  model::Action send(const Element& action);
  model::Action perform(const Element& action);
  model::Action control(const Element& action);
  model::Block effect(const Element& action);

  // machines.cpp
  model::State state(const Element& usage);
  bool read_in_state(const Element& element, model::State& state);
  void mark_initial(const Element& succession, model::State& state);
  model::Transition transition(const Element& written);
  model::Trigger trigger(const Element& accepter);
  std::vector<model::Interaction> protocol(const Element& owner);
  model::Interaction interaction(const Element& action);

  // requirements.cpp
  void read_contract(const Element& contract, std::vector<model::Clause>& clauses);
  model::Requirement requirement(const Element& usage, std::vector<Expr> conditions);
  bool read_constraint(const Element& constraint, model::Requirement& requirement);
  void find_traces();
  bool read_satisfy(const Element& satisfy, model::File& file);
  std::vector<Name> verified_in(const Element& verification);
  model::Case test_case(const Element& verification);
  model::TestPlan test_plan(const Element& verification);
  std::string title_of(const Element& element);

  const Document& document_;
  Names& names_;
  Diagnostics& diagnostics_;
  Embedded embedded_;
  Ledger ledger_;
  model::File* file_ = nullptr;                              ///< The one being read.
  std::map<const Element*, std::vector<Name>> satisfies_;    ///< By component, or by member of one.
  std::map<const Element*, std::vector<Name>> derived_from_; ///< By requirement.
};

} // namespace archec::sysml
