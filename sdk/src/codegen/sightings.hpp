// What monitors must be shown of a run: which messages and parts, and where, as `judge/passage_feed.cpp` has it.
#pragma once

#include "codegen/readers.hpp"
#include "judge/traffic.hpp"

namespace archec::codegen {

/// The passings of a message that tell something of one observable.
struct Passage {
  enum class Way : std::uint8_t {
    Any,
    Published, ///< It has left its sender, or a log shows it.
    Sent,      ///< These three are at one of `ports`.
    Received,
    Either,
  };

  Way way = Way::Any;
  std::vector<sys::PortId> ports; ///< Of the observable's part.
  bool counts_bus = false;        ///< Beside those ports: a log's showing it counts too.

  bool is_at_ports() const { return way >= Way::Sent; }
};

class Sightings {
public:
  using Ids = std::vector<sys::ObservableId>;

  /// Of all that the readers read by now, but the clock.
  Sightings(const sys::System& system, const Readers& readers);

  const Ids& all() const { return all_; }
  bool has(sys::ObservableId id) const { return std::ranges::binary_search(all_, id); }
  /// Only those of which something is read.
  const std::map<sys::MessageId, Ids>& messages() const { return messages_; }
  const std::map<sys::PartId, Ids>& parts() const { return parts_; }

  /// Whether anything reads its fields, so that those must wait with it for a further observation of its step.
  bool keeps_fields(sys::MessageId message) const;
  /// For an observable of a message.
  Passage passage_of(sys::ObservableId id) const;
  /// How many parts get the message, when a log shows it.
  std::size_t receivers_of(sys::MessageId message) const;
  /// The property is not checkable on a run that never shows one of these.
  Ids needed_by(const sys::Property& property) const;

private:
  std::vector<sys::PortId> ports_of(const sys::Observable& what) const;

  const sys::System& system_;
  const Readers& readers_;
  judge::Traffic traffic_;
  Ids all_;
  std::map<sys::MessageId, Ids> messages_;
  std::map<sys::PartId, Ids> parts_;
};

/// Whether the event holds at the further observations of its step. A contract speaks of each message at its port by
/// itself.
inline bool lasts_through_step(const sys::Observable& event) { return !event.port; }
/// Whether it needs the passing before the latest.
inline bool lags(const sys::Observable& what) {
  return what.kind == sys::Observable::Kind::Previous || what.kind == sys::Observable::Kind::Interval;
}

} // namespace archec::codegen
