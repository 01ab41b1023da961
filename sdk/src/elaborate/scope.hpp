// Where in the model an expression stands, and so which names it sees.
#pragma once

#include "model/model.hpp"
#include "system/system.hpp"

namespace archec::elaborate {

struct Context;
struct ContractReads;

enum class Place : std::uint8_t {
  Declaration, ///< Constants only.
  Function,    ///< A top-level function, which is pure.
  Component,
  Property,
  Case,
};

/// A local, a loop's variable, or `index`.
struct Binding {
  std::string name;
  sys::Expr value;
  bool assignable = false;
  Location declared; ///< No place for `index`.
};

/// The body whose actions are being elaborated.
struct Routine {
  sys::Body& body;
  sys::TypeId result = sys::types::nothing;
  bool is_task = false;
  bool damaged = false; ///< A syntax error may have cost it some actions.
};

/// A small value: copy it, and change the copy, to go inside something.
struct Scope {
  Context& cx;
  std::string_view prefix;
  Place place = Place::Declaration;
  std::vector<Binding> bindings;

  const sys::Component* component = nullptr;
  sys::StateId block = sys::Machine::root; ///< Names of states are looked up from here.
  const sys::Trigger* trigger = nullptr;
  Routine* routine = nullptr;

  std::vector<sys::Expr>* captures = nullptr; ///< In a response.
  ContractReads* contract = nullptr;          ///< In a contract's clause.
  bool previous = false;                      ///< Inside `prev()`.

  /// In the body of a loop that has no pass. Its names are looked up, and what is made of it is dropped.
  bool idle = false;

  Scope with(const std::string& name, sys::Expr value, Location declared = {}) const {
    Scope inner = *this;
    inner.bindings.push_back({name, std::move(value), false, declared});
    return inner;
  }
  /// Whether an error has left it unknown which message triggers this, and so which fields there are.
  bool lost_trigger() const {
    return trigger != nullptr && trigger->kind == sys::Trigger::Kind::Message && !trigger->port && !trigger->message;
  }
  /// Whether expressions here look at a run from outside.
  bool observes() const { return place == Place::Property || place == Place::Case; }
};

} // namespace archec::elaborate
