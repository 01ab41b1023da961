// What the phases of elaboration share: the System so far, the model's names, and how mistakes are reported.
#pragma once

#include "base/words.hpp"
#include "elaborate/elaborate.hpp"
#include "elaborate/scope.hpp"
#include "elaborate/symbols.hpp"

#include <fmt/core.h>
#include <set>

namespace archec::elaborate {

namespace limits {
inline constexpr std::int64_t array_length = 65'536; ///< Also the most scalars in one type.
inline constexpr std::int64_t repeats = 4'096;       ///< Of an array of parts or regions, or a loop written out.
inline constexpr std::size_t elements = 200'000;     ///< Parts in a system; states or transitions in a machine.
inline constexpr std::size_t depth = 1'500;
inline constexpr std::size_t work = 8'000'000; ///< Expressions and passes of loops, with everything written out.
} // namespace limits

/// One of the three is set.
struct TypeDeclaration {
  const model::Enum* enumeration = nullptr;
  const model::TypeAlias* alias = nullptr;
  const model::Struct* structure = nullptr;
};

/// A piece of a declaration that is spread over several: a base component, or an `extend message`.
template <class Declaration>
struct Layer {
  const Declaration* declaration = nullptr;
  std::string_view prefix;
};

/// A clause as one component has it. For an interface's or a port type's, `port` is the port that brings it.
struct ClauseSource {
  Layer<model::Clause> clause;
  sys::PortId port;
  std::vector<sys::MessageId> messages; ///< The interface's.
};

/// What is kept of a component's declaration, for the parts that instantiate it.
struct Variant {
  std::vector<Layer<model::Component>> layers; ///< The furthest base first.
  std::vector<ClauseSource> clauses;           ///< One for each of the component's.
};

/// The parts made so far, by path.
struct PartNames {
  std::unordered_map<std::string, sys::PartId> parts; ///< None, for a part whose component is unknown.
  std::unordered_map<std::string, std::int64_t> arrays;
};

using ConstantSymbols = Symbols<const model::Constant*, sys::Expr>;
using TypeSymbols = Symbols<TypeDeclaration, sys::TypeId>;
using MessageSymbols = Symbols<const model::Message*, sys::MessageId>;
using FunctionSymbols = Symbols<const model::Function*, sys::FunctionId>;
using DefineSymbols = Symbols<const model::Define*, bool>;
using InterfaceSymbols = Symbols<const model::Interface*, bool>;
using ComponentSymbols = Symbols<const model::Component*, std::vector<sys::ComponentId>>;

struct Context {
  const model::Model& model;
  const Overrides& overrides;
  sys::System& system;
  Diagnostics& diagnostics;

  ConstantSymbols constants{"constant"};
  TypeSymbols types{"type"};
  MessageSymbols messages{"message"};
  FunctionSymbols functions{"function"};
  DefineSymbols defines{"definition"};
  InterfaceSymbols interfaces{"interface"};
  InterfaceSymbols port_types{"port type"};
  ComponentSymbols components{"component"};
  ComponentSymbols systems{"system"};
  Symbols<const model::Bus*, sys::BusId> buses{"bus"};
  Symbols<const model::Requirement*, sys::RequirementId> requirements{"requirement"};
  Symbols<const model::FailureMode*, sys::FailureModeId> failure_modes{"failure mode"};

  std::multimap<const MessageSymbols::Entry*, Layer<model::Message>> extensions;
  std::map<std::string, sys::TypeId, std::less<>> made_types;
  std::map<sys::Observable, sys::ObservableId> observables;
  std::map<sys::ComponentId, Variant> variants;
  PartNames part_names;
  /// The parts of the model's other systems, and the last of those that something named.
  std::set<std::string> other_systems_parts;
  std::string named_other_part;

  std::size_t depth = 0;
  std::size_t work = 0;

  Scope top(const model::Unit& unit) { return {*this, unit.prefix}; }
  const sys::Type& type(sys::TypeId id) const { return system.types[id]; }
  const sys::Type& type_of(const sys::Expr& expr) const { return system.types[expr.type]; }

  /// These give the expression that stands for a mistake, from which no further errors follow.
  sys::Expr error(std::string code, Location where, std::string message, std::string mend = {});
  sys::Expr unresolved(std::string_view what, const model::Name& name, const std::vector<std::string>& candidates);
  void warning(std::string code, Location where, std::string message, std::string mend = {});
  void duplicate(std::string_view what, const model::Name& name, Location first);
  void ambiguous(std::string_view what, const model::Name& name, Location one, Location other);

  /// Why what was elaborated since this was last asked belongs to another system; empty if it does not.
  std::string take_other_system();

  /// Counts one step of elaboration. If the model is too large or too deep, it says so once and gives false.
  bool spend(Location where);
  /// Says that there are more than limits::elements of something, and ends the work.
  void refuse_size(Location where, std::string_view what);
};

/// Counts one level of nesting for as long as it lives.
class Nesting {
public:
  explicit Nesting(Context& cx) : depth_(cx.depth) { ++depth_; }
  Nesting(const Nesting&) = delete;
  Nesting& operator=(const Nesting&) = delete;
  ~Nesting() { --depth_; }

private:
  std::size_t& depth_;
};

/// The symbol of that name, or null after an error.
template <class Table>
typename Table::Entry* require(const Scope& scope, const Table& table, const model::Name& name) {
  auto* entry = table.find(scope.prefix, name.text);
  if (entry == nullptr) {
    std::vector<std::string> names;
    table.list_names(names);
    scope.cx.unresolved(table.what(), name, names);
  } else if (entry->rival) {
    scope.cx.ambiguous(table.what(), name, entry->where, *entry->rival);
    return nullptr;
  }
  return entry;
}

/// The element of that name, or none after an error.
template <class Element>
sys::Id<Element> require(Context& cx, const sys::Table<Element>& table, std::string_view what,
                         const model::Name& name) {
  const sys::Id<Element> id = table.find(name.text);
  if (!id) cx.unresolved(what, name, names_in(table));
  return id;
}

/// A symbol's result, which `build` makes from the scope of its file the first time that it is needed.
template <class Entry, class Build>
auto once(Context& cx, Entry& entry, Location used_at, const Build& build) -> decltype(entry.result) {
  if (entry.progress == Progress::Started) {
    cx.error("recursion", used_at, fmt::format("`{}` depends on itself", entry.name));
  } else if (entry.progress == Progress::NotStarted && cx.spend(used_at)) {
    const Nesting nesting(cx);
    entry.progress = Progress::Started;
    entry.result = build(cx.top(*entry.unit));
    entry.progress = Progress::Done;
  }
  return entry.result;
}

} // namespace archec::elaborate
