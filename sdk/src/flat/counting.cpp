#include "flat/counting.hpp"

#include "flat/build/moves.hpp"
#include "flat/lanes.hpp"
#include "flat/tidy/tidy.hpp"

namespace archec::flat {
namespace {

using Kind = Statement::Kind;
using sys::Op;

constexpr std::int64_t stopped = -1;

class Counting {
public:
  Counting(Net& net, Pace pace, bool keeps_queues) : net_(net), pace_(pace), is_timed_(pace != Pace::Untimed) {
    add_timers();
    for (std::uint32_t queue = 0; queue < net.queues.size(); ++queue)
      lanes_.emplace_back(net, queue, is_timed_, keeps_queues);
  }

  void run() {
    const Ref has_started = net_.add_flag("has started", {});
    if (is_timed_) pace_inputs();
    if (is_timed_) find_what_is_due();
    const Term is_quiet = !net_.is_due;
    for (Move& move : net_.moves) {
      if (is_timed_ && move.kind == Move::Kind::Expiry && net_.timers[move.index].fires_last) fire_last(move, is_quiet);
      if (move.kind == Move::Kind::Start) move.code.push_back(has_started.set(true));
    }
    if (is_timed_) add_tick(is_quiet & !is_any_due(true));
    if (!net_.fairness.empty()) add_fairness();
    for (Move& move : net_.moves) move.guard = move.kind == Move::Kind::Start ? !has_started : has_started & move.guard;
    net_.is_settled = has_started;
    for_each_block(net_, [&](Block& block) { rewrite(block); });
    substitute(net_, [&](const Term& term, const std::vector<Term>& /*operands*/) { return in_cells(term); });
    net_.timers.clear();
  }

private:
  void add_timers() {
    std::map<std::uint32_t, std::int64_t> longest = longest_waits(net_);
    for (std::uint32_t i = 0; const Timer& timer : net_.timers) {
      Cell cell{.name = timer.name + (is_timed_ ? " left" : " runs"), .owner = timer.owner, .where = timer.where};
      if (is_timed_)
        std::tie(cell.sort, cell.range, cell.initial) =
            std::tuple(Sort::Integer, between(stopped, longest[i++]), std::vector{Value::integer(stopped)});
      timers_.push_back(net_.add(std::move(cell)));
      restarts_.push_back(net_.add_flag(timer.name + " starts", timer.owner, Cell::Role::Signal));
    }
  }

  Term runs(std::uint32_t timer) const { return is_timed_ ? !equals(timers_[timer], stopped) : Term(timers_[timer]); }

  Term in_cells(const Term& term) const {
    switch (term->kind) {
    case Node::Kind::Running: return runs(term->index);
    case Node::Kind::Due: return is_timed_ ? equals(timers_[term->index], 0) : runs(term->index);
    case Node::Kind::Length: return lanes_[term->index].length();
    case Node::Kind::Arriving: return lanes_[term->index].is_arriving(term->value.as_bits());
    default: return {};
    }
  }

  void rewrite(Block& block) const {
    for (Statement& statement : std::exchange(block, {})) {
      for (Block& inner : statement.blocks) rewrite(inner);
      if (statement.kind == Kind::Start && !is_timed_)
        append(block, {timers_[statement.index].set(true), restarts_[statement.index].set(true)});
      else if (statement.kind == Kind::Start)
        block.push_back(timers_[statement.index].set(statement.operands[0]));
      else if (statement.kind == Kind::Stop)
        block.push_back(timers_[statement.index].set(is_timed_ ? number(stopped) : truth(false)));
      else if (statement.kind == Kind::Push || statement.kind == Kind::Pop)
        append(block, statement.kind == Kind::Push ? lanes_[statement.index].push(statement)
                                                   : lanes_[statement.index].pop(statement));
      else
        block.push_back(std::move(statement));
    }
  }

  /// Of the timers that fire `last`, or else of all the rest.
  Term is_any_due(bool last) const {
    Term any = truth(false);
    for (std::uint32_t timer = 0; timer < net_.timers.size(); ++timer)
      if (net_.timers[timer].owner.kind == Owner::Kind::Part && net_.timers[timer].fires_last == last)
        any = any | is_due(timer);
    if (last) return any;
    for (const Lanes& queue : lanes_) any = any | queue.is_due();
    for (const Ref& left : phases_) any = any | equals(left, 0);
    return any;
  }

  void find_what_is_due() {
    net_.is_due = is_any_due(false);
    Term matters = truth(!phases_.empty());
    for (std::uint32_t timer = 0; timer < net_.timers.size(); ++timer) {
      if (net_.timers[timer].owner.kind == Owner::Kind::Watch)
        net_.is_look_due = net_.is_look_due | is_due(timer);
      else
        matters = matters | is_running(timer);
    }
    for (const Lanes& queue : lanes_) matters = matters | !equals(queue.length(), 0);
    for (const Ref& flag : of_instant_) matters = matters | flag;
    net_.time_matters = matters;
  }

