// The part of OMG IDL that ROS uses.
#pragma once

#include "ros/schema.hpp"

namespace archec::ros {

/// A bag's "ros2idl" schema: files under headings, in any order. Throws Unreadable.
void add_idl_types(std::string_view text, Schema& schema);

} // namespace archec::ros
