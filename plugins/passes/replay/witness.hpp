#pragma once

#include "log/event.hpp"
#include "system/id.hpp"

namespace archec::monitor {
class Engine;
}

namespace archec::replay {

/// Is shown the steps of a run, with times from its start.
class Witness {
public:
  virtual ~Witness() = default;
  /// Before the first step, to add watchers of its own. For a trace it is called again, with the engine that counts.
  virtual void watch(monitor::Engine& /*engine*/) {}
  /// Whether it needs a field that no check reads.
  virtual bool reads(sys::MessageId /*message*/, sys::FieldId /*field*/) const { return true; }

  /// A frame or a named message that is used.
  virtual void message(sys::MessageId message, const log::Event& event, Nanoseconds now) = 0;
  /// The innermost states that the part is now known to be in; none if the line could not be used.
  virtual void states(sys::PartId part, std::span<const sys::StateId> active, Nanoseconds now) = 0;
};

} // namespace archec::replay
