#include "wiring.hpp"

#include "lower/refusal.hpp"

#include <fmt/core.h>

namespace archec::uppaal {
namespace {

using flat::between;
using Kind = flat::Statement::Kind;

void refuse_long_wait(const Net& net, std::int64_t ticks, Location where) {
  // A zone keeps a bound in 30 bits, and adds two of them.
  constexpr std::int64_t most = 500'000'000;
  if (ticks > most)
    throw lower::Refusal(where,
                         fmt::format("this can last {} ticks of {}, and UPPAAL's clocks are safe only up to {}", ticks,
                                     format_duration(net.tick), most),
                         "shorten it, or make the shortest durations of the model longer", "not-expressible");
}

} // namespace

Wiring::Wiring(Network& into, std::uint32_t most_places)
    : network(into), net(into.net), stepped(into.add_channel("stepped")), observed(into.add_channel("observed")) {
  add_alarms();
  for (std::uint32_t queue = 0; queue < net.queues.size(); ++queue) add_link(queue, most_places);
  add_sources();
  add_ends();
  for_each_block(net, [&](Block& block) { rewrite(block); });
  substitute(net, [&](const Term& term, const std::vector<Term>& /*operands*/) { return in_cells(term); });
}

void Wiring::add_alarms() {
  for (const auto& [index, longest] : longest_waits(net)) {
    Alarm& alarm = alarms[index] = {.timer = index, .limit = longest};
    const flat::Timer& timer = net.timers[index];
    const std::string name = net.name_of(timer.owner) + " " + timer.name;
    refuse_long_wait(net, alarm.limit, timer.where);
    alarm.clock = network.add_clock(name, "runs out at " + format_duration(alarm.limit * net.tick));
    alarm.runs = net.add_flag(timer.name + " runs", timer.owner);
    if (timer.fires_last) alarm.fires = network.add_channel(name + " fires");
  }
}

void Wiring::add_link(std::uint32_t index, std::uint32_t most_places) {
  const flat::Queue& queue = net.queues[index];
  refuse_long_wait(net, queue.greatest_latency, queue.where);
  const Owner owner{Owner::Kind::Queue, index};
  Link& link = links.emplace_back(Link{std::min(queue.capacity, most_places)});
  if (link.places < queue.capacity && !is_crowded) is_crowded = net.add_flag("is crowded", {});
  link.length = net.add_number("length", owner, between(0, link.places));
  link.head = net.add_number("head", owner, between(0, link.places - 1));
  const auto add_like = [&](Cell cell, const std::string& name, std::uint32_t length) {
    std::tie(cell.name, cell.owner, cell.role, cell.length) = std::tuple(name, owner, Cell::Role::Memory, length);
    cell.initial.clear();
    return net.add(std::move(cell)).cell;
  };
  Cell kinds{.sort = flat::Sort::Integer,
             .range = between(0, std::max<std::int64_t>(std::ssize(queue.cargoes), 1) - 1)};
  for (const flat::Queue::Cargo& cargo : queue.cargoes) {
    kinds.labels.push_back({cargo.name, Value::integer(std::ssize(kinds.labels))});
    Link::Cargo& made = link.cargoes.emplace_back();
    made.sent = network.add_channel(fmt::format("send {} to {}", cargo.name, short_name_of(queue)));
    made.delivered = network.add_channel(fmt::format("{} {}", short_name_of(queue), cargo.name));
    for (const CellId field : cargo.fields) {
      const std::string name = net.cells[field].name;
      made.handed.push_back(add_like(net.cells[field], name + " in", 0));
      made.rows.push_back(add_like(net.cells[field], name + " at", link.places));
    }
  }
  link.kinds = add_like(std::move(kinds), "message at", link.places);
}

void Wiring::add_sources() {
  std::map<prog::Gate, ClockId> ports;
  for (std::uint32_t index = 0; index < net.moves.size(); ++index) {
    const Move& move = net.moves[index];
    if (move.kind != Move::Kind::Input) continue;
    refuse_long_wait(net, move.period, move.where);
    const auto& [at, message, procedure] = net.stage.environment.inputs[move.index];
    const std::string port = prog::port_name(net.stage.system, at.part, at.port);
    const std::string name = port + " " + net.stage.system.messages[message].name;
    if (move.period == 0 && !ports.contains(at)) ports[at] = network.add_clock("since " + port);
    sources[index] = {network.add_channel(name), move.period == 0 ? ports[at] : network.add_clock("since " + name)};
  }
}

void Wiring::add_ends() {
  const bool closes = std::ranges::any_of(alarms, [&](const auto& each) { return is_of_watch(each.second); });
  has_ends = closes || std::ranges::any_of(alarms, [](const auto& each) { return each.second.fires != none; });
  if (!has_ends) return;
  is_busy = net.add_flag("is busy", {});
  since_quiet = network.add_clock("since quiet", "since nothing was due but what comes last in its instant");
  if (closes) {
    instant_over = network.add_channel("instant over");
    since_close = network.add_clock("since close", "since an observer was told that an instant is over");
  }
  for (std::size_t i = 0; i < links.size(); ++i) {
    if (net.queues[i].greatest_latency == 0) continue;
    links[i].is_waiting = network.add_channel(short_name_of(net.queues[i]) + " can wait");
    links[i].is_due = network.add_channel(short_name_of(net.queues[i]) + " is due");
  }
}

void Wiring::rewrite(Block& block) const {
  for (flat::Statement& statement : std::exchange(block, {})) {
    for (Block& inner : statement.blocks) rewrite(inner);
    const bool is_of_timer = statement.kind == Kind::Start || statement.kind == Kind::Stop;
    if (is_of_timer && !alarms.contains(statement.index)) continue;
    const flat::Statement& kept = block.emplace_back(std::move(statement));
    if (is_of_timer) block.push_back(alarms.at(kept.index).runs.set(kept.kind == Kind::Start));
  }
}

Term Wiring::in_cells(const Term& term) const {
  using Leaf = flat::Node::Kind;
  if (term->kind == Leaf::Length) return links[term->index].length;
  // The link says so, by its channel.
  if (term->kind == Leaf::Arriving) return flat::truth(true);
  if (term->kind != Leaf::Running && term->kind != Leaf::Due) return {};
  const auto alarm = alarms.find(term->index);
  if (alarm == alarms.end()) return flat::truth(false);
  return term->kind == Leaf::Due ? alarm->second.runs & term : Term(alarm->second.runs);
}

std::vector<Alarm*> Wiring::alarms_of(Owner owner) {
  std::vector<Alarm*> own;
  for (auto& [timer, alarm] : alarms)
    if (net.timers[timer].owner == owner) own.push_back(&alarm);
  return own;
}

CellId Wiring::pick_for(CellId cell) {
  if (picks_.contains(cell)) return picks_[cell];
  Cell pick = net.cells[cell];
  pick.name = "any " + pick.name.substr(pick.name.rfind('.') + 1);
  pick.owner = {};
  pick.role = Cell::Role::Memory;
  pick.sort = flat::Sort::Integer;
  return picks_[cell] = net.add(std::move(pick)).cell;
}

} // namespace archec::uppaal
