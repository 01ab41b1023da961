#include "testing/instant.hpp"

namespace archec::test {

Instant::Instant(const sys::System& system, const Clauses& clauses, RecentSteps::Steps steps,
                 std::span<const Value> present, std::function<Truth(const sys::Formula&)> at_rest)
    : system_(system), clauses_(clauses), steps_(steps), present_(present), at_rest_(std::move(at_rest)) {}

Truth Instant::judge(const Clause& condition) {
  const Truth truth = judge(condition, Truth::True);
  if (truth == Truth::True)
    for (const Answer& answer : answers_) answer.step->answered.push_back(answer.event);
  return truth;
}

bool Instant::has_been(const Clause& condition, Truth truth) {
  return std::ranges::any_of(steps_, [&](const std::unique_ptr<Step>& step) {
    bool is_past = step->goes_on;
    bool is_known = false;
    for_each_clause(condition, [&](const Clause& clause) {
      if (clause.piece == nullptr || !step->has_event_of(system_, *clause.piece)) return;
      is_past = true;
      for (const Clause* other : step->first_with(system_, *clause.piece).answered)
        is_known = is_known || same(*other->piece, *clause.piece);
    });
    const auto there = [&](const sys::Formula& piece) { return at_step(piece, *step); };
    return is_past && !is_known && at_one_moment(condition, there) == truth;
  });
}

Truth Instant::judge(const Clause& clause, Truth wanted) {
  const auto signed_as_clause = [&](Truth truth) { return clause.is_negated ? !truth : truth; };
  if (clause.is_event) return signed_as_clause(came(clause, signed_as_clause(wanted)));
  return signed_as_clause(clause.piece != nullptr ? value(*clause.piece) : all(clause.terms, signed_as_clause(wanted)));
}

Truth Instant::all(const std::vector<Clause>& terms, Truth wanted) {
  Truth truth = Truth::True;
  for (const Clause& term : terms)
    if (truth != Truth::False) truth = std::min(truth, judge(term, wanted));
  return truth;
}

/// Whether the event came at a step at which its terms hold.
Truth Instant::came(const Clause& event, Truth wanted) {
  const sys::Formula& piece = *event.piece;
  const bool may_have_come = at_rest_(piece) == Truth::Unknown;
  Truth truth = may_have_come ? std::min(Truth::Unknown, all(event.terms, wanted)) : Truth::False;
  for (const std::unique_ptr<Step>& step : steps_) {
    if (!step->has_event_of(system_, piece) || (wanted == Truth::True && !can_answer(event, *step))) continue;
    const std::size_t answers = answers_.size();
    Truth there = at_step(piece, *step);
    occasions_.push_back({&event, step.get(), wanted == Truth::False});
    if (there != Truth::False) there = std::min(there, all(event.terms, wanted));
    occasions_.pop_back();
    if (there != wanted) answers_.resize(answers);
    if (there == Truth::True && wanted == there)
      answers_.push_back({&event, &step->first_with(system_, piece), asker(), is_guess(event, *step)});
    if (there == Truth::True) return there;
    truth = std::max(truth, there);
  }
  return truth;
}

/// An event answers a condition once. So in `A implies B` each `A` needs a `B` of its own, unless they share a step.
bool Instant::can_answer(const Clause& event, Step& step) const {
  if (!can_follow_premise(step)) return false;
  const Step& first = step.first_with(system_, *event.piece);
  if (std::ranges::any_of(first.answered, [&](const Clause* other) { return same(*other, event); })) return false;
  if (&first != &step && !occasions_.empty() && occasions_.back().step == &step) return true;
  return std::ranges::none_of(answers_, [&](const Answer& answer) {
    return answer.step == &first && answer.event == &event && answer.asker != asker();
  });
}

/// In `A implies B`, a `B` is no answer to an `A` that came after it; and at the step of an `A`, it is that one's.
bool Instant::can_follow_premise(const Step& step) const {
  return std::ranges::all_of(occasions_, [&](const Occasion& premise) {
    if (!premise.is_premise || step.number == premise.step->number) return true;
    return step.number > premise.step->number && !step.has_event_of(system_, *premise.event->piece);
  });
}

/// Nothing says which `A` set off which later `B`. That matters if there was another, and the two differ.
bool Instant::is_guess(const Clause& event, const Step& step) const {
  return std::ranges::any_of(occasions_, [&](const Occasion& premise) {
    const sys::Formula& piece = *premise.event->piece;
    const auto has_another = [&](const std::unique_ptr<Step>& other) {
      return other->number < step.number && other->has_event_of(system_, piece) &&
             &other->first_with(system_, piece) != &premise.step->first_with(system_, piece);
    };
    return premise.is_premise && step.number != premise.step->number &&
           (premise.event->terms.size() > 1 || !event.terms.empty()) && std::ranges::any_of(steps_, has_another);
  });
}

const Instant::Step* Instant::asker() const {
  return occasions_.empty() ? nullptr : &occasions_.back().step->first_with(system_, *occasions_.back().event->piece);
}

Truth Instant::value(const sys::Formula& piece) {
  const bool has_event = !is_steady(system_, piece);
  if (occasions_.empty()) return has_event ? unless_a_step_decides(piece) : at_rest_(piece);
  // What looks back does so from the event that it stands beside.
  if (!is_timeless(piece)) return at_step(piece, *occasions_.back().step);
  if (has_event) return unless_a_step_decides(piece);
  for_each_observable(piece, [&](sys::ObservableId id) { take(id, closest_values(id)); });
  return evaluate(piece);
}

/// For an event inside a comparison, or under `for` or the like.
Truth Instant::unless_a_step_decides(const sys::Formula& piece) {
  const Truth at_rest = at_rest_(piece);
  const Truth deciding = monitor::truth_of(is_timeless(piece) && at_rest == Truth::False);
  for (const std::unique_ptr<Step>& step : steps_)
    if (step->has_event_of(system_, piece) && with_all_events(piece, *step) == deciding) return deciding;
  return at_rest;
}

/// So `(p sends M) == (q receives M)` compares what came in the instant, at whichever steps.
Truth Instant::with_all_events(const sys::Formula& piece, const Step& step) {
  if (!is_timeless(piece)) return at_step(piece, step);
  for_each_observable(piece, [&](sys::ObservableId id) {
    take(id, step.observed);
    if (!system_.observables[id].is_event()) return;
    for (const std::unique_ptr<Step>& other : steps_)
      if (other->observed[id.index()].is_true()) take(id, other->observed);
  });
  return evaluate(piece);
}

Truth Instant::at_step(const sys::Formula& piece, const Step& step) {
  for_each_observable(piece, [&](sys::ObservableId id) { take(id, step.observed); });
  const RecentSteps::Finding* finding = step.finding_of(piece);
  return finding != nullptr ? finding->truth : evaluate(piece);
}

/// Those of the event that has most to do with it, or else the present ones.
std::span<const Value> Instant::closest_values(sys::ObservableId value) const {
  std::pair closest(Clauses::Kinship::None, present_);
  for (const Occasion& occasion : occasions_) {
    const Clauses::Kinship kinship = clauses_.kinship(*occasion.event->piece, value);
    if (kinship != Clauses::Kinship::None && kinship >= closest.first) closest = {kinship, occasion.step->observed};
  }
  return closest.second;
}

void Instant::take(sys::ObservableId id, std::span<const Value> from) {
  if (read_.empty()) read_.assign(present_.begin(), present_.end());
  read_[id.index()] = from[id.index()];
}

Truth Instant::evaluate(const sys::Formula& piece) {
  if (piece.kind != sys::Formula::Kind::Atom)
    return joined(piece, [&](const sys::Formula& operand) { return evaluate(operand); });
  eval::Evaluator evaluator(system_, read_);
  const Truth truth = monitor::truth_of(evaluator.evaluate(piece.expr));
  if (evaluator.has_error()) error_ = evaluator.take_error();
  return truth;
}

} // namespace archec::test
