#include "testing/case_run.hpp"

#include "system/naming.hpp"

#include <fmt/core.h>

namespace archec::test {
namespace {

using engine::later;
using Mode = sys::Expectation::Mode;

constexpr Nanoseconds time_after_last_line = 10'000'000;

} // namespace

bool names(const sys::Stimulus& fire, const prog::Transition& transition) {
  return transition.element ? std::ranges::count(fire.transitions, transition.element) > 0
                            : transition.action == fire.action;
}

CaseRun::CaseRun(const sys::Case& test, Verified verified, const lower::Script& script, simulation::Simulation& run,
                 std::uint64_t most_steps)
    : test_(test), script_(script), run_(run), system_(run.engine().image().program.system), most_steps_(most_steps),
      conditions_(test, script, run), mixups_(test, verified, run), doubts_(run, conditions_), line_(test.where) {
  conditions_.on_step = [this] { after_step(); };
}

std::optional<Stop> CaseRun::run() {
  run_.start();
  for (const sys::CaseStep& step : test_.steps)
    if (!has_stopped()) take(step);
  line_ = test_.where;
  run_to(later(run_.now(), time_after_last_line), true);
  if (!has_stopped()) between_steps();
  has_stopped();
  return stop_;
}

void CaseRun::take(const sys::CaseStep& step) {
  line_ = step.where;
  if (step.at && reaches(*step.at, step.where)) run_to(*step.at, false);
  const Nanoseconds began = run_.now();
  // Lines that act one after another are one stimulus, and what follows asks about that.
  if (!step.faults.empty() || !step.stimuli.empty()) {
    if (acted_at_ != began || has_expected_) {
      conditions_.forget_events();
      stimulus_move_ = run_.moves();
    }
    acted_at_ = began;
    has_expected_ = false;
  }
  for (const sys::Fault& fault : step.faults)
    if (!has_stopped()) run_.call(script_.faults.at(&fault));
  for (const sys::Stimulus& stimulus : step.stimuli)
    if (!has_stopped()) stimulate(stimulus);
  if (step.wait) run_to(later(run_.now(), *step.wait), false);
  for (const sys::Expectation& expectation : step.expectations)
    if (!has_stopped()) expect(expectation, began);
}

void CaseRun::stimulate(const sys::Stimulus& stimulus) {
  if (stimulus.kind == sys::Stimulus::Kind::Fire) return fire(stimulus);
  if (stimulus.kind == sys::Stimulus::Kind::Stub) return stub(stimulus);
  if (stimulus.kind == sys::Stimulus::Kind::Ramp)
    ramps_[sys::name_of(system_, stimulus.target)] = {stimulus.where, later(run_.now(), stimulus.duration)};
  run_.call(script_.stimuli.at(&stimulus));
}

void CaseRun::stub(const sys::Stimulus& stub) {
  const engine::Image& image = run_.engine().image();
  const prog::ProcedureId function = image.program.component_of(stub.part).functions[stub.function.index()];
  if (!function) return; // It takes a sequence, and nothing calls it.
  const engine::Word* value = run_.call(script_.stimuli.at(&stub));
  // Its body chooses each scalar of its result in turn.
  const std::size_t scalars =
      image.program.types.scalars_in(system_.component_of(stub.part).functions[stub.function].result);
  for (std::uint32_t i = 0; i < scalars; ++i)
    run_.choices().stub(image.parts[stub.part.index()][function].first_site + i, value[i]);
}

void CaseRun::fire(const sys::Stimulus& fire) {
  for (const prog::Transition& transition : run_.engine().image().program.component_of(fire.part).transitions)
    if (transition.attempt && names(fire, transition) && run_.attempt(fire.part, transition)) return;
  stop(Verdict::Error, fire.where,
       fmt::format("at {}, this cannot fire: {}", format_duration(run_.now()), why_not_enabled(fire)));
}

std::string CaseRun::why_not_enabled(const sys::Stimulus& fire) {
  const std::string& part = system_.parts[fire.part].name;
  if (run_.engine().is_suspended(fire.part)) return part + " is frozen";
  if (fire.transitions.empty())
    return fmt::format("the protocol of {} is not at `{}`, or its link is full", part, fire.action);
  const sys::Machine& machine = system_.component_of(fire.part).machine;
  const sys::Transition& transition = machine.transitions[fire.transitions[0]];
  const std::vector<sys::StateId> active = simulation::innermost_states(run_.engine(), fire.part);
  const auto is_in = [&](sys::StateId outer) {
    return std::ranges::any_of(active, [&](sys::StateId state) { return machine.within(state, outer); });
  };
  if (!is_in(transition.source) || (transition.from_any && is_in(transition.target)))
    return fmt::format("{} is in {}", part, run_.judge().engine().name_states(fire.part));
  if (transition.guard.kind == sys::Guard::Kind::Words)
    return "its guard is in words, and so is false in the simulator";
  return fmt::format("its guard `{}` does not hold", transition.guard.text);
}

void CaseRun::expect(const sys::Expectation& expectation, Nanoseconds began) {
  has_expected_ = true;
  if (expectation.mode == Mode::Never || expectation.mode == Mode::Always) return watch(expectation, began);
  expect_once(expectation, began);
  if (!has_stopped()) doubts_.once_it_held(expectation, mixup_in_this_instant(expectation));
  conditions_.retire(expectation);
}

void CaseRun::watch(const sys::Expectation& expectation, Nanoseconds began) {
  doubts_.before_watching(expectation, began, acted_at_ == began);
  judge(watches_.emplace_back(Watch{&expectation, run_.moves()}), conditions_.between_steps(expectation));
}

void CaseRun::expect_once(const sys::Expectation& expectation, Nanoseconds began) {
  const Nanoseconds length =
      expectation.mode == Mode::Eventually ? test_.timeout.value_or(usual_timeout) : expectation.duration;
  const Nanoseconds end = expectation.mode == Mode::Now ? run_.now() : later(began, length);
  if (!reaches(end, expectation.where)) return;
  const bool waits = expectation.mode == Mode::Within || expectation.mode == Mode::Eventually;
  if (waits) return await(expectation, end);
  doubts_.before_asking(expectation, began);
  run_to(end, true);
  if (has_stopped()) return;
  const Truth truth = checked(expectation, conditions_.in_this_instant(expectation));
  if (truth != Truth::True)
    fail(expectation, "",
         fmt::format("at {} it {}", format_duration(run_.now()),
                     truth == Truth::False ? "does not hold" : "is unknown"));
}

void CaseRun::await(const sys::Expectation& expectation, Nanoseconds deadline) {
  const Nanoseconds from = run_.now();
  doubts_.before_awaiting(expectation);
  if (checked(expectation, conditions_.in_this_instant(expectation)) == Truth::True) return;
  awaited_ = &expectation;
  run_to(deadline, true);
  if (!has_come_ && !has_stopped()) between_steps();
  awaited_ = nullptr;
  if (std::exchange(has_come_, false)) return;
  fail(expectation,
       expectation.mode == Mode::Within ? " within " + format_duration(expectation.duration) : " eventually",
       fmt::format("it did not hold from {} to {}", format_duration(from), format_duration(deadline)));
}

void CaseRun::judge(Watch& watch, Truth truth) {
  const sys::Expectation& expectation = *watch.expectation;
  watch.was_known = watch.was_known || truth != Truth::Unknown;
  const bool forbids = expectation.mode == Mode::Never;
  if (checked(expectation, truth) == monitor::truth_of(forbids))
    fail(expectation, forbids ? " never to hold" : " always",
         fmt::format("at {} it {}", format_duration(run_.now()), forbids ? "holds" : "does not hold"));
}

void CaseRun::after_step() {
  mixups_.observe();
  for (Watch& watch : watches_) judge(watch, conditions_.at_step(*watch.expectation));
  if (awaited_ == nullptr || has_come_ || checked(*awaited_, conditions_.at_step(*awaited_)) != Truth::True) return;
  has_come_ = true;
  conditions_.use_up(*awaited_);
}

void CaseRun::between_steps() {
  for (Watch& watch : watches_) judge(watch, conditions_.between_steps(*watch.expectation));
  if (awaited_ != nullptr && checked(*awaited_, conditions_.between_steps(*awaited_)) == Truth::True) has_come_ = true;
}

Truth CaseRun::checked(const sys::Expectation& expectation, Truth truth) {
  if (const eval::RunError error = conditions_.take_error(); error != eval::RunError::None)
    stop(Verdict::Error, expectation.where,
         fmt::format("at {}, judging {} met {}", format_duration(run_.now()), quoted(expectation), describe(error)));
  return truth;
}

void CaseRun::fail(const sys::Expectation& expectation, const std::string& when, const std::string& found) {
  if (has_stopped()) return;
  std::string values = conditions_.values_in(expectation);
  if (const std::optional<Mixup> mixup = mixup_in_this_instant(expectation)) values += "; " + mixup->account;
  stop(Verdict::Fail, expectation.where,
       fmt::format("expected {}{}, but {}{}", quoted(expectation), when, found, values.empty() ? "" : ": " + values));
}

std::optional<Mixup> CaseRun::mixup_in_this_instant(const sys::Expectation& expectation) const {
  std::optional<Mixup> latest = mixups_.latest_in(expectation.condition);
  return latest && latest->at == run_.now() && latest->move >= stimulus_move_ ? latest : std::nullopt;
}

void CaseRun::run_to(Nanoseconds time, bool through) {
  const Nanoseconds last = through ? time : time - 1;
  while (!has_stopped() && !has_come_) {
    const auto [slot, due] = run_.next();
    const Nanoseconds turn = std::max(conditions_.next_turn(), run_.now());
    if (std::min(due, turn) > last) return run_.pass_time(time);
    run_.pass_time(std::min(due, turn));
    if (turn < due) {
      conditions_.turn();
      between_steps();
    } else if (run_.moves() < most_steps_) {
      run_.take(slot);
    } else {
      stop(Verdict::Error, line_,
           fmt::format("at {}, it had taken {} steps, which is the limit of `--max-steps`; `{}` was next",
                       format_duration(due), most_steps_, run_.engine().image().slots[slot].name));
    }
  }
}

bool CaseRun::reaches(Nanoseconds time, Location where) {
  if (time < run_.now())
    stop(Verdict::Error, where,
         fmt::format("{} is already past: the lines before this ran until {}", format_duration(time),
                     format_duration(run_.now())));
  return time >= run_.now();
}

void CaseRun::stop(Verdict verdict, Location where, const std::string& message) {
  if (!has_stopped()) stop_ = {verdict, {run_.now(), where, message}};
}

bool CaseRun::has_stopped() {
  if (!stop_ && run_.error()) stop_ = {Verdict::Error, *run_.error()};
  if (stop_ && stop_->why.where.file().empty()) stop_->why.where = line_;
  return stop_.has_value();
}

std::vector<Note> CaseRun::doubts() const {
  std::vector<Note> doubts = doubts_.all();
  for (const Watch& watch : watches_) {
    if (!watch.was_known)
      doubts.emplace_back(watch.expectation->where,
                          quoted(*watch.expectation) + " was unknown throughout, so this checked nothing");
    const std::optional<Mixup> mixup = mixups_.latest_in(watch.expectation->condition);
    if (mixup && mixup->move >= watch.first_move) doubts.emplace_back(watch.expectation->where, mixup->doubt());
  }
  for (const auto& [variable, ramp] : ramps_)
    if (ramp.end > run_.now())
      doubts.emplace_back(ramp.where,
                          fmt::format("the case ended at {}, before this ramp did", format_duration(run_.now())));
  return doubts;
}

bool CaseRun::judged_anything() const {
  std::size_t expectations = 0;
  for (const sys::CaseStep& step : test_.steps) expectations += step.expectations.size();
  return std::cmp_greater(expectations, std::ranges::count(watches_, false, &Watch::was_known));
}

} // namespace archec::test
