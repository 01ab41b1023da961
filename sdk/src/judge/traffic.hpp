// A log shows that a message was sent, and the model says by whom and to whom.
#pragma once

#include "system/system.hpp"

namespace archec::judge {

class Traffic {
public:
  explicit Traffic(const sys::System& system);

  /// With no port, by any of the part's ports.
  bool sends(sys::PartId part, sys::PortId port, sys::MessageId message) const;
  bool is_sent_by_a_part(sys::MessageId message) const;
  /// Whether the port takes it, and is open or linked to a port that gives it.
  bool receives(sys::PartId part, sys::PortId port, sys::MessageId message) const;
  /// A part that may have sent the message in this one's place; none if there is no such part.
  sys::PartId other_sender(sys::PartId part, sys::MessageId message) const;

private:
  const sys::System& system_;
  std::multimap<std::pair<sys::PartId, sys::PortId>, sys::LinkEnd> sources_;
};

} // namespace archec::judge
