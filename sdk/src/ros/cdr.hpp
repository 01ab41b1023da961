// Payloads in CDR, the encoding of ROS 2.
#pragma once

#include "log/arena.hpp"
#include "log/event.hpp"
#include "ros/schema.hpp"

namespace archec::ros {

/// Adds a key and a value for each field of `type` whose entry in `wanted` is not 0. The keys point into `type`, and
/// texts into `arena`. The other fields are only measured. Throws Unreadable, perhaps after adding some tokens.
void read_cdr(std::span<const std::uint8_t> payload, const Type& type, std::span<const std::uint8_t> wanted,
              std::vector<log::Token>& tokens, log::Arena& arena);

} // namespace archec::ros
