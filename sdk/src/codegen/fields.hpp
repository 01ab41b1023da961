// What a codec must know of a message's fields.
#pragma once

#include "program/types.hpp"

#include <functional>

namespace archec::codegen {

inline bool is_counter(const sys::Field& field) { return field.counter && field.unusable.empty(); }
/// For a checksum with a list of data ids: the field that says which is meant.
sys::FieldId counter_of(const sys::Message& message);
/// Whether any scalar in it has a range, or is an enum.
bool is_limited(const prog::Types& types, prog::TypeId id);
/// The raw values that a sound message may have in one scalar of the field, which is declared as `type`; nothing if it
/// may have any. They are raw so that rounding rejects nothing.
std::optional<std::vector<Range>> allowed_raw(const sys::Type& type, const wire::Signal& signal,
                                              const sys::Field& field);

/// The fields that can be read and that `wanted` accepts, in groups that are in a frame on the same `condition`, which
/// is code. Each group comes after its multiplexer's.
std::vector<std::vector<sys::FieldId>> pages_of(const sys::Message& message,
                                                const std::function<bool(const sys::Field&)>& wanted,
                                                const std::function<std::string(sys::FieldId)>& condition);
/// Whether each starts where the one before it ends.
bool is_in_a_row(std::span<const wire::Signal> signals);

} // namespace archec::codegen
