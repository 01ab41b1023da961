// Types, messages and interfaces. Each is declared when it is first asked for.
#pragma once

#include "translation.hpp"

namespace archec::xmi {

// types.cpp
/// Declares the types, signals and interfaces that the file has, used or not.
void add_data(Translation& t);
/// Nothing if archec has no values of that type.
std::optional<model::TypeRef> value_type(Translation& t, const Element* type);
/// The type of a property or a parameter, now taken, with its multiplicity. If it has none, the ledger is told why.
std::optional<model::TypeRef> take_typed(Translation& t, const Element& typed);
/// Those of `typed` that archec can hold.
std::vector<model::Field> fields_of(Translation& t, const Elements& typed);
/// With those that it inherits.
Elements attributes_of(const Element& classifier);
/// `classifier`'s lineage, with its generalisations taken.
Elements take_lineage(Translation& t, const Element& classifier);
void take_multiplicity(Translation& t, const Element& element);

// messages.cpp
/// For a signal, or a call of an operation.
Name message_of(Translation& t, const Element& signature);
/// With those of the signals that specialise it, since they are that signal too.
std::vector<Name> messages_of(Translation& t, const Element& signature);
Name reply_of(Translation& t, const Element& operation);
bool has_reply(const Element& operation);
/// For a thing or a value of that type, which flows under that name.
std::vector<Name> items_of(Translation& t, const Element* type, const Name& name);
/// For a message of which only the name is known.
Name message_called(Translation& t, const Name& name);

// interfaces.cpp
bool is_interface(const Element& element);
/// Its name is empty if nothing passes through a port of that type.
const std::pair<Name, Traffic>& interface_of(Translation& t, const Element& type);
/// A port, all but its name, and what passes through it.
std::pair<model::Port, Traffic> port_of(Translation& t, const Element& element);

} // namespace archec::xmi
