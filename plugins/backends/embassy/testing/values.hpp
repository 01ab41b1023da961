// How the cases write a value down: in the model's words, as the choices that would give it, or in a table.
#pragma once

#include "code/body.hpp"

namespace archec::embassy {

inline constexpr const char* world_parameter = "world: &arche_testing::World";

/// A `String` of what is at the place, as `print` would show it.
std::string words_for(Project& project, const std::string& place, prog::TypeId type);

/// Each scalar in the place, as a choice.
Texts choices_in(Types& types, const Code& place, prog::TypeId type);
/// What a Choose is given. `asking` gives the call that makes the choice, given the lowest that there is.
Code chosen(const prog::Statement& choose, const Types& types,
            const std::function<std::string(const std::string&)>& asking);

/// `&[a, b]`
std::string slice_of(const Texts& items);
template <class Items, class Write>
std::string slice_of(const Items& items, const Write& write) {
  Texts texts;
  for (const auto& item : items) texts.push_back(write(item));
  return slice_of(texts);
}
/// `Some(text)`, or `None` if it is empty.
std::string option_of(const std::string& text);
/// As `site_text`, with its column.
std::string spot_text(Location where);
/// The name of a closure's parameter, with a `_` before it if the body does not use it.
std::string parameter_for(const std::string& body, const std::string& name);

} // namespace archec::embassy
