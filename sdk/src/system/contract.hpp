// Contracts, in the form in which two of them can be compared. What a monitor makes of a clause is a Check.
#pragma once

#include "system/type.hpp"

#include <archec/time.hpp>

#include <array>

namespace archec::sys {

/// A value in the messages of one kind at a port.
struct PortField {
  PortId port;
  MessageId message;
  FieldId field;
  std::string path; ///< The field's name, and whatever selects a piece of it: "force", "wheel[2].speed".
  TypeId type;      ///< Of what `path` selects.
};

/// The values that a term allows. A bare term is `NotEqual` 0, and a negated one `Equal` 0.
struct Comparison {
  enum class Relation : std::uint8_t { Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual, Inside, Outside };

  Relation relation = Relation::Equal;
  Value value;
  Value high;              ///< Inside and Outside speak of `value..high`.
  std::string unit;        ///< The literal's, or else the field's. Times are converted, and their unit is "ns".
  bool admits_nan = false; ///< As `not (x > 5)` does, unlike `x <= 5`.
};

/// The relation with its two sides swapped. Not for Inside and Outside.
inline Comparison::Relation mirrored(Comparison::Relation relation) {
  using enum Comparison::Relation;
  constexpr std::array mirrors{Equal, NotEqual, Greater, GreaterEqual, Less, LessEqual};
  return mirrors.at(static_cast<std::size_t>(relation));
}

/// One of the operands of a clause's `and`.
struct Term {
  Location where;
  std::string text;
  /// With a comparison: the one field compared, once for each message that has it; none for a variable.
  /// Without: every field that the term mentions.
  std::vector<PortField> fields;
  std::optional<Comparison> comparison; ///< Nothing if the term is beyond comparing: an `or`, a call.
  bool is_event = false;                ///< It is `port` or `port.MSG`, and so says only that such a message passes.
};

struct Clause {
  Location where;
  std::string text; ///< All of it, from `assume` or `guarantee` on.
  bool assumes = false;
  bool eventually = false;
  bool recurs = false; ///< Written with `always`: with no `after`, its `within` counts from every moment.
  std::vector<Term> terms;
  std::optional<Nanoseconds> within;
  PortId after_port;
  MessageId after_message; ///< None: any message at that port.
};

} // namespace archec::sys
