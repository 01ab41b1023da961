// Guards, values and actions. Each piece has the place of its element, so that an error in it can be traced there.
#pragma once

#include "translation.hpp"

namespace archec::xmi {

/// What someone typed, and the language that they said it is in.
struct Code {
  std::string text;
  std::string language; ///< In lower case.
};

// spelling.cpp
enum class Form : std::uint8_t { Expression, Statements };
/// The same in Arche's spelling, as far as that can be told from the words alone.
std::string in_arche(const Code& code, Form form);

// snippets.cpp
/// Of a value, a constraint or a behaviour.
Code code_of(const Element& element);
/// Each of these gives nothing if it is not such a thing, or has been rejected.
std::optional<Expr> expression_of(const Translation& t, const Element& value);
std::optional<Expr> duration_of(const Translation& t, const Element& value);
std::optional<model::Block> statements_of(const Translation& t, const Element& behaviour);

// behaviours.cpp
/// What a behaviour does, with words for the parts that cannot be read.
model::Block actions_of(Translation& t, model::Component& owner, const Element& behaviour);
model::Action in_words(Translation& t, model::Component& owner, const Element& behaviour);

} // namespace archec::xmi
