// The specification's chapters, by the file that writes them.
#pragma once

#include "markup.hpp"

#include "extension/pass.hpp"

namespace archec::doc {

using diagrams::Design;
using diagrams::slug_of;

/// What the contents list, a link leads to, and a search finds.
struct Article {
  std::string anchor;
  std::string name;
  std::string title;
  Location where;
  Markup body;
};
using Articles = std::vector<Article>;

// architecture.cpp
Articles architecture_of(const Design& design);
/// The diagram and the tables of a composite part's inside, or with none of the system's.
Markup interior_of(const sys::System& system, sys::PartId whole);

// components.cpp
Articles components_of(const Design& design);

// interfaces.cpp
Articles interfaces_of(const Design& design);

// messages.cpp
Articles messages_of(const Design& design);

// frame.cpp
/// The bits of each byte, with the field that takes them. Nothing if the message has no layout.
Markup frames_of(const sys::Message& message);

// data.cpp
Articles data_of(const Design& design);
/// Its name, which for a struct leads to its members.
Markup type_of(const sys::System& system, sys::TypeId id);
/// "0..12000 N", with its labels under that.
Markup values_of(const sys::System& system, sys::TypeId id);

// requirements.cpp
Articles requirements_of(const Design& design, unsigned jobs);
/// Those that its formulas read.
std::vector<sys::MessageId> messages_in(const sys::System& system, const sys::Check& check);
/// By the anchor of an article: the requirements that its element, or something in it, satisfies.
std::map<std::string, Markup> satisfied_in(const Design& design);

// tests.cpp
Articles tests_of(const Design& design, Step& step);
Articles failure_modes_of(const Design& design);

} // namespace archec::doc
