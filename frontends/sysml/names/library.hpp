// What archec knows of SysML's standard library, which it does not read.
#pragma once

#include "syntax/tree.hpp"

#include <archec/time.hpp>

namespace archec::sysml {

/// Whether a path starts at one of its packages.
bool is_standard(const Term& path);

/// The Arche type for a type or a quantity of the library: `Boolean`, `ISQ::MassValue`, `ISQ::duration`. Else empty.
std::string_view scalar_type(const Term& path);

/// The length of `s`, `ms` or `hour`; nothing for any other unit.
std::optional<Nanoseconds> length_of(const Term& unit);
/// How many coherent SI units one of `km/h` or `kW` is; nothing for a unit that is not known.
std::optional<double> size_of(const Term& unit);

} // namespace archec::sysml
