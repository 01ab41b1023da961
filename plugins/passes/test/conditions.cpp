#include "conditions.hpp"

#include "base/text.hpp"
#include "monitor/values.hpp"
#include "system/logic.hpp"

#include <fmt/core.h>

namespace archec::test {
namespace {

using Kind = sys::Formula::Kind;

/// What the model says at that place.
std::string_view text_at(Location where) {
  const auto skip = [](std::string_view text, std::size_t characters) {
    std::size_t at = 0;
    for (; at < text.size() && (!starts_character(text[at]) || characters-- > 0);) ++at;
    return at;
  };
  const std::string_view rest = where.source_line().substr(skip(where.source_line(), where.column() - 1));
  return rest.substr(0, skip(rest, where.length()));
}

bool must_be_followed(const sys::System& system, const sys::Expectation& expectation) {
  const bool is_watched =
      expectation.mode == sys::Expectation::Mode::Never || expectation.mode == sys::Expectation::Mode::Always;
  return !is_timeless(expectation.condition) || (is_watched && !is_steady(system, expectation.condition));
}

} // namespace

Conditions::Conditions(const sys::Case& test, const lower::Script& script, simulation::Simulation& run)
    : script_(script), run_(run), monitors_(run.judge().engine()), system_(monitors_.system()),
      evaluators_{eval::Evaluator(system_, monitors_.observed()), eval::Evaluator(system_, monitors_.observed())} {
  for (eval::Evaluator& evaluator : evaluators_)
    evaluator.call_elsewhere = [this](const sys::Expr& expr) { return call(expr); };
  monitor::Interests interests;
  std::set<sys::ObservableId> reads;
  for (const sys::CaseStep& step : test.steps) {
    for (const sys::Expectation& expectation : step.expectations) {
      for_each_observable(expectation.condition, [&](sys::ObservableId id) { reads.insert(id); });
      if (!must_be_followed(system_, expectation)) continue;
      Followed& followed =
          followed_.emplace(&expectation, Followed{monitor::Circuit(monitors_, is_timeless(expectation.condition))})
              .first->second;
      followed.fails_only_at_events = fails_only_at_events(system_, expectation.condition);
      followed.output = followed.circuit.add(expectation.condition);
      std::ranges::copy(followed.circuit.interests().probes, std::back_inserter(interests.probes));
    }
  }
  // The case decides when to look between steps, so the clock is not left to the engine.
  for (const sys::ObservableId id : reads)
    if (system_.observables[id].kind == sys::Observable::Kind::Time)
      clock_ = id;
    else
      interests.reads.push_back(id);
  std::ranges::copy_if(reads, std::back_inserter(events_),
                       [&](sys::ObservableId id) { return system_.observables[id].is_event(); });
  monitors_.add(*this, std::move(interests));
}

void Conditions::set_clock() {
  if (clock_) monitors_.put(clock_, Value::integer(run_.now()), static_cast<double>(run_.now()));
}

monitor::Wake Conditions::observe(monitor::Moment /*moment*/) {
  const Nanoseconds now = run_.now();
  for (auto& [expectation, followed] : followed_) {
    followed.at_step = update(followed, true);
    followed.stepped_at = now;
    if (followed.at_step == Truth::False && (followed.circuit.hears_message() || followed.fails_only_at_events))
      followed.false_at = now;
    if (followed.at_step == Truth::True)
      followed.times_true = std::exchange(followed.true_at, now) == now ? followed.times_true + 1 : 1;
  }
  set_clock();
  if (std::ranges::any_of(events_, [&](sys::ObservableId id) { return monitors_.holds(id) == Truth::True; }))
    recent_.add(now, monitors_.observed());
  if (on_step) on_step();
  return {.next_step = true};
}

Truth Conditions::update(Followed& followed, bool is_step) {
  set_clock();
  const Nanoseconds due = followed.circuit.observe({run_.now(), is_step}).due;
  followed.due = is_step ? due : std::max(due, run_.now() + 1);
  followed.error = monitors_.evaluator().take_error();
  return followed.circuit[followed.output];
}

Truth Conditions::truth_of(Followed& followed, Truth truth) {
  if (followed.error != eval::RunError::None) error_ = followed.error;
  return truth;
}

Truth Conditions::at_step(const sys::Expectation& expectation) {
  const auto found = followed_.find(&expectation);
  return found == followed_.end() ? evaluate(expectation.condition) : truth_of(found->second, found->second.at_step);
}

Truth Conditions::between_steps(const sys::Expectation& expectation) {
  const auto found = followed_.find(&expectation);
  return found == followed_.end() ? evaluate(expectation.condition)
                                  : truth_of(found->second, update(found->second, false));
}

Truth Conditions::in_this_instant(const sys::Expectation& expectation) {
  if (is_steady(system_, expectation.condition)) return between_steps(expectation);
  const auto found = followed_.find(&expectation);
  return found != followed_.end() ? in_this_instant(expectation, found->second)
                                  : in_recent_steps(expectation.condition);
}

Truth Conditions::in_this_instant(const sys::Expectation& expectation, Followed& followed) {
  const Nanoseconds now = run_.now();
  if (is_event(system_, expectation.condition)) {
    const bool came = followed.true_at == now && followed.times_true > 0;
    if (came) use_up(expectation);
    return truth_of(followed, monitor::truth_of(came));
  }
  if (followed.false_at == now) return Truth::False;
  return followed.stepped_at == now ? truth_of(followed, followed.at_step) : between_steps(expectation);
}

Truth Conditions::in_recent_steps(const sys::Formula& condition) {
  const bool needs_event = is_event(system_, condition);
  Truth best = needs_event ? Truth::False : evaluate(condition);
  for (const std::unique_ptr<RecentSteps::Step>& step : recent_.at(run_.now())) {
    bool has_its_event = false;
    for_each_observable(condition, [&](sys::ObservableId id) {
      has_its_event = has_its_event || (system_.observables[id].is_event() && step->observed[id.index()].is_true());
    });
    if (!has_its_event || step->has_answered(condition)) continue;
    eval::Evaluator then(system_, step->observed);
    const Truth truth = evaluate(condition, then);
    if (then.has_error()) error_ = then.take_error();
    if (needs_event && truth == Truth::True) step->answered.push_back(&condition);
    if (truth == monitor::truth_of(needs_event)) return truth;
    best = std::max(best, truth);
  }
  return best;
}

void Conditions::use_up(const sys::Expectation& expectation) {
  for (auto& [other, followed] : followed_)
    if (followed.times_true > 0 && same(other->condition, expectation.condition)) --followed.times_true;
  if (const auto steps = recent_.at(run_.now()); !steps.empty() && is_event(system_, expectation.condition))
    steps.back()->answered.push_back(&expectation.condition);
}

void Conditions::forget_events() {
  recent_.forget();
  for (auto& [expectation, followed] : followed_) followed.true_at = followed.false_at = followed.stepped_at = -1;
}

Nanoseconds Conditions::next_turn() const {
  Nanoseconds next = engine::never;
  for (const auto& [expectation, followed] : followed_) next = std::min(next, followed.due);
  return next;
}

void Conditions::turn() {
  for (auto& [expectation, followed] : followed_)
    if (followed.due <= run_.now()) update(followed, false);
}

Truth Conditions::evaluate(const sys::Formula& formula) {
  set_clock();
  eval::Evaluator& evaluator = evaluators_.at(depth_++);
  const Truth truth = evaluate(formula, evaluator);
  --depth_;
  if (evaluator.has_error()) error_ = evaluator.take_error();
  return truth;
}

Truth Conditions::evaluate(const sys::Formula& formula, eval::Evaluator& evaluator) {
  if (formula.kind == Kind::Atom) return monitor::truth_of(evaluator.evaluate(formula.expr));
  const Truth first = evaluate(formula.operands[0], evaluator);
  if (formula.kind == Kind::Not) return !first;
  if (formula.kind == Kind::Surely) return monitor::truth_of(first == Truth::True);
  if (formula.kind == Kind::And)
    return first == Truth::False ? first : std::min(first, evaluate(formula.operands[1], evaluator));
  const Truth left = formula.kind == Kind::Implies ? !first : first;
  return left == Truth::True ? left : std::max(left, evaluate(formula.operands[1], evaluator));
}

std::optional<Value> Conditions::call(const sys::Expr& call) {
  if (!script_.calls.contains(&call)) return std::nullopt;
  auto& [reader, result] =
      results_.try_emplace(&call, engine::ValueReader(run_.engine().image(), call.type), Value()).first->second;
  bool knows_arguments = true;
  for_each_observable(call, [&](sys::ObservableId id) {
    knows_arguments = knows_arguments && monitors_.observed()[id.index()].known();
  });
  if (!knows_arguments) return result = Value();
  const prog::ProcedureId procedure = script_.calls.at(&call);
  return result = reader.read(script_.rig.driver.procedures[procedure].has_effects ? run_.call(procedure)
                                                                                   : run_.ask(procedure));
}

std::string Conditions::values_in(const sys::Expectation& expectation) {
  std::string values;
  const auto add = [&](const std::string& value) { values += (values.empty() || value.empty() ? "" : ", ") + value; };
  contains(expectation.condition, [&](const sys::Formula& node) {
    return contains(node.expr, [&](const sys::Expr& expr) {
      if (const auto known = results_.find(&expr); known != results_.end())
        add(fmt::format("{} = {}", text_at(expr.where), monitor::value_text(system_, expr.type, known->second.second)));
      return false;
    });
  });
  add(values_read(monitors_, {.claim = expectation.condition}, {}));
  return values;
}

} // namespace archec::test
