// EARS sentences.
#pragma once

#include "model/expr.hpp"

namespace archec::syntax {

struct Reading {
  std::optional<model::Sentence> sentence;
  std::string stopped_at; ///< If it is prose: the word at which reading stopped, or empty at the end of the text.
};

/// Tries a requirement's text as an EARS sentence. `start` is the place of its first character.
Reading read_sentence(std::string_view text, Location start);

} // namespace archec::syntax
