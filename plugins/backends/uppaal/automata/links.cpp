// A link keeps its messages in a ring, and only the one at its head can be delivered. So each arrives between its least
// and its greatest latency, and never before its predecessor.
#include "fixtures.hpp"

#include "flat/export/export.hpp"

#include <fmt/core.h>

namespace archec::uppaal {
namespace {

using flat::number;
using Deed = Edge::Deed;

class Ring {
public:
  Ring(Wiring& wiring, std::uint32_t index)
      : wiring_(wiring), net_(wiring.net), queue_(net_.queues[index]), link_(wiring.links[index]),
        made_{"Link " + queue_.name, {}, {Owner::Kind::Queue, index}},
        tail_(operation(Op::Modulo, operation(Op::Add, link_.head, link_.length), number(link_.places))) {}

  /// Time cannot pass while it carries anything, so one process with no clock will do.
  Automaton at_once() {
    describe("with no latency");
    made_.sites = {{"Empty"}, {"Carrying", Site::Kind::Urgent}};
    for (std::size_t cargo = 0; cargo < link_.cargoes.size(); ++cargo) {
      made_.edges.push_back(accepting(cargo, number(0)));
      Edge& more = made_.edges.emplace_back(accepting(cargo, tail_));
      more.from = carrying;
      more.conditions.push_back(has_place());
      add_loss(cargo, {});
      for (const bool is_last : {true, false}) {
        Edge& edge = made_.edges.emplace_back(delivering(cargo, link_.head));
        edge.conditions.push_back(operation(is_last ? Op::Equal : Op::Greater, link_.length, number(1)));
        edge.to = is_last ? empty : carrying;
      }
    }
    return std::move(made_);
  }

  Automaton with_latency() {
    const std::string least = format_duration(queue_.least_latency * net_.tick);
    const std::string greatest = format_duration(queue_.greatest_latency * net_.tick);
    describe(fmt::format("with a latency of {}. Each place is a process, with its own clock",
                         least == greatest ? least : least + " to " + greatest));
    const Ref place = net_.add_number("place", {}, flat::between(0, link_.places - 1));
    made_.copies = link_.places;
    made_.place = place.cell;
    made_.age = wiring_.network.add_clock("age");
    made_.sites = {{"Empty"}, {"Carrying", Site::Kind::Plain, {{made_.age, Op::LessEqual, queue_.greatest_latency}}}};
    const Term is_head = equals(link_.head, place);
    for (std::size_t cargo = 0; cargo < link_.cargoes.size(); ++cargo) {
      Edge& in = made_.edges.emplace_back(accepting(cargo, place));
      in.conditions.push_back(equals(tail_, place));
      in.updates.push_back(set_clock(made_.age, 0));
      add_loss(cargo, {is_head});
      Edge& out = made_.edges.emplace_back(delivering(cargo, place));
      out.conditions.insert(out.conditions.begin(), is_head);
      out.timings = timings_of_delivery();
    }
    if (link_.is_due == none) return std::move(made_);
    for (const auto& [op, channel] : {std::pair(Op::Less, link_.is_waiting), {Op::GreaterEqual, link_.is_due}})
      made_.edges.push_back(
          {carrying, carrying, {{made_.age, op, queue_.greatest_latency}}, {is_head}, hearing(channel)});
    return std::move(made_);
  }

private:
  static constexpr SiteId empty = 0;
  static constexpr SiteId carrying = 1;

  void describe(const std::string& latency) {
    made_.comment = fmt::format("The link {} ({}), of {} places, {}.", queue_.name, flat::source_of(queue_.where),
                                link_.places, latency);
  }

  Term has_place() const { return operation(Op::Less, link_.length, number(link_.places)); }
  Update cleared(CellId cell, const Term& position = {}) const { return {cell, net_.cells[cell].at_first(), position}; }

  /// One that could wait when its instant was found quiet does wait.
  std::vector<Timing> timings_of_delivery() const {
    std::vector<Timing> timings;
    if (queue_.least_latency > 0) timings.push_back({made_.age, Op::GreaterEqual, queue_.least_latency});
    // What fires last may itself send a message that takes no time.
    const ClockId since = queue_.least_latency > 0 ? wiring_.since_quiet : wiring_.since_close;
    if (queue_.least_latency < queue_.greatest_latency && since != none) timings.push_back({since, Op::Greater, 0});
    return timings;
  }

  Edge accepting(std::size_t index, const Term& position) const {
    const Link::Cargo& cargo = link_.cargoes[index];
    Edge edge{.from = empty, .to = carrying, .sync = hearing(cargo.sent), .deed = Deed::Accepts};
    if (index > 0) edge.updates.push_back({link_.kinds, number(static_cast<std::int64_t>(index)), position});
    for (std::size_t i = 0; i < cargo.rows.size(); ++i) {
      edge.updates.push_back({cargo.rows[i], net_.read(cargo.handed[i]), position});
      edge.updates.push_back(cleared(cargo.handed[i]));
    }
    edge.updates.push_back(set(link_.length, plus(link_.length, 1)));
    return edge;
  }

  void add_loss(std::size_t index, std::vector<Term> conditions) {
    const bool is_short = link_.places < queue_.capacity;
    if (!is_short && !link_.loses) return;
    conditions.push_back(!has_place());
    Edge edge{carrying, carrying, {}, std::move(conditions), hearing(link_.cargoes[index].sent)};
    edge.comment = "the link is full, and the message is lost";
    edge.deed = is_short ? Deed::Crowds : Deed::None;
    if (const CellId signal = is_short ? wiring_.is_crowded->cell : *link_.loses; signal != none)
      edge.updates.push_back({signal, flat::truth(true)});
    for (const CellId field : link_.cargoes[index].handed) edge.updates.push_back(cleared(field));
    made_.edges.push_back(std::move(edge));
  }

  /// An empty ring starts at its first place again, so that where it stood costs no states.
  Edge delivering(std::size_t index, const Term& position) const {
    const Link::Cargo& cargo = link_.cargoes[index];
    Edge edge{.from = carrying, .to = empty, .sync = sending(cargo.delivered), .deed = Deed::Delivers};
    edge.conditions.push_back(equals(net_.read(link_.kinds, position), static_cast<std::int64_t>(index)));
    if (index > 0) edge.updates.push_back(cleared(link_.kinds, position));
    for (std::size_t i = 0; i < cargo.rows.size(); ++i) {
      edge.updates.push_back({queue_.cargoes[index].fields[i], net_.read(cargo.rows[i], position)});
      edge.updates.push_back(cleared(cargo.rows[i], position));
    }
    const Term next = operation(Op::Modulo, plus(position, 1), number(link_.places));
    if (link_.places > 1) edge.updates.push_back(set(link_.head, choice(equals(link_.length, 1), number(0), next)));
    edge.updates.push_back(set(link_.length, plus(link_.length, -1)));
    return edge;
  }

  Wiring& wiring_;
  Net& net_;
  const flat::Queue& queue_;
  const Link& link_;
  Automaton made_;
  Term tail_;
};

} // namespace

Automaton link_automaton(Wiring& wiring, std::uint32_t queue) {
  Ring ring(wiring, queue);
  return wiring.net.queues[queue].greatest_latency == 0 ? ring.at_once() : ring.with_latency();
}

} // namespace archec::uppaal
