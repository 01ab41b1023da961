#include "search/mover.hpp"

namespace archec::verify {

Mover::Mover(const Space& space, const Limits& limits)
    : space_(space), limits_(limits), engine_(space.stage.image, *this), lookout_(space.watch->post(engine_)),
      doorkeeper_(space.stage, space.slice.assumptions()) {}

const Mover::Made& Mover::make(const Space::Plan& plan, ConstRow from) {
  if (++moves_ % 1024 == 0 && Clock::now() > limits_.deadline) halt(Limit::Time);
  made_ = {.happened = plan.move.kind != Move::Kind::Attempt};
  asked_ = 0;
  is_seen_ = plan.is_seen;
  if (is_seen_) lookout_->begin(from);
  switch (plan.move.kind) {
  case Move::Kind::Attempt:
    engine_.call(*plan.move.routine, plan.move.part);
    has_news_ = made_.happened = made_.happened || *engine_.at(plan.move.routine->result) != 0;
    break;
  case Move::Kind::Take: engine_.take(plan.id); break;
  case Move::Kind::Start:
    std::ranges::copy(space_.stage.image.memory, engine_.memory());
    for (const MoveId fault : plan.early_faults) engine_.call(*space_.stage.moves[fault].routine);
    engine_.start();
    break;
  default: engine_.call(*plan.move.routine);
  }
  ends_step();
  return made_;
}

std::vector<Answer> Mover::answers() const {
  std::vector<Answer> given;
  given.reserve(dials_.size());
  for (const Dial& dial : dials_) given.push_back({dial.site, dial.link, value_of(dial)});
  return given;
}

void Mover::halt(Limit limit) const {
  constexpr double many = 100'000;
  double ways = 1;
  std::map<std::string, double> values;
  for (const Dial& dial : dials_) {
    ways *= static_cast<double>(dial.count);
    if (dial.count > 1) values.try_emplace(name_of(dial), 1).first->second *= static_cast<double>(dial.count);
  }
  std::vector<std::pair<std::string, std::size_t>> widest;
  for (const auto& [name, count] : values)
    if (ways > many) widest.emplace_back(name + " in one step", std::min(count, 1e18));
  throw Halt{limit, std::move(widest)};
}

std::string Mover::name_of(const Dial& dial) const {
  return dial.site != none ? space_.stage.name_of_choice(dial.site)
                           : "the latency of the " + space_.stage.image.slots[dial.link].name;
}

/// The longest latency comes first, as it is the one that a test case has.
Word Mover::value_of(const Dial& dial) const {
  if (dial.site != none) return space_.menus.at(dial.site)[dial.position];
  return space_.stage.image.slots[dial.link].latency.high.as_integer() -
         static_cast<Word>(dial.position) * space_.packing.tick();
}

Word Mover::choose(const engine::Question& question) {
  const Range& first = question.among.front();
  const bool matters = question.site != none ? !space_.menus.at(question.site).empty()
                                             : space_.slice.keeps_slot(question.link) &&
                                                   !space_.packing.is_dead_letter(question.link, engine_);
  if (!matters) return engine::word_of(first.low);
  if (asked_ == dials_.size())
    dials_.push_back(
        {question.site != none
             ? space_.menus.at(question.site).size()
             : (first.high.as_bits() - first.low.as_bits()) / static_cast<std::uint64_t>(space_.packing.tick()) + 1,
         0, question.site, question.link});
  return value_of(dials_[asked_++]);
}

void Mover::ends_step() {
  if (!std::exchange(has_news_, false)) return;
  made_.is_step = true;
  if (is_seen_) lookout_->observe();
}

void Mover::sends(const engine::Crossing& crossing, const Word* fields) {
  made_.has_sent = true;
  for (const engine::Crossing::Filter& filter : crossing.filters) made_.met_fault |= *engine_.at(filter.in_force) != 0;
  for (const engine::Crossing::Hop& hop : crossing.hops)
    made_.met_fault |= hop.cutter != nullptr && *engine_.at(hop.is_cut) != 0;
  tell(Telling::Sends, crossing, fields);
}

void Mover::publishes(const engine::Crossing& crossing, const Word* fields) {
  if (!crossing.at.sending && !space_.slice.assumptions().empty() && !doorkeeper_.admits(crossing, fields)) {
    made_.is_forbidden = true;
    is_seen_ = false;
  }
  tell(Telling::Publishes, crossing, fields);
}

void Mover::receives(const engine::Crossing& crossing, const Word* fields) {
  tell(crossing.hops.empty() ? Telling::Receives : Telling::PassesOn, crossing, fields);
}

void Mover::overflows(const engine::Crossing& /*crossing*/, const Word* /*fields*/, const engine::Slot& full) {
  if (is_seen_) lookout_->overflows(full);
}

/// An attempt whose guard meets an error is a move though it does not fire. But that guard may read what has been
/// sliced away, so it counts only where errors are asked about.
void Mover::fails(engine::RunTimeError error) {
  const Slice& slice = space_.slice;
  // One in a fault's code is told of the part whose message it has.
  if (!is_seen_ || !(slice.keeps(slice.flows().failure(error.part)) || slice.keeps(slice.flows().failure({})))) return;
  made_.happened = true;
  lookout_->fails(error);
}

} // namespace archec::verify
