// What SysML says by the place of an element, or by a convention, rather than by a word of its own.
#pragma once

#include "names/names.hpp"

namespace archec::sysml {

/// The text of a `doc`, a `comment` or a `rep`, without the margin of its lines.
std::string text_in(const Element& comment);
/// That of its own children of this kind, each on a new line. It is placed at the first.
Name text_of(const Element& element, std::string_view kind = "doc");

/// Its own children that are of one of these kinds.
Elements children_of(const Element& element, Words kinds);
/// Its first own child of that kind, or null.
const Element* child_of(const Element& element, std::string_view kind);
/// Its first own child that has this role, or null.
const Element* child_in_role(const Element& element, std::string_view role);
/// Its `@Name { ... }` or `#Name`, or null.
const Element* metadata_of(const Element& element, std::string_view name);

/// What a `then` or an `accept` with no source goes on from: the nearest sibling before it that can be one, or null.
const Element* predecessor_of(const Element& element);

/// What a connector's ends refer to.
std::vector<const Term*> ends_of(const Element& connector);

struct Derivation {
  Elements originals;
  Elements derived;
};

/// The requirements that a `#derivation connection` joins. Both lists are empty if it is none, or an end is not found.
Derivation derivation_in(Names& names, const Element& connection);

} // namespace archec::sysml
