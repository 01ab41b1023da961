// What passes one direction of a module's port, in C: the fields of its one message, or a struct that says which of
// several it is. That struct is no union, which MISRA C advises against.
#pragma once

#include "code/body.hpp"

namespace archec::c {

struct Port {
  using Visit = std::function<void(sys::MessageId message, const std::string& fields)>;

  const Types* types = nullptr;
  sys::PortId id;
  bool sending = false;
  std::string stem;
  std::vector<sys::MessageId> messages;
  std::set<sys::MessageId> with_fields; ///< A port that takes any message leaves out the fields that nothing reads.
  bool is_tagged = false;
  std::string type;     ///< Empty if all that passes is one message with no fields.
  std::string function; ///< `_on_receive_` or `_send_`
  std::string driver;   ///< `_command_` or `_output_`; empty if no driver attaches here.

  /// Of the parameter.
  std::string name() const { return type.empty() ? "" : (is_tagged ? (sending ? "out" : "in") : "msg"); }
  std::string parameter() const { return type.empty() ? "" : fmt::format("const {} *{}", type, name()); }
  /// Where the message's fields are in what `whole` is; empty if it has none there.
  std::string fields_in(const std::string& whole, sys::MessageId message) const;

  /// Puts the message whose fields are at the place `fields` into the place `whole`.
  void fill(Source& out, const std::string& whole, sys::MessageId message, const std::string& fields) const;
  /// The argument for that message, after declaring what it needs.
  std::string argument(Source& out, sys::MessageId message, const std::string& fields) const;
  /// Has `visit` write what is done with each of those messages, in a switch if that takes one.
  void for_each(Source& out, const std::string& whole, std::span<const sys::MessageId> those, const Visit& visit) const;
  void declare_type(Source& out, const std::string& about) const;
};

} // namespace archec::c
