// The language of `.msg` files.
#pragma once

#include "ros/schema.hpp"

namespace archec::ros {

/// One file. A line that cannot be read is a fault of the type.
Type read_msg(std::string name, std::string_view text);

/// A bag's "ros2msg" schema: the text of the type `name`, and then each that it needs under a heading.
void add_msg_types(const std::string& name, std::string_view text, Schema& schema);

} // namespace archec::ros
