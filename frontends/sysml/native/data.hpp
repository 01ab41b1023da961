// Types, messages, constants and functions. Each is declared when it is first asked for.
#pragma once

#include "native/translation.hpp"

namespace archec::sysml {

/// A message, and how SysML's features lie in it.
struct Signal {
  Name name;
  const Element* definition = nullptr; ///< Null if it is named after a feature, or after a type that is missing.
  bool wraps = false;                  ///< What SysML passes is one number or the like: its field `value`.
  std::vector<model::Field> fields;
  /// What the arguments of `new` go to, in order; each with its field's name, which is empty if it was skipped.
  std::vector<std::pair<const Element*, std::string>> features;
};

class Data {
public:
  explicit Data(Translation& t);

  void declare_all();

  // types.cpp. These throw Unfit.
  /// Nothing if it has no type that says what its values are.
  std::optional<model::TypeRef> type_of(const Frame& feature);
  /// Its enum or struct, if it has one.
  const Element* definition_of(const Element& feature);
  Name declared_type(const Element& definition);
  /// Whether a struct has kept this attribute.
  bool has_member(const model::TypeRef& type, const Element& attribute) const;
  /// A multiplicity's bound, if it is a whole number.
  std::optional<std::int64_t> bound(const Term& term, const Site& site, int depth = 0);
  /// The nearest layer of a feature that has a multiplicity, or null.
  const Element* multiplicity_of(const Element& feature);

  // messages.cpp
  /// For a definition, a port's feature, a payload, or a feature that is sent.
  const Signal& signal_of(const Element& element);
  /// That, and those of its specialisations.
  std::vector<const Signal*> signals_of(const Element& element);

  // data.cpp. These throw Unfit.
  Name constant(const Element& attribute);
  Name function(const Element& calculation);

private:
  struct Outcome {
    std::optional<Name> name;
    Unfit unfit;
  };

  template <class Declare>
  Name once(const Element& element, Declare declare) {
    const auto [entry, is_new] =
        declared_.try_emplace(&element, Outcome{{}, {"it is made of itself", element.name.where}});
    Outcome& outcome = entry->second;
    if (is_new) {
      const Deeper deeper(depth_, element.name.where);
      try {
        t_.trials.attempt(element.span);
        outcome.name = declare();
        t_.ledger.carry(element);
      } catch (const Unfit& unfit) {
        outcome.unfit = unfit;
      }
    }
    if (!outcome.name) throw outcome.unfit;
    return *outcome.name;
  }

  std::optional<model::TypeRef> scalar_of(const Element& element);
  Elements attributes_of(const Element& definition);
  void add_fields(const Element& definition, Signal& signal);
  Name declare_enum(const Element& definition);
  const Signal& declare_signal(const Element& element, const Element* definition, const Name& name);
  void join_flows();
  void declare(const Element& element);
  void declare_interface(const Element& definition);

  Translation& t_;
  Namer types_;
  Namer values_; ///< Messages, constants and functions, which all stand bare in expressions.
  Namer interfaces_;
  std::set<std::string> feature_names_;
  std::map<const Element*, Outcome> declared_;
  std::deque<Signal> signals_;
  std::map<const Element*, const Signal*> signals_by_element_;
  std::map<std::string, const Signal*> signals_by_shape_;
  std::map<const Element*, const Element*> flows_from_;
  std::map<const Element*, Elements> specialisations_;
  int depth_ = 0;
};

struct Passage {
  bool in = false;
  bool out = false;
};

/// Which way a feature of a port goes, with conjugation.
Passage passage_of(Names& names, const Frame& feature);

} // namespace archec::sysml
