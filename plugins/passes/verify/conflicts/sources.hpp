// Where a message can come from in a tick.
#pragma once

#include "system/system.hpp"

#include <functional>
#include <set>

namespace archec::verify::conflicts {

/// One message at one port. A message that no port passes has one source, with no part.
struct Source {
  sys::MessageId message;
  sys::PartId part;
  sys::PortId port;
  bool is_input = false; ///< The environment gives it. Otherwise the implementation sends it.
  /// Whether `M` and `M.field` see it. An input at a linked port stands for some earlier send, and is not one itself.
  bool is_sent = true;
};

using SourceId = std::uint32_t;
using SourceIds = std::vector<SourceId>;

/// The messages that a property names with their part, as in `p receives M`. There, `M.x` is a field of that `M`.
struct Focus {
  SourceIds of_trigger;
  SourceIds of_claim;
};

class Sources {
public:
  explicit Sources(const sys::System& system);

  const Source& operator[](SourceId id) const { return sources_[id]; }
  /// What the environment may give the part, of the messages that some formula reads.
  SourceIds inputs_of(sys::PartId part) const;
  /// Those that make an event hold, or that a field at a port is read from.
  SourceIds behind(const sys::Observable& what) const;
  Focus focus_of(const sys::Property& property) const;
  /// Calls `visit` with all that the trigger and its captures read, or else the claim, and the sources behind each.
  using Visit = std::function<void(const sys::Observable&, const SourceIds&)>;
  void for_each_in_trigger(const sys::Property& property, const Visit& visit) const;
  void for_each_in_claim(const sys::Property& property, const Visit& visit) const;
  /// Those that a field or any other observable of a message is read from. Of several in one tick, the first counts.
  SourceIds read_by(const sys::Observable& what, const SourceIds& focus) const;
  /// The send whose value of the field this one has. It is itself, unless some formula reads the field whoever sends
  /// it: then all sends in a tick are alike, since the formula sees only one and none may hide behind that.
  SourceId alike_with(SourceId send, sys::FieldId field) const;
  /// "brakes receives GO", "ctrl sends GO", "GO is sent"; or the opposite.
  std::string text(SourceId id, bool happens = true) const;

private:
  void add_ports(sys::MessageId message, bool inputs);
  /// Those that count as sent. The inputs come first, so that the implementation cannot hide one behind a send.
  SourceIds senders_of(sys::MessageId message) const;
  SourceIds named_in(const sys::Formula& formula) const;
  void note_pooled_fields(const sys::Property& property);

  const sys::System& system_;
  std::vector<Source> sources_;
  std::map<sys::MessageId, SourceIds> by_message_;
  std::set<std::pair<sys::MessageId, sys::FieldId>> pooled_;
};

} // namespace archec::verify::conflicts
