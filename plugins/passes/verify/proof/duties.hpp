// All that `verify` can give a verdict on, and the questions that each asks.
#pragma once

#include "questions/question.hpp"

namespace archec::verify {

struct Duty {
  enum class Kind : std::uint8_t { Stated, Assumption, BuiltIn };

  std::string id;
  Kind kind = Kind::BuiltIn;
  std::string title;
  Location where;
  const sys::Check* check = nullptr; ///< Null for one that is built in.
  std::string not_checkable;         ///< Why it, or a piece of it, asks no question.
  std::string if_none;               ///< Why it holds, if it has none to ask.
  Questions questions;
};

/// In the order in which they are reported. The questions point into the stage.
std::vector<Duty> duties_of(const Flows& flows);

} // namespace archec::verify
