// Separate drives whose clocks each start at 0 overlap in time like the buses of one drive. Merged, one could answer
// the other's triggers. They are known by holding the same messages.
#pragma once

#include "log/stream.hpp"
#include "system/system.hpp"

#include <map>

namespace archec::replay {

class SharedTraffic {
public:
  SharedTraffic(const sys::System& system, const log::Stream& stream)
      : system_(system), stream_(stream), is_watching_(stream.logs() > 1), carriers_(system.messages.size()) {}

  void note(sys::MessageId message, const log::Event& event) {
    if (is_watching_) follow(message, event);
  }
  /// Once the stream has ended.
  void report(Diagnostics& diagnostics) const;

private:
  /// The logs that have shown a message on one channel.
  struct Carriers {
    std::uint32_t channel = 0;
    std::uint32_t current = 0;
    std::map<std::uint32_t, int> times_taken_over; ///< By log.
  };
  struct Found {
    sys::MessageId message;
    std::uint32_t log = 0;
    std::uint32_t other_log = 0;
  };

  void follow(sys::MessageId message, const log::Event& event);

  const sys::System& system_;
  const log::Stream& stream_;
  bool is_watching_;
  std::vector<std::vector<Carriers>> carriers_; ///< By message.
  std::optional<Found> found_;
};

} // namespace archec::replay
