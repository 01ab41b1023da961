// How the harness writes a value down: as JSON, in the model's words, or as the choices that would give it.
#pragma once

#include "code/unit.hpp"

namespace archec::c {

void write_json(Source& out, Types& types, const std::string& place, prog::TypeId id);
/// As `print` would.
void write_print(Source& out, Project& project, Scope& scope, const std::string& place, prog::TypeId type);

/// Calls `visit` with each scalar in the place, as a choice.
void for_each_choice(Types& types, const std::string& place, prog::TypeId type,
                     const std::function<void(const std::string&)>& visit);
/// Writes a Choose. `asking` gives the call that makes the choice, given the lowest that there is.
void write_choice(const prog::Statement& choose, Body& body,
                  const std::function<std::string(const std::string&)>& asking);

/// `static const size_t name[] = {1u, 2u, ARCHE_NONE};`
void write_indices(Source& out, const std::string& name, const std::vector<std::size_t>& indices);
/// Declares an array, unless it would be empty, and gives its name and its length: "name, 2u" or "NULL, 0u".
std::string write_table(Source& out, const std::string& type, const std::string& name, const Texts& rows);

template <class Element>
std::string index_text(sys::Id<Element> id) {
  return id ? fmt::format("{}u", id.index()) : "ARCHE_NONE";
}
/// As `site_of`, with its column.
std::string spot_of(Location where);
std::string gate_text(const prog::Gate& gate);

} // namespace archec::c
