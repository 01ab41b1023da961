// Guards, values and actions. Each piece has the place of its element, so that an error in it can be traced there.
#pragma once

#include "translation.hpp"

namespace archec::xmi {

/// What someone typed, and the language that they said it is in.
struct Code {
  std::string text;
  std::string language;      ///< In lower case.
  bool is_in_pieces = false; ///< It is several bodies in one language, and UML does not say how they combine.
};

/// The names that mean something other than an attribute, unless `this.` comes before them.
struct Scope {
  std::set<std::string> fields; ///< Of the trigger.
  std::set<std::string> parameters;
  std::set<std::string> attributes; ///< Needed only beside fields.
};

/// `this.x` is respelt as one name, which starts with this.
constexpr std::string_view own_prefix = "this.";

// names.cpp
/// Spells each name so that Arche binds it as the code's language does. Gives false if that cannot be done.
bool bind_names(Expr& expr, const Code& code, const Scope& scope);
bool bind_names(model::Block& block, const Code& code, const Scope& scope);

// spelling.cpp
enum class Form : std::uint8_t { Expression, Statements };
/// The same in Arche's spelling, as far as that can be told from the words alone.
std::string in_arche(const Code& code, Form form);

// snippets.cpp
/// Of a value, a constraint or a behaviour.
Code code_of(const Element& element);
/// Each of these gives nothing if it is not such a thing, or has been rejected.
std::optional<Expr> expression_of(const Translation& t, const Element& value, const Scope& scope = {});
std::optional<Expr> duration_of(const Translation& t, const Element& value);
std::optional<model::Block> statements_of(const Translation& t, const Element& behaviour, const Scope& scope);

// behaviours.cpp
/// What a behaviour does, with words for the parts that cannot be read.
model::Block actions_of(Translation& t, model::Component& owner, const Element& behaviour, const Scope& scope = {});
model::Action in_words(Translation& t, model::Component& owner, const Element& behaviour);

} // namespace archec::xmi
