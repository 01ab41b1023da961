#include "testing/conditions.hpp"

#include "base/text.hpp"
#include "monitor/readings.hpp"
#include "system/naming.hpp"

#include <fmt/core.h>

namespace archec::test {

using Kind = sys::Formula::Kind;

std::string_view text_at(Location where) {
  const auto skip = [](std::string_view text, std::size_t characters) {
    std::size_t at = 0;
    for (; at < text.size() && (!starts_character(text[at]) || characters-- > 0);) ++at;
    return at;
  };
  const std::string_view rest = where.source_line().substr(skip(where.source_line(), where.column() - 1));
  return rest.substr(0, skip(rest, where.length()));
}

Conditions::Conditions(const sys::Case& test, const lower::Script& script, simulation::Simulation& run)
    : script_(script), run_(run), monitors_(run.judge().engine()), system_(monitors_.system()),
      clauses_(system_, run.judge().traffic()),
      evaluators_{eval::Evaluator(system_, monitors_.observed()), eval::Evaluator(system_, monitors_.observed())} {
  for (eval::Evaluator& evaluator : evaluators_)
    evaluator.call_elsewhere = [this](const sys::Expr& expr) { return call(expr); };
  monitor::Interests interests;
  std::set<sys::ObservableId> reads;
  for (const sys::CaseStep& step : test.steps) {
    for (const sys::Expectation& expectation : step.expectations) {
      for_each_observable(expectation.condition, [&](sys::ObservableId id) { reads.insert(id); });
      for_each_clause(clauses_.add(expectation.condition), [&](const Clause& clause) {
        if (clause.piece != nullptr) follow(*clause.piece, interests);
      });
    }
  }
  // The case decides when to look between steps, so the clock is not left to the engine.
  for (const sys::ObservableId id : reads)
    if (system_.observables[id].kind == sys::Observable::Kind::Time)
      clock_ = id;
    else
      reads_.push_back(id);
  interests.reads = reads_;
  monitors_.add(*this, std::move(interests));
}

void Conditions::follow(const sys::Formula& piece, monitor::Interests& interests) {
  if (is_timeless(piece)) return;
  Followed& followed = followed_.emplace(&piece, Followed{monitor::Circuit(monitors_)}).first->second;
  followed.output = followed.circuit.add(piece);
  std::ranges::copy(followed.circuit.interests().probes, std::back_inserter(interests.probes));
}

void Conditions::retire(const sys::Expectation& expectation) {
  for_each_clause(clauses_.of(expectation.condition), [&](const Clause& clause) { followed_.erase(clause.piece); });
}

void Conditions::set_clock() {
  if (clock_) monitors_.put(clock_, Value::integer(run_.now()), static_cast<double>(run_.now()));
}

monitor::Wake Conditions::observe(monitor::Moment moment) {
  moment.time = run_.now();
  bool has_event =
      std::ranges::any_of(reads_, [&](sys::ObservableId id) { return monitors_.holds(id) == Truth::True; });
  for (auto& [piece, followed] : followed_) {
    followed.at_step = update(followed, moment);
    followed.stepped_at = moment.time;
    has_event = has_event || followed.has_edge;
  }
  latest_ = nullptr;
  if (has_event || moment.goes_on) keep_step(moment);
  if (on_step) on_step();
  return {.next_step = true};
}

void Conditions::keep_step(monitor::Moment moment) {
  set_clock();
  latest_ = &recent_.add(moment, monitors_.observed());
  for (const auto& [piece, followed] : followed_)
    latest_->findings.push_back({piece, followed.at_step, followed.has_edge});
  if (moment.repeats)
    std::ranges::copy_if(reads_, std::back_inserter(latest_->news),
                         [&](sys::ObservableId id) { return monitors_.shows_anew(id); });
}

Truth Conditions::update(Followed& followed, monitor::Moment moment) {
  set_clock();
  const monitor::Circuit::Pass pass = followed.circuit.observe(moment);
  followed.due = moment.is_step ? pass.due : std::max(pass.due, moment.time + 1);
  followed.has_edge = pass.has_edge;
  followed.error = monitors_.evaluator().take_error();
  return followed.circuit[followed.output];
}

Truth Conditions::at_present(const sys::Expectation& expectation, bool at_step) {
  values_read_.clear();
  return at_one_moment(clauses_.of(expectation.condition),
                       [&](const sys::Formula& piece) { return now(piece, at_step); });
}

Truth Conditions::now(const sys::Formula& formula, bool at_step) {
  if (const auto found = followed_.find(&formula); found != followed_.end()) {
    Followed& followed = found->second;
    const Truth truth = at_step ? followed.at_step : update(followed, {run_.now(), false});
    if (followed.error != eval::RunError::None) error_ = followed.error;
    return truth;
  }
  if (formula.kind == Kind::Atom) return evaluate(formula.expr);
  return joined(formula, [&](const sys::Formula& operand) { return now(operand, at_step); });
}

Truth Conditions::at_rest(const sys::Formula& piece) {
  const auto found = followed_.find(&piece);
  if (found == followed_.end() || is_steady(system_, piece)) return now(piece, false);
  if (is_event(system_, piece)) return found->second.at_step == Truth::Unknown ? Truth::Unknown : Truth::False;
  return now(piece, found->second.stepped_at == run_.now());
}

Instant Conditions::instant() {
  set_clock();
  return {system_, clauses_, recent_.at(run_.now()), monitors_.observed(),
          [this](const sys::Formula& piece) { return at_rest(piece); }};
}

Truth Conditions::in_this_instant(const sys::Expectation& expectation) {
  Instant steps = instant();
  const Truth truth = steps.judge(clauses_.of(expectation.condition));
  values_read_ = steps.values_read();
  guessed_ = truth == Truth::True && steps.guessed();
  if (steps.error() != eval::RunError::None) error_ = steps.error();
  return truth;
}

bool Conditions::has_been(const sys::Expectation& expectation, Truth truth) {
  return instant().has_been(clauses_.of(expectation.condition), truth);
}

void Conditions::use_up(const sys::Expectation& expectation) {
  for_each_clause(clauses_.of(expectation.condition), [&](const Clause& clause) {
    if (clause.is_event && latest_ != nullptr && latest_->has_event_of(system_, *clause.piece))
      latest_->first_with(system_, *clause.piece).answered.push_back(&clause);
  });
}

void Conditions::forget_events() {
  recent_.forget();
  for (auto& [piece, followed] : followed_) followed.stepped_at = -1;
}

Nanoseconds Conditions::next_turn() const {
  Nanoseconds next = engine::never;
  for (const auto& [piece, followed] : followed_) next = std::min(next, followed.due);
  return next;
}

Truth Conditions::evaluate(const sys::Expr& expr) {
  set_clock();
  eval::Evaluator& evaluator = evaluators_.at(depth_++);
  const Truth truth = monitor::truth_of(evaluator.evaluate(expr));
  --depth_;
  if (evaluator.has_error()) error_ = evaluator.take_error();
  return truth;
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
        add(fmt::format("{} = {}", text_at(expr.where), sys::value_text(system_, expr.type, known->second.second)));
      return false;
    });
  });
  add(values_read(values_read_.empty() ? present(monitors_) : monitor::Observation{system_, values_read_},
                  {.claim = expectation.condition}, {}));
  return values;
}

} // namespace archec::test
