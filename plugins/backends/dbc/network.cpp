#include "network.hpp"

#include "base/words.hpp"
#include "nodes.hpp"
#include "signals.hpp"
#include "wire/frames.hpp"

#include <fmt/core.h>

namespace archec::dbc_writer {
namespace {

class NetworkMaker {
public:
  NetworkMaker(const sys::System& system, sys::BusId bus, Losses& losses)
      : system_(system), bus_(bus), losses_(losses), network_{.bus = &system.buses[bus]} {}

  Network make() && {
    if (!network_.bus->channels.empty())
      network_.remarks.push_back(fmt::format("In logs, it is the channel {}.", listed(network_.bus->channels, "or")));
    for (const sys::Route& route : system_.routes)
      if (route.bus == bus_) add(route);
    settle_names_of(network_.frames);
    add_nodes(system_, network_);
    for (Frame& frame : network_.frames) {
      add_signals(system_, frame, losses_);
      add_remarks(frame);
    }
    return std::move(network_);
  }

private:
  void add(const sys::Route& route) {
    const sys::Message& message = system_.messages[route.message];
    const auto leave_out = [&](const std::string& why) {
      losses_.left_out(route.where, "`" + message.name + "`", why, network_.remarks);
    };
    if (!route.id) return leave_out("its route has no CAN id");
    if (message.log_only) return leave_out("it holds a string or a sequence");
    if (*route.id > (route.extended ? 0x1FFFFFFFU : 0x7FFU))
      return leave_out(fmt::format("its id has more than {} bits", route.extended ? 29 : 11));
    const auto [owner, is_new] = owners_.emplace(std::pair(*route.id, route.extended), &message);
    if (is_new)
      network_.frames.push_back(frame_of(route, message));
    else if (owner->second != &message)
      leave_out(fmt::format("its id {:#x} is that of `{}`", *route.id, owner->second->name));
  }

  Frame frame_of(const sys::Route& route, const sys::Message& message) {
    Frame frame{.name = {message.name}, .route = &route, .message = &message, .size = message.size};
    if (route.fd && !route.j1939 && message.size <= 64) frame.size = wire::frame_size(message.size);
    if (routed_.insert(route.message).second) return frame;
    frame.name = {fmt::format("{}_{:X}", message.name, *route.id), true};
    frame.remarks.push_back(fmt::format("In the model, this is `{}` under a further id.", message.name));
    return frame;
  }

  void add_remarks(Frame& frame) {
    const sys::Message& message = *frame.message;
    if (message.tolerance)
      losses_.only_said("tolerances", fmt::format("It may come up to {} late.", format_duration(*message.tolerance)),
                        frame.remarks);
    if (frame.route->j1939 && frame.route->fd && message.size <= 8)
      losses_.only_said("CAN FD under J1939", "It is sent as CAN FD.", frame.remarks);
    if (!frame.signals.empty() || frame.receivers.empty()) return;
    // Only signals have receivers.
    std::vector<std::string> names;
    names.reserve(frame.receivers.size());
    for (const std::size_t node : frame.receivers) names.push_back(network_.nodes[node].name.whole);
    losses_.only_said("receivers of empty messages", fmt::format("Received by {}.", listed(names)), frame.remarks);
  }

  const sys::System& system_;
  sys::BusId bus_;
  Losses& losses_;
  Network network_;
  std::map<std::pair<std::uint32_t, bool>, const sys::Message*> owners_; ///< By id, and whether that is extended.
  std::set<sys::MessageId> routed_;
};

} // namespace

void Losses::left_out(Location where, const std::string& what, const std::string& why, Remarks& remarks) {
  remarks.push_back(fmt::format("Left out: {}, since {}.", what, why));
  findings_.add({Severity::Warning, "left-out-of-dbc", where, fmt::format("{} lacks {}, since {}", file_, what, why)});
}

void Losses::only_said(const std::string& kind, std::string sentence, Remarks& remarks) {
  remarks.push_back(std::move(sentence));
  only_said_.insert(kind);
}

void Losses::sum_up(Location bus) {
  if (only_said_.empty()) return;
  findings_.add({Severity::Hint, "only-in-comments", bus,
                 fmt::format("{} has {} only in its comments, since the format has no statement for them", file_,
                             listed(std::vector(only_said_.begin(), only_said_.end())))});
}

Network network_of(const sys::System& system, sys::BusId bus, Losses& losses) {
  return NetworkMaker(system, bus, losses).make();
}

} // namespace archec::dbc_writer
