#include "search/mover.hpp"

namespace archec::verify {

Mover::Mover(const Space& space, const Limits& limits)
    : space_(space), limits_(limits), engine_(space.stage.image, *this), lookout_(space.watch->post(engine_)),
      doorkeeper_(space.stage, space.slice.assumptions()) {}

const Mover::Made& Mover::make(const Space::Plan& plan, ConstRow from) {
  if (++moves_ % 1024 == 0 && Clock::now() > limits_.deadline) throw Limit::Time; // NOLINT(hicpp-exception-baseclass)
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
  for (const Dial& dial : dials_) given.push_back({dial.site, dial.link, dial.menu[dial.position]});
  return given;
}

Word Mover::choose(const engine::Question& question) {
  const std::span<const Word> menu =
      question.site != none ? space_.menus.at(question.site) : space_.latencies[question.link];
  if (menu.empty()) return engine::word_of(question.among.front().low);
  if (asked_ == dials_.size()) dials_.push_back({menu, 0, question.site, question.link});
  return menu[dials_[asked_++].position];
}

void Mover::ends_step() {
  if (!std::exchange(has_news_, false)) return;
  made_.is_step = true;
  if (is_seen_) lookout_->observe();
}

void Mover::sends(const engine::Crossing& crossing, const Word* fields) {
  made_.has_sent = true;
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
