// Timed automata over the cells of a Net. The files are printed from this, and a tool's trace is followed in it.
#pragma once

#include "flat/net.hpp"

namespace archec::uppaal {

using flat::Block;
using flat::Cell;
using flat::CellId;
using flat::Goal;
using flat::Move;
using flat::Net;
using flat::none;
using flat::Owner;
using flat::Ref;
using flat::Term;
using flat::Watch;
using sys::Op;

using ClockId = std::uint32_t;
using ChannelId = std::uint32_t;
using SiteId = std::uint32_t;

/// A clock compared with a number of ticks.
struct Timing {
  ClockId clock = 0;
  Op op = Op::Equal;
  std::int64_t ticks = 0;

  bool operator==(const Timing&) const = default;
};

struct Update {
  std::uint32_t target = 0; ///< A cell, or a clock.
  Term value;
  Term position;
  bool is_of_clock = false;

  bool operator==(const Update&) const = default;
};

inline Update set(const Ref& cell, const Term& value) { return {cell.cell, value}; }
inline Update set_clock(ClockId clock, std::int64_t ticks) { return {clock, flat::number(ticks), {}, true}; }

/// A `select`. Its cell stands for the value on that edge alone.
struct Pick {
  CellId cell = 0;
  std::uint32_t choice = 0;
  std::int64_t low = 0;
  std::int64_t high = 0;

  bool operator==(const Pick&) const = default;
};

struct Sync {
  ChannelId channel = 0;
  bool sends = false;

  bool operator==(const Sync&) const = default;
};

inline Sync sending(ChannelId channel) { return {channel, true}; }
inline Sync hearing(ChannelId channel) { return {channel, false}; }

/// Of two that synchronise, UPPAAL runs the sender's updates first, but TChecker goes by the names of the processes. So
/// neither's updates touch what the other's assign.
struct Edge {
  /// What it means to a run that is told to the simulator.
  enum class Deed : std::uint8_t { None, Accepts, Delivers, Crowds, FiresLast, Closes };

  SiteId from = 0;
  SiteId to = 0;
  std::vector<Timing> timings;
  std::vector<Term> conditions;
  std::optional<Sync> sync;
  std::vector<Update> updates;
  Deed deed = Deed::None;
  std::vector<Pick> picks;
  std::uint32_t move = none; ///< That it begins.
  std::string comment;
};

/// What UPPAAL calls a location.
struct Site {
  enum class Kind : std::uint8_t { Plain, Urgent, Committed };

  std::string name; ///< In words. One inside a step may have none.
  Kind kind = Kind::Plain;
  std::vector<Timing> invariant;
};

/// A template. It starts at its first site.
struct Automaton {
  SiteId add(Site site) {
    sites.push_back(std::move(site));
    return static_cast<SiteId>(sites.size() - 1);
  }
  SiteId add_committed(std::string called = {}) { return add({std::move(called), Site::Kind::Committed}); }
  bool is_inside_step(SiteId site) const { return sites[site].kind == Site::Kind::Committed; }

  std::string name;
  std::string comment;
  Owner owner;
  std::vector<Site> sites;
  std::vector<Edge> edges;
  /// A link with a latency has a process for each of its places, which `place` numbers. Each has its own `age`.
  std::uint32_t copies = 1;
  CellId place = none;
  ClockId age = none;
  SiteId broken = none; ///< Of an observer.
};

struct Clock {
  std::string name;
  std::string comment;
};

struct Network {
  ClockId add_clock(std::string name, std::string comment = {}) {
    clocks.push_back({std::move(name), std::move(comment)});
    return static_cast<ClockId>(clocks.size() - 1);
  }
  ChannelId add_channel(std::string name) {
    channels.push_back(std::move(name));
    return static_cast<ChannelId>(channels.size() - 1);
  }

  Net net; ///< Its moves, choices, queues and watches have the numbers that they have in the export.
  std::vector<Clock> clocks;
  std::vector<std::string> channels;
  std::vector<Automaton> automata; ///< In the order of their processes.
};

/// The port that it leads to.
inline std::string short_name_of(const flat::Queue& queue) { return queue.name.substr(queue.name.rfind(' ') + 1); }

/// Calls `visit` with each cell that the term reads.
template <class Visit>
void for_each_read(const Term& term, const Visit& visit) {
  if (!term.exists()) return;
  for_each_node(term, [&](const flat::Node& node) {
    if (node.kind == flat::Node::Kind::Cell) visit(node.index);
  });
}

template <class Visit>
void for_each_read(const Update& update, const Visit& visit) {
  for_each_read(update.value, visit);
  for_each_read(update.position, visit);
}

template <class Visit>
void for_each_read(const Edge& edge, const Visit& visit) {
  for (const Term& condition : edge.conditions) for_each_read(condition, visit);
  for (const Update& update : edge.updates) for_each_read(update, visit);
}

} // namespace archec::uppaal
