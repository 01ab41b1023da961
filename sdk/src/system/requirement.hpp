// Requirements, and how they are traced to the design and to tests.
#pragma once

#include "system/type.hpp"

namespace archec::sys {

/// Something in the design that satisfies a requirement.
struct Element {
  enum class Kind : std::uint8_t { Component, Part, Port, Function, State, Transition, Message };

  Kind kind = Kind::Component;
  std::string name; ///< "BrakeEcu.report"
  Location where;
};

/// What it asks for is the Check with the same id.
struct Requirement {
  std::string name; ///< Its id.
  Location where;
  std::string doc;
  std::string title;
  std::string text;
  RequirementId parent;
  std::vector<RequirementId> derived_from;
  std::vector<Element> satisfied_by;
};

/// The inputs that the checker tries for a field.
struct Bound {
  Location where;
  MessageId message;
  FieldId field;
  std::vector<Range> values;
};

} // namespace archec::sys
