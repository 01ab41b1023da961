// From ROS types to the Model's declarations.
#pragma once

#include "model/model.hpp"
#include "ros/schema.hpp"

namespace archec::ros {

/// Where a line of a type's definition stands. Line 0 is the type as a whole.
using Placer = std::function<Location(const Type& type, std::uint32_t line)>;

/// Adds the names and the constants of a linked schema's types to `file`, and gives its message, which has no name yet.
/// Constants that have no value of their type are left out.
model::Message declare(const Schema& schema, const Placer& place, model::File& file);

/// Nothing if what is written is no value of the constant's type.
std::optional<model::Expr> value_of(const Constant& constant, Location where);

} // namespace archec::ros
