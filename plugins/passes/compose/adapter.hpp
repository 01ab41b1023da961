// A machine between two parts, which holds each message until its receiver can take it.
#pragma once

#include "codegen/page.hpp"
#include "interfaces/behaviour.hpp"

namespace archec::compose {

/// Between two parts of a Draft, by their positions there.
struct Link {
  struct End {
    std::size_t part = 0;
    sys::PortId port;

    bool operator==(const End&) const = default;
  };

  End from;
  End to;
  std::vector<sys::MessageId> messages;

  bool joins(std::size_t a, std::size_t b) const { return std::minmax(from.part, to.part) == std::minmax(a, b); }
  bool operator==(const Link&) const = default;
};

struct Adapter {
  /// A message on one of the links.
  struct Cargo {
    std::size_t link = 0;
    sys::MessageId message;
  };
  struct Move {
    std::size_t from = 0;
    std::size_t to = 0;
    std::size_t cargo = 0;
    bool delivers = false; ///< Otherwise it takes one in.

    bool operator==(const Move&) const = default;
  };

  /// The names of its ports for a link.
  std::string inlet_of(std::size_t link) const {
    return links.size() == 1 ? "inlet" : "inlet_" + std::to_string(link + 1);
  }
  std::string outlet_of(std::size_t link) const {
    return links.size() == 1 ? "outlet" : "outlet_" + std::to_string(link + 1);
  }

  std::array<std::size_t, 2> parts{};
  std::vector<Link> links;
  std::vector<Cargo> cargoes;
  std::vector<std::vector<std::size_t>> held; ///< For each state, how many of each cargo. The first holds none.
  std::vector<Move> moves;
};

/// One that holds up to `room` of each message. It follows both parts by the messages that it sees, and is only a
/// proposal: nothing says yet that the three are compatible. Nothing if it would be too large.
std::optional<Adapter> adapter_for(std::array<std::size_t, 2> parts,
                                   std::array<const interfaces::Behaviour*, 2> behaviours, std::vector<Link> links,
                                   std::size_t room);

/// As a component, which keeps the fields of what it holds.
void write_adapter(codegen::Page& page, const std::string& name, const Adapter& adapter, const sys::System& library);

} // namespace archec::compose
