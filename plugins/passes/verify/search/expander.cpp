#include "search/expander.hpp"

namespace archec::verify {
namespace {

constexpr std::uint32_t every_cluster = none;

bool lies_in(const Space::Plan& plan, std::uint32_t cluster) {
  return cluster == every_cluster || plan.cluster == cluster;
}

} // namespace

Expander::Expander(const Space& space, const Limits& limits)
    : space_(space), limits_(limits), width_(space.width()), mover_(space, limits), lookout_(mover_.lookout()),
      memory_(mover_.engine().memory()), moved_(width_), ready_(space.attempts.size()) {}

void Expander::start(Successors& out) {
  std::vector<std::uint64_t> before(width_);
  // A whole period late stands for the phases between that and the tick before.
  for (const Plan& input : space_.periodic_inputs) input.left.set(before.data(), input.period);
  state_ = before.data();
  is_broken_ = false;
  out_ = &out;
  for (const Plan& start : space_.starts) {
    for (const Plan& fault : space_.faults)
      fault.made.set(before.data(), std::ranges::count(start.early_faults, fault.id));
    make(start);
  }
  // What no row holds has its first value between moves.
  std::ranges::copy(space_.stage.image.memory, mover_.engine().memory());
  for (std::uint32_t slot = 0; slot < space_.stage.image.slots.size(); ++slot) mover_.engine().schedule(slot);
}

void Expander::expand(ConstRow state, Successors& out) {
  state_ = state;
  out_ = &out;
  has_changed_ = has_moved_ = has_sent_ = is_insisting_ = is_broken_ = false;
  space_.packing.unpack(state, mover_.engine());
  find_due();
  if (space_.has_stopped.get(state) == 0) {
    if (!space_.clusters.all.empty() && reduce()) return;
    make_due(every_cluster);
    if (due_.empty())
      for (const Plan* plan : due_last_) make(*plan);
    make_optional(every_cluster);
  }
  if (space_.manner.finds_dead_ends && !has_moved_ && !has_sent_) find_dead_end();
  if (space_.manner.quiet != Quiet::Never) observe_quiet();
  if (due_.empty() && due_last_.empty()) pass_time();
}

void Expander::find_due() {
  due_.clear();
  due_last_.clear();
  for (const Plan* plan = space_.timers.data(); const Packing::Timer& timer : space_.packing.timers()) {
    if (timer.left.get(state_) == 1 && memory_[timer.suspended] == 0)
      (timer.fires_last ? due_last_ : due_).push_back(plan);
    ++plan;
  }
  for (const Plan* plan = space_.queues.data(); const Packing::Queue& queue : space_.packing.queues()) {
    if (queue.length.get(state_) > 0 && queue.entries[0].wait.get(state_) == 0 && memory_[queue.suspended] == 0)
      due_.push_back(plan);
    ++plan;
  }
  for (const Plan& input : space_.periodic_inputs)
    if (input.left.get(state_) == 0) due_.push_back(&input);
}

/// Makes the moves of one cluster alone, if the others' can as well come after them.
bool Expander::reduce() {
  const std::vector<Clusters::Cluster>& clusters = space_.clusters.all;
  const bool finds_dead_ends = space_.manner.finds_dead_ends;
  for (const Plan* due : due_) {
    if (due->cluster == none || !(finds_dead_ends || clusters[due->cluster].ends_its_instants) ||
        !is_unseen(due->cluster))
      continue;
    make_due(due->cluster);
    make_optional(due->cluster);
    return has_reduced_ = true;
  }
  for (std::uint32_t cluster = 0; finds_dead_ends && cluster < clusters.size(); ++cluster) {
    if (!clusters[cluster].is_on_its_own) continue;
    make_optional(cluster);
    if (has_changed_ || has_sent_) return has_reduced_ = true;
  }
  return false;
}

bool Expander::is_unseen(std::uint32_t cluster) const {
  // Then the lookouts keep nothing, and judge each move by itself.
  if (space_.manner.quiet == Quiet::Never) return true;
  const auto is_seen = [&](const Plan& plan) { return plan.cluster == cluster && plan.is_seen; };
  const auto may_be_seen = [&](const Plan& input) { return is_seen(input) && may_come(input); };
  return std::ranges::none_of(due_, [&](const Plan* plan) { return is_seen(*plan); }) &&
         std::ranges::none_of(space_.attempts, [&](const Plan& plan) { return is_seen(plan) && is_ready(plan); }) &&
         std::ranges::none_of(space_.inputs, may_be_seen) && std::ranges::none_of(space_.periodic_inputs, may_be_seen);
}

void Expander::make_due(std::uint32_t cluster) {
  for (const Plan* plan : due_)
    if (lies_in(*plan, cluster)) make(*plan);
}

void Expander::make_optional(std::uint32_t cluster) {
  // They are listed first, with no branch, since no processor can guess which are ready.
  std::size_t count = 0;
  for (const Plan& attempt : space_.attempts) {
    ready_[count] = &attempt;
    count += is_ready(attempt) ? 1 : 0;
  }
  for (const Plan* attempt : std::span(ready_).first(count))
    if (lies_in(*attempt, cluster)) make(*attempt);
  for (const Plan& input : space_.inputs)
    if (may_come(input) && lies_in(input, cluster)) make(input);
  for (const Plan& input : space_.periodic_inputs)
    if (may_come(input) && input.left.get(state_) > 0 && lies_in(input, cluster)) make(input);
  for (const Plan& fault : space_.faults)
    if (fault.made.get(state_) == 0) make(fault);
}

void Expander::make(const Plan& plan) {
  if (is_broken_) return;
  const std::size_t first = out_->arcs.size();
  bool always_happens = true;
  bool is_allowed = false;
  do {
    const Mover::Made& made = mover_.make(plan, state_);
    always_happens = always_happens && made.happened;
    if (!made.happened) continue;
    copy_row(state_, width_, moved_.data());
    const bool has_started_timer = space_.packing.repack(plan.changes, mover_.engine(), state_, moved_.data());
    if (made.is_forbidden || (!plan.early_faults.empty() && !made.met_fault)) continue;
    is_allowed = true;
    const std::size_t sequels = plan.is_seen ? lookout_.sequels() : 1;
    has_changed_ = has_changed_ || has_started_timer || sequels == 0;
    has_sent_ = has_sent_ || made.has_sent;
    for (std::size_t sequel = 0; sequel < sequels; ++sequel) add_sequel(plan, sequel, made.is_step, first);
    if (is_broken_) mover_.give_up();
  } while (mover_.turn());
  if (plan.is_fair && always_happens) insist(plan, first);
  if (plan.move.kind == Move::Kind::Input && !is_allowed) lookout_.signs |= sign::starved;
}

void Expander::add_sequel(const Plan& plan, std::size_t sequel, bool is_step, std::size_t first) {
  Row next = new_row(moved_.data());
  Marks marks = (is_step ? mark::steps : 0) | (plan.is_seen ? lookout_.write(sequel, next) : 0);
  Nanoseconds then_waits = 0;
  if (plan.move.kind != Move::Kind::Attempt) note_made(plan, next);
  const bool changes = !are_equal(next, state_, width_);
  is_broken_ = is_broken_ || (marks & mark::breaks) != 0;
  has_moved_ = has_moved_ || (changes && plan.move.kind != Move::Kind::Input);
  has_changed_ = has_changed_ || changes || is_broken_;
  // With nothing under way, the next instant is this one with its inputs still to come, and so can stand for it.
  const auto is_set = [&](const BitField& field) { return field.get(next) != 0; };
  if (changes && std::ranges::any_of(space_.of_the_instant, is_set) && !space_.manner.counts_time &&
      space_.periodic_inputs.empty() && (marks & mark::breaks) == 0 && !space_.packing.has_pending(next)) {
    for (const BitField& field : space_.of_the_instant) field.set(next, 0);
    marks |= mark::ticks;
    then_waits = space_.packing.tick();
  }
  // Neighbouring values of an input mostly lead to the same.
  if (const std::size_t count = out_->arcs.size();
      count > first && out_->arcs.back().marks == marks && are_equal(next, out_->row(count - 1), width_))
    return;
  if (!changes && !space_.manner.needs_graph && (marks & mark::breaks) == 0 && plan.move.kind != Move::Kind::Start)
    return;
  add(plan.id, marks, then_waits);
  if (out_->keeps_deeds) out_->deeds.back().early_faults = plan.early_faults;
}

void Expander::note_made(const Plan& plan, Row next) const {
  if (plan.move.kind == Move::Kind::Take && space_.stage.image.slots[plan.id].fires_last) space_.is_late.set(next, 1);
  if (plan.period > 0) plan.left.set(next, plan.period);
  // An input that changes nothing might as well not have come.
  if (plan.move.kind == Move::Kind::Fault || space_.manner.counts_steps || !are_equal(next, state_, width_))
    plan.made.set(next, 1);
}

void Expander::insist(const Plan& plan, std::size_t first) {
  is_insisting_ = true;
  if (!space_.manner.needs_graph) return;
  if (out_->arcs.size() > first) {
    out_->arcs[first].marks |= mark::insists;
  } else {
    new_row(state_);
    add(plan.id, mark::insists | mark::nowhere);
  }
}

void Expander::observe_quiet() {
  const Quiet when = space_.manner.quiet;
  if (when != Quiet::Anytime && (space_.packing.next_due(state_, memory_) != never || !space_.periodic_inputs.empty()))
    return;
  if (when == Quiet::Stopped && is_insisting_) return;
  lookout_.begin(state_);
  lookout_.observe();
  has_changed_ = has_changed_ || lookout_.sequels() == 0;
  for (std::size_t sequel = 0; sequel < lookout_.sequels(); ++sequel) {
    Row next = new_row(state_);
    const Marks marks = mark::steps | lookout_.write(sequel, next);
    const bool changes = !are_equal(next, state_, width_);
    has_changed_ = has_changed_ || changes;
    space_.has_stopped.set(next, 1);
    if (changes || space_.manner.needs_graph || (marks & mark::breaks) != 0) add(space_.stage.quiet, marks);
  }
}

/// Where no move changes anything now, none will before something is due, so all that time passes at once.
void Expander::pass_time() {
  const Nanoseconds tick = space_.packing.tick();
  const bool is_timed = space_.manner.counts_time;
  const bool has_had_inputs =
      std::ranges::any_of(space_.of_the_instant, [&](const BitField& field) { return field.get(state_) != 0; });
  Word ticks = space_.packing.next_due(state_, memory_);
  for (const Plan& input : space_.periodic_inputs) ticks = std::min(ticks, static_cast<Word>(input.left.get(state_)));
  if (ticks == never && !is_timed && !has_had_inputs && !space_.manner.needs_graph && space_.packing.queues().empty())
    return;
  if (const Nanoseconds calm = is_timed ? lookout_.calm_for(state_) : never; calm != never)
    ticks = std::min(ticks, std::max<Word>(calm / tick, 1));
  if (has_changed_ || has_had_inputs || ticks == never) ticks = 1;

  copy_row(state_, width_, moved_.data());
  space_.packing.pass_ticks(moved_.data(), memory_, ticks);
  for (const Plan& input : space_.periodic_inputs)
    input.left.set(moved_.data(), input.left.get(state_) - static_cast<std::uint64_t>(ticks));
  for (const BitField& field : space_.of_the_instant) field.set(moved_.data(), 0);
  if (is_timed) lookout_.begin(state_);
  const Nanoseconds waited = is_timed ? lookout_.wait(ticks * tick) : ticks * tick;
  for (std::size_t sequel = 0; sequel < (is_timed ? lookout_.sequels() : 1); ++sequel) {
    Row next = new_row(moved_.data());
    const Marks marks = mark::ticks | mark::free | (is_timed ? lookout_.write(sequel, next) : 0);
    const bool breaks = (marks & mark::breaks) != 0;
    if (breaks || space_.manner.needs_graph || !are_equal(next, state_, width_))
      add(space_.stage.wait, marks, breaks ? waited : ticks * tick);
  }
}

void Expander::find_dead_end() {
  if (space_.packing.next_due(state_, memory_) != never || !lookout_.is_dead_end()) return;
  const auto changes = [&](const Plan& input) { return would_change(input); };
  if (std::ranges::any_of(space_.inputs, changes) || std::ranges::any_of(space_.periodic_inputs, changes)) return;
  new_row(state_);
  add(space_.stage.wait, mark::breaks | mark::free | mark::nowhere);
}

bool Expander::would_change(const Plan& input) {
  bool changes = false;
  do {
    const Mover::Made& made = mover_.make(input, state_);
    copy_row(state_, width_, moved_.data());
    space_.packing.repack(input.changes, mover_.engine(), state_, moved_.data());
    for (const BitField& own : space_.packing.of_environment()) own.set(moved_.data(), own.get(state_));
    changes = !made.is_forbidden && (made.has_sent || !are_equal(moved_.data(), state_, width_));
    if (changes) mover_.give_up();
  } while (mover_.turn());
  return changes;
}

inline Row Expander::new_row(ConstRow like) {
  const std::size_t position = out_->arcs.size();
  if ((position + 1) * width_ > out_->rows.size()) [[unlikely]] {
    if (2 * position * (width_ * sizeof(Word) + sizeof(Arc)) > limits_.bytes / 4) mover_.halt(Limit::Memory);
    out_->rows.resize(2 * (position + 1) * width_);
  }
  copy_row(like, width_, out_->row(position));
  return out_->row(position);
}

inline void Expander::add(MoveId move, Marks marks, Nanoseconds then_waits) {
  out_->arcs.push_back({marks, move});
  if (out_->keeps_deeds) [[unlikely]]
    out_->deeds.push_back({move, mover_.answers(), then_waits});
}

} // namespace archec::verify
