// Which messages a frame is.
#pragma once

#include "log/stream.hpp"
#include "system/system.hpp"

namespace archec::log {

class Router {
public:
  Router(const sys::System& system, const Stream& stream);
  ~Router();

  /// The routes that a data frame is on, one for each message: usually one, or none. On each bus, an equal id comes
  /// before a J1939 parameter group. It allocates only for a channel that it has not seen before.
  /// A frame with no channel is on every bus that lists none, and on a bus that is the only one with CAN routes.
  std::span<const sys::RouteId> routes_of(const Event& frame);

  /// Whether a data frame so far was on a channel of this bus, on a route or not.
  bool logged(sys::BusId bus) const;

private:
  struct Tables;
  std::unique_ptr<Tables> tables_;
};

} // namespace archec::log
