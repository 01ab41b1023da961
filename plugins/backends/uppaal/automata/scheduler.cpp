// The scheduler starts the parts, clears the signals after each step, and finds out when the steps of an instant are
// over. A guard cannot say "or" of clocks, so it asks of one thing after another whether that is due.
#include "fixtures.hpp"
#include "flat/export/export.hpp"
#include "steps.hpp"

namespace archec::uppaal {
namespace {

class Scheduler {
public:
  Scheduler(Wiring& wiring, const Duties& duties) : wiring_(wiring), net_(wiring.net), duties_(duties) {}

  Automaton run() {
    add_start();
    add_clearing();
    if (wiring_.has_ends) add_end_of_instant(add_questions());
    return std::move(made_);
  }

private:
  std::vector<Update> first_values() const {
    std::vector<Update> updates;
    // These hold something back, and start out as if that were long ago.
    std::set<ClockId> at_one{wiring_.since_quiet, wiring_.since_close};
    for (const auto& [move, source] : wiring_.sources)
      if (net_.moves[move].period == 0) at_one.insert(source.clock);
    for (const ClockId clock : at_one)
      if (clock != none) updates.push_back(set_clock(clock, 1));
    // A row is declared with one value throughout, since only then may TChecker index it by a variable.
    for (const flat::Statement& store : flat::first_values(net_))
      updates.push_back({store.index, store.operands[0], store.operands[1]});
    return updates;
  }

  /// It ends by parking the clocks of the timers that it has not started.
  Block start_code() const {
    Block code = net_.moves[0].code;
    for (const auto& [timer, alarm] : wiring_.alarms)
      if (wiring_.has_ends)
        code.push_back(when(!alarm.runs, {{.kind = flat::Statement::Kind::Stop, .index = timer, .number = parks}}));
    return code;
  }

  void add_start() {
    made_.add_committed("Start");
    running_ = made_.add({"Running"});
    Steps steps(wiring_, made_, {});
    Draft draft = steps.begin(0, {}, true);
    draft.edge = {.move = 0, .comment = net_.moves[0].name};
    if (duties_.chooses != none) draft.edge.sync = sending(duties_.chooses);
    for (Update& first : first_values()) Steps::update(draft, std::move(first));
    for (CellId id = 0; id < net_.cells.size(); ++id)
      if (const Cell& cell = net_.cells[id]; cell.owner.kind != Owner::Kind::Environment && cell.length == 0)
        draft.facts.assign(id, cell.at_first(), {});
    for (Draft& end : steps.run(start_code(), std::move(draft))) {
      for (const ChannelId part : duties_.starts) {
        steps.cut(end);
        steps.synchronise(end, sending(part));
      }
      if (duties_.has_observer) steps.synchronise(end, sending(wiring_.stepped));
      steps.lead_to(end, running_);
    }
  }

  std::vector<Update> clearing() const {
    std::vector<Update> updates;
    for (CellId id = 0; id < net_.cells.size(); ++id) {
      const Cell& cell = net_.cells[id];
      for (std::uint32_t i = 0; cell.role == Cell::Role::Signal && i < cell.initial.size(); ++i)
        updates.push_back({id, cell.at_first(i), cell.length > 0 ? flat::number(i) : Term()});
    }
    if (wiring_.is_busy) updates.push_back(set(*wiring_.is_busy, flat::truth(false)));
    return updates;
  }

  void add_clearing() {
    made_.edges.push_back(
        {running_, running_, {}, {}, hearing(duties_.has_observer ? wiring_.observed : wiring_.stepped), clearing()});
  }

  bool comes_last(const Alarm& alarm) const { return alarm.fires != none || wiring_.is_of_watch(alarm); }

  /// Gives the location at which nothing else has been found due.
  SiteId add_questions() {
    at_ = made_.add_committed();
    for (const auto& [timer, alarm] : wiring_.alarms)
      if (comes_last(alarm)) made_.edges.push_back({running_, at_, {is(alarm, Op::Equal)}, {!*wiring_.is_busy}});
    busy_ = made_.add_committed("Busy");
    made_.edges.push_back({.from = busy_, .to = running_, .updates = {set(*wiring_.is_busy, flat::truth(true))}});
    for (const Link& link : wiring_.links) ask_of(link);
    for (const auto& [move, source] : wiring_.sources)
      if (const std::int64_t period = net_.moves[move].period; period > 0)
        ask({{.timings = {{source.clock, Op::Less, period}}}}, {.timings = {{source.clock, Op::GreaterEqual, period}}});
    for (const auto& [timer, alarm] : wiring_.alarms)
      if (!comes_last(alarm)) ask(is_not_due(alarm), {.timings = {is(alarm, Op::Equal)}});
    made_.sites[at_].name = "Quiet";
    return at_;
  }

  static Timing is(const Alarm& alarm, Op op) { return {alarm.clock, op, alarm.limit}; }

  static std::vector<Edge> is_not_due(const Alarm& alarm) {
    std::vector<Edge> ways{{.timings = {is(alarm, Op::Greater)}, .comment = "it is stopped"}};
    if (alarm.limit > 0) ways.push_back({.timings = {is(alarm, Op::Less)}});
    return ways;
  }

  void ask_of(const Link& link) {
    const Edge is_empty{.conditions = {equals(link.length, 0)}};
    if (link.is_due == none) return ask({is_empty}, {.conditions = {!equals(link.length, 0)}});
    ask({is_empty, {.sync = sending(link.is_waiting)}}, {.sync = sending(link.is_due)});
  }

  void ask(std::vector<Edge> going_on, Edge is_due) {
    std::tie(is_due.from, is_due.to) = std::pair(at_, busy_);
    made_.edges.push_back(std::move(is_due));
    go_on(std::move(going_on));
  }

  void go_on(std::vector<Edge> ways) {
    const SiteId next = made_.add_committed();
    for (Edge& way : ways) {
      std::tie(way.from, way.to) = std::pair(at_, next);
      made_.edges.push_back(std::move(way));
    }
    at_ = next;
  }

  Edge firing(SiteId from, const Alarm& alarm) const {
    return {from,
            running_,
            {is(alarm, Op::Equal)},
            {},
            sending(alarm.fires),
            {set_clock(wiring_.since_quiet, 0)},
            Edge::Deed::FiresLast};
  }

  /// Those that fire last do so in any order, and the observer comes after them all.
  void add_end_of_instant(SiteId quiet) {
    for (const auto& [timer, alarm] : wiring_.alarms) {
      if (alarm.fires == none) continue;
      made_.edges.push_back(firing(quiet, alarm));
      if (wiring_.instant_over == none) continue;
      if (at_ != quiet) made_.edges.push_back(firing(at_, alarm));
      go_on(is_not_due(alarm));
    }
    if (wiring_.instant_over == none) return;
    made_.edges.push_back({at_,
                           running_,
                           {},
                           {},
                           sending(wiring_.instant_over),
                           {set_clock(wiring_.since_quiet, 0), set_clock(wiring_.since_close, 0)},
                           Edge::Deed::Closes});
  }

  Wiring& wiring_;
  Net& net_;
  const Duties& duties_;
  Automaton made_{"Scheduler", "It starts the parts, and clears the signals once a step has been observed. Before a "
                               "`stale-after` fires or a deadline is missed, it makes sure that nothing else is due."};
  SiteId running_ = 0;
  SiteId busy_ = 0;
  SiteId at_ = 0;
};

} // namespace

Automaton scheduler(Wiring& wiring, const Duties& duties) { return Scheduler(wiring, duties).run(); }

} // namespace archec::uppaal
