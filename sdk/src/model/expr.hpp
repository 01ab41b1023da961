// Expressions and formulas as written. One grammar serves both; elaboration decides what may stand where.
#pragma once

#include "base/value.hpp"

#include <archec/location.hpp>

#include <optional>
#include <string>
#include <vector>

namespace archec::model {

/// A name or an id. One that refers to a declaration may have dots: `body.SPEED`, `cmd.BRAKE_CMD`.
struct Name {
  std::string text;
  Location where;
};

// clang-format off
/// The comments give each node's operands. `[x]` is there only if it was written.
enum class Op : std::uint8_t {
  Invalid,  ///< Stands where a syntax error was reported, so that no second error follows from it.
  Bool,     ///< value
  Number,   ///< value, unit; `text` is the digits as written. Never negative.
  Duration, ///< value in nanoseconds, unit; `text` is the digits as written.
  Text,     ///< text
  Name,     ///< text, with no dot unless it was in backticks
  Member,   ///< of; text
  Index,    ///< of, index
  Call,     ///< callee, arguments...
  Named,    ///< value; text. An argument `mode = Auto`.
  Array,    ///< items...
  Range,    ///< low, high. A bare `low` has been given the unit of `high`.

  Negate, Not, Complement,                                 ///< operand
  Add, Subtract, Multiply, Divide, Modulo,                 ///< left, right
  BitAnd, BitOr, BitXor, ShiftLeft, ShiftRight,            ///< left, right
  Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual, ///< left, right
  And, Or, Implies,                                        ///< left, right
  Choice,                                                  ///< condition, then, otherwise

  In,         ///< value or part, Range or state
  InOwnState, ///< state
  Receives,   ///< part, message
  Sends,      ///< part, message
  All,        ///< Range or array, body; text is the variable
  Any,        ///< Range or array, body; text is the variable

  For,        ///< condition, duration
  Previous,   ///< operand
  Once,       ///< operand, [within]
  Since,      ///< left, right
  Next,       ///< operand
  Until,      ///< left, right
  Always,     ///< operand
  Never,      ///< operand
  Eventually, ///< operand, [within]
  LeadsTo,    ///< trigger, response, [within]
  Precedes,   ///< first, second

  Before,     ///< formula, R
  After,      ///< formula, Q
  Between,    ///< formula, Q, R
  AfterUntil, ///< formula, Q, R

  Ctl,                    ///< operand
  AX, EX, AF, EF, AG, EG, ///< operand
  AU, EU,                 ///< left, right
};
// clang-format on

struct Expr {
  Op op = Op::Invalid;
  Location where; ///< All of it, as far as its first line goes.
  std::string text;
  Value value;
  std::string unit;
  std::vector<Expr> operands;
};

/// `[where CONSTANT] [while C] [when T | if T then] SUBJECT shall [not] RESPONSE [within D]`
struct Sentence {
  enum class Response : std::uint8_t { BeIn, Send, Satisfy };

  Location where;
  std::optional<Expr> feature;
  std::optional<Expr> condition;
  std::optional<Expr> trigger;
  std::optional<Expr> subject; ///< A part; nothing for "the system".
  bool negated = false;
  Response response = Response::Satisfy;
  Expr object; ///< The state, the message or the condition.
  std::optional<Expr> within;
};

/// `for variable in range`
struct Loop {
  Name variable;
  Expr range;
};

/// One item, or a `for` around more of them.
template <class Item>
struct Repeated {
  std::optional<Item> item;
  Loop loop;
  std::vector<Repeated> body;
};

} // namespace archec::model
