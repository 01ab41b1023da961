// From ROS types to the Model's declarations.
#pragma once

#include "model/model.hpp"
#include "ros/schema.hpp"

namespace archec::ros {

/// Where a line of a type's definition stands. Line 0 is the type as a whole.
using Placer = std::function<Location(const Type& type, std::uint32_t line)>;

struct Declared {
  model::Message message;                 ///< It has no name yet.
  std::vector<model::Constant> constants; ///< The message's own, which are in the file too.
};

/// Adds the names and the constants of a linked schema's types to `file`. Constants that have no value of their type
/// are left out. Throws Unreadable.
Declared declare(const Schema& schema, const Placer& place, model::File& file);

/// Nothing if what is written is no value of the constant's type.
std::optional<model::Expr> value_of(const Constant& constant, Location where);

} // namespace archec::ros
