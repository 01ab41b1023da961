// What passes one direction of a component's port, in Rust: its one message, or an enum of several.
#pragma once

#include "code/conditions.hpp"
#include "code/types.hpp"

namespace archec::embassy {

struct Port {
  /// Gives what is done with that message, whose struct is `fields`.
  using Handle = std::function<Texts(sys::MessageId message, const std::string& fields)>;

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
  /// Writes what `handle` gives for each message that `whole` may be, in a `match` if that takes one.
  void write_match(Source& out, const std::string& whole, const Handle& handle) const;
  void declare_type(Source& out) const;
};

} // namespace archec::embassy