  void pace_inputs() {
    const bool has_inputs = std::ranges::count(net_.moves, Move::Kind::Input, &Move::kind) > 0;
    if (has_inputs && std::ranges::any_of(net_.timers, &Timer::fires_last))
      is_late_ = of_instant_.emplace_back(net_.add_flag("is late", {}));
    std::map<prog::Gate, Ref> ports;
    for (Move& move : net_.moves) {
      if (move.kind != Move::Kind::Input) continue;
      const auto& [at, message, procedure] = net_.stage.environment.inputs[move.index];
      const std::string port = prog::port_name(net_.stage.system, at.part, at.port);
      const std::string name = net_.stage.system.messages[message].name;
      if (move.period == 0 && !ports.contains(at))
        ports[at] = of_instant_.emplace_back(net_.add_flag(port + " has had input", {}));
      const Ref has_come = move.period == 0 ? ports.at(at) : net_.add_flag(name + " has come", {});
      Term may_come = (!has_come) & (is_late_ ? !*is_late_ : truth(true));
      move.code.push_back(has_come.set(true));
      if (move.period > 0) {
        const Ref left = phases_.emplace_back(net_.add({.name = name + " left",
                                                        .sort = Sort::Integer,
                                                        .range = between(0, move.period),
                                                        .initial = {Value::integer(move.period)}}));
        move.code.push_back(left.set(number(move.period)));
        may_come = equals(left, 0) | may_come;
      }
      move.guard = may_come & move.guard;
    }
  }

  void fire_last(Move& move, const Term& is_quiet) const {
    move.guard = move.guard & is_quiet;
    if (is_late_) move.code.push_back(is_late_->set(true));
  }

  void add_tick(const Term& may_pass) {
    Move tick{.kind = Move::Kind::Tick, .name = "time passes", .deed = net_.stage.wait, .guard = may_pass};
    const Term ticks = pace_ == Pace::Jumps ? choose_ticks(tick.code) : number(1);
    const auto count_down = [&](const Ref& left) {
      const Term is_enough = operation(Op::GreaterEqual, left, ticks);
      tick.code.push_back(
          when(is_enough, {left.set(clamped(operation(Op::Subtract, left, ticks), between(0, most_counted)))}));
    };
    std::ranges::for_each(timers_, count_down);
    std::ranges::for_each(phases_, count_down);
    for (const Lanes& queue : lanes_) append(tick.code, queue.wait(ticks));
    for (const Ref& flag : of_instant_) tick.code.push_back(flag.set(false));
    net_.moves.push_back(std::move(tick));
  }

  Term choose_ticks(Block& out) {
    std::vector<std::pair<Term, Term>> limits;
    limits.reserve(timers_.size() + phases_.size() + lanes_.size());
    for (std::uint32_t timer = 0; timer < timers_.size(); ++timer) limits.emplace_back(runs(timer), timers_[timer]);
    for (const Ref& left : phases_) limits.emplace_back(truth(true), left);
    for (const Lanes& queue : lanes_) limits.emplace_back(!equals(queue.length(), 0), queue.ticks_left());
    std::int64_t most = 1;
    for (const auto& [applies, left] : limits) most = std::max(most, left->range.high.as_integer());
    Ref ticks = net_.add_number("ticks", {}, between(1, most), Cell::Role::Scratch);
    out.push_back(choose(ticks.cell, net_.add(Choice{.is_wait = true}), {between(1, most)}));
    for (const auto& [applies, left] : limits)
      out.push_back(require((!applies) | operation(Op::LessEqual, ticks, left)));
    return ticks;
  }

  /// Without time, what time would bring about must be asked for.
  void add_fairness() {
    for (Move& move : net_.moves) {
      if (move.kind == Move::Kind::Tick || (!is_timed_ && move.period > 0)) insist_on(net_, move, truth(false));
      if (is_timed_) continue;
      if (move.kind == Move::Kind::Delivery || move.kind == Move::Kind::Expiry) insist_on(net_, move, !move.guard);
      if (move.kind == Move::Kind::Expiry)
        net_.fairness.back().done = net_.fairness.back().done | restarts_[move.index];
    }
  }

  Net& net_;
  Pace pace_;
  bool is_timed_;
  std::vector<Ref> timers_;
  std::vector<Ref> restarts_;
  std::vector<Lanes> lanes_;
  std::vector<Ref> phases_;     ///< Of the inputs that have a period.
  std::vector<Ref> of_instant_; ///< Flags that a tick clears.
  std::optional<Ref> is_late_;
};

} // namespace

void count_time(Net& net, Pace pace, bool keeps_queues) {
  Counting(net, pace, keeps_queues).run();
  const Keeps keeps = &Cell::is_declared;
  slice(net, keeps);
  for (Move& move : net.moves) simplify(net, move);
  for (Watch& watch : net.watches) simplify(net, watch);
  slice(net, keeps);
}

} // namespace archec::flat
