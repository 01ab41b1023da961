// A model's names may hold any character. Those of a DBC file are C identifiers of up to 32.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace archec::dbc_writer {

struct Name {
  std::string whole;       ///< What readers show: the long name, if it is not the symbol.
  bool is_made_up = false; ///< It gives way to a name that the model has.
  std::string symbol;      ///< What the file's statements say.
};

/// "wheel[0].speed" becomes "wheel_0_speed".
std::string flattened(std::string_view path);

/// Makes the names of one scope distinct, and gives each its symbol.
void settle(std::span<Name* const> names);

template <class Element>
void settle_names_of(std::vector<Element>& elements) {
  std::vector<Name*> names;
  names.reserve(elements.size());
  for (Element& element : elements) names.push_back(&element.name);
  settle(names);
}

/// A file's name for each bus, distinct also where case does not count.
std::vector<std::string> file_names(std::span<const std::string> buses);

} // namespace archec::dbc_writer
