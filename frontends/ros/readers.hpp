#pragma once

#include "extension/frontend.hpp"
#include "ros/schema.hpp"

namespace archec::ros {

/// The message of a `.msg` file, and the types that it needs.
model::File read_msg_file(const Importing& file);

/// A message for each topic of a bag or a folder of bags, and one for each of their types.
model::File read_bag(const Importing& bag);

/// A JSON Schema, linked. Properties that have no one type are left out. Throws Unreadable.
Schema read_json_schema(std::string_view type, std::string_view text);

} // namespace archec::ros
