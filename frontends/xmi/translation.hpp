// What the phases of one translation share.
#pragma once

#include "arche.hpp"
#include "ledger.hpp"

#include "model/model.hpp"

namespace archec::xmi {

/// The places of the guards, actions and values in which an earlier translation was found to have an error.
class Rejections {
public:
  /// Gives whether any of the errors is at a new place.
  bool add(const Diagnostics& found);
  bool has(const Element& element) const { return places_.contains(element.where.text()); }

private:
  std::set<std::string> places_;
};

/// The messages that pass a port, as its owner sees them.
struct Traffic {
  std::vector<Name> receives;
  std::vector<Name> sends;
};

struct Translation {
  const Document& document;
  const Rejections& rejected;
  model::File file;
  Ledger ledger;

  Names type_names{"bool", "duration", "string", "f32", "f64", "u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64"};
  Names message_names{"msg"};
  Names interface_names;
  Names component_names;

  std::map<const Element*, std::optional<model::TypeRef>> types;
  std::map<const Element*, Name> signals;
  std::map<std::string, Name> messages; ///< By name and fields.
  std::map<const Element*, std::pair<Name, Traffic>> interfaces;
  std::map<const Element*, Name> requirements;
  std::map<const Element*, Elements> dependencies;    ///< By client.
  std::map<const Element*, Elements> special_signals; ///< Those that specialise each signal.

  /// How deep the types or interfaces that are being declared lie in each other.
  int nesting = 0;
  /// How many more states, transitions and lines of protocols may be made.
  std::size_t room = 500'000;

  /// Throws a Refusal when there is no more room.
  void spend(const Element& on, std::size_t amount = 1);
};

/// One level of a recursion that follows references. Throws a Refusal if there are too many.
class Nested {
public:
  Nested(Translation& t, const Element& element);
  Nested(const Nested&) = delete;
  Nested& operator=(const Nested&) = delete;
  ~Nested() { --t_.nesting; }

private:
  Translation& t_;
};

// requirements.cpp
bool is_requirement(const Element& element);
void add_requirements(Translation& t);
/// The ids of the requirements that `element` is said to satisfy.
std::vector<Name> satisfied_by(Translation& t, const Element& element);
/// Traces from signals, and from the activities and operations that have no other place in the model.
void add_other_satisfiers(Translation& t);

// doubts.cpp
void withhold_proofs(model::Component& component, const std::string& what, Location where);
/// Does so if anything in `sources` that has a say in how it runs was skipped or approximated.
void withhold_proofs_if_lossy(const Translation& t, model::Component& component, Elements sources);

// structure/blocks.cpp
void add_blocks(Translation& t);

// sequences/lifelines.cpp
void add_interactions(Translation& t);

} // namespace archec::xmi
