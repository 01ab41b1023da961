// Elements of a System refer to each other by typed index.
#pragma once

#include <compare>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

namespace archec::sys {

/// An index into a Table<Element>, or none.
template <class Element>
class Id {
public:
  constexpr Id() = default;
  constexpr explicit Id(std::size_t index) : index_(static_cast<std::uint32_t>(index)) {}

  constexpr std::uint32_t index() const { return index_; }
  constexpr explicit operator bool() const { return index_ != none; }
  constexpr auto operator<=>(const Id&) const = default;

private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};
  std::uint32_t index_ = none;
};

/// Consecutive ids, for a range-based `for`. It is its own iterator.
template <class Element>
struct IdRange {
  Id<Element> first;
  Id<Element> past;

  IdRange begin() const { return *this; }
  Id<Element> end() const { return past; }
  Id<Element> operator*() const { return first; }
  void operator++() { first = Id<Element>(first.index() + 1); }
  bool operator!=(Id<Element> id) const { return first != id; }
};

/// Elements never move, so a reference stays good while more are added.
template <class Element>
class Table {
public:
  Id<Element> add(Element element) {
    if constexpr (requires { element.name; }) by_name_.try_emplace(element.name, elements_.size());
    elements_.push_back(std::move(element));
    return Id<Element>(elements_.size() - 1);
  }
  Element& operator[](Id<Element> id) { return elements_[id.index()]; }
  const Element& operator[](Id<Element> id) const { return elements_[id.index()]; }

  std::size_t size() const { return elements_.size(); }
  bool empty() const { return elements_.empty(); }
  auto begin() const { return elements_.begin(); }
  auto end() const { return elements_.end(); }

  /// The ids of the elements that there are now.
  IdRange<Element> ids() const { return {Id<Element>(0), Id<Element>(size())}; }

  /// The first element that was added with that name, or none.
  Id<Element> find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? found->second : Id<Element>();
  }

private:
  /// Lets `find` take a view without copying it, since replay looks up the names in each event.
  struct NameHash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  std::deque<Element> elements_;
  std::unordered_map<std::string, Id<Element>, NameHash, std::equal_to<>> by_name_;
};

// Declared here, since the installed handles in the namespace around this one have some of the same names.
struct Type;
struct Message;
struct Field;
struct Function;
struct Component;
struct Port;
struct Variable;
struct Event;
struct State;
struct Transition;
struct Part;
struct Link;
struct Bus;
struct Route;
struct Requirement;
struct Observable;
struct FailureMode;
struct Case;

using TypeId = Id<Type>;
using MessageId = Id<Message>;
using FieldId = Id<Field>;
using FunctionId = Id<Function>;
using ComponentId = Id<Component>;
using PortId = Id<Port>;
using VariableId = Id<Variable>;
using EventId = Id<Event>;
using StateId = Id<State>;
using TransitionId = Id<Transition>;
using PartId = Id<Part>;
using LinkId = Id<Link>;
using BusId = Id<Bus>;
using RouteId = Id<Route>;
using RequirementId = Id<Requirement>;
using ObservableId = Id<Observable>;
using FailureModeId = Id<FailureMode>;
using CaseId = Id<Case>;

} // namespace archec::sys
