// Types, and the ranges that narrow them.
#pragma once

#include "elaborate/context.hpp"

namespace archec::elaborate {

void add_basic_types(Context& cx);

/// A built-in or declared type; none, and no error, if there is no such type.
sys::TypeId find_type(const Scope& scope, const model::Name& name);
sys::TypeId declared_type(Context& cx, TypeSymbols::Entry& entry, Location used_at);
/// Without its lengths, range and unit.
sys::TypeId named_type(const Scope& scope, const model::TypeRef& ref);
sys::TypeId type_of(const Scope& scope, const model::TypeRef& ref);

/// The type with the range and the unit that `ref` gives it, if any.
/// A range that reaches beyond `limits` gets a warning.
sys::TypeId narrowed(const Scope& scope, sys::TypeId id, const model::TypeRef& ref, const std::optional<Range>& limits);
/// Its declared range, or else its bits' limits; those of its items if it is a list. Nothing if it has no range.
std::optional<Range> values_of(const Context& cx, sys::TypeId id);
/// `element` inside the arrays and sequences that `ref` asks for.
sys::TypeId with_lengths(const Scope& scope, sys::TypeId element, const model::TypeRef& ref);
sys::TypeId array_of(Context& cx, sys::TypeId element, std::uint32_t length, Location where);
/// The type of a number with that unit.
sys::TypeId with_unit(Context& cx, sys::TypeId id, const std::string& unit);

TypeSize size_of(Context& cx, sys::TypeId id);
/// Whether it holds a string or a sequence, which only logs can.
bool is_log_only(const Context& cx, sys::TypeId id);
/// Zero, or its range's nearest bound.
Value zero_of(Context& cx, sys::TypeId id);

} // namespace archec::elaborate
