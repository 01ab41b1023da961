// What passes one direction of a component's port, in Rust: its one message, or an enum of several.
#pragma once

#include "code/conditions.hpp"
#include "code/types.hpp"

namespace archec::embassy {

struct Port {
  /// For one message, whose struct is `fields`.
  using Visit = std::function<void(sys::MessageId message, const std::string& fields)>;

  Types* types = nullptr;
  sys::PortId id;
  bool sending = false;
  std::vector<sys::MessageId> messages;
  std::string type; ///< "BrakeStatus", or "brakes::CmdIn"
  bool is_enum = false;
  std::string function; ///< `receive_cmd`, or `send_status`
  std::string has_room; ///< Empty unless a protocol sends there.

  /// That message as the port's type.
  std::string wrap(sys::MessageId message, const std::string& fields) const;

  /// Has `visit` write what is done with each of `those` messages. Any other that `whole` may be gives `otherwise`.
  void for_each(Source& out, const std::string& whole, std::span<const sys::MessageId> those, const Visit& visit,
                const std::string& otherwise = "") const;
  void declare_type(Source& out) const;
};

} // namespace archec::embassy
