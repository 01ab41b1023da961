#include "conditions.hpp"

#include "base/text.hpp"
#include "monitor/values.hpp"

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
      if (!is_steady(system_, expectation.condition))
        in_pieces_[&expectation] = in_pieces(system_, expectation.condition);
      for_each_piece(system_, condition_of(expectation), [&](const sys::Formula& piece) { follow(piece, interests); });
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

const sys::Formula& Conditions::condition_of(const sys::Expectation& expectation) const {
  const auto found = in_pieces_.find(&expectation);
  return found == in_pieces_.end() ? expectation.condition : found->second;
}

void Conditions::follow(const sys::Formula& piece, monitor::Interests& interests) {
  if (is_timeless(piece)) return;
  Followed& followed = followed_.emplace(&piece, Followed{monitor::Circuit(monitors_)}).first->second;
  followed.output = followed.circuit.add(piece);
  std::ranges::copy(followed.circuit.interests().probes, std::back_inserter(interests.probes));
}

void Conditions::retire(const sys::Expectation& expectation) {
  for_each_piece(system_, condition_of(expectation), [&](const sys::Formula& piece) { followed_.erase(&piece); });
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
  if (has_event) keep_step(moment);
  if (on_step) on_step();
  return {.next_step = true};
}

void Conditions::keep_step(monitor::Moment moment) {
  set_clock();
  latest_ = &recent_.add(moment.time, monitors_.observed());
  for (const auto& [piece, followed] : followed_)
    latest_->findings.push_back({piece, followed.at_step, followed.has_edge});
  if (moment.repeats)
    std::ranges::copy_if(reads_, std::back_inserter(latest_->news.emplace()),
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

Truth Conditions::at_step(const sys::Expectation& expectation) {
  judged_at_.clear();
  return now(condition_of(expectation), true);
}

Truth Conditions::between_steps(const sys::Expectation& expectation) {
  judged_at_.clear();
  return now(condition_of(expectation), false);
}

Truth Conditions::now(const sys::Formula& formula, bool at_step) {
  if (const auto found = followed_.find(&formula); found != followed_.end()) {
    Followed& followed = found->second;
    const Truth truth = at_step ? followed.at_step : update(followed, {run_.now(), false});
    if (followed.error != eval::RunError::None) error_ = followed.error;
    return truth;
  }
  if (formula.kind == Kind::Atom) return evaluate(formula.expr);
  return joined(formula, [&](const sys::Formula& operand, bool /*is_negated*/) { return now(operand, at_step); });
}

Truth Conditions::then(const sys::Formula& formula, const Step& step) {
  if (const RecentSteps::Finding* finding = step.finding_of(formula)) return finding->truth;
  if (formula.kind != Kind::Atom)
    return joined(formula, [&](const sys::Formula& operand, bool /*is_negated*/) { return then(operand, step); });
  eval::Evaluator evaluator(system_, step.observed);
  const Truth truth = monitor::truth_of(evaluator.evaluate(formula.expr));
  if (evaluator.has_error()) error_ = evaluator.take_error();
  return truth;
}

Truth Conditions::in_this_instant(const sys::Expectation& expectation) {
  answers_.clear();
  judged_at_.clear();
  const Truth truth = in_this_instant(condition_of(expectation), Truth::True);
  if (truth == Truth::True)
    for (const auto& [piece, step] : answers_) step->answered.push_back(piece);
  return truth;
}

Truth Conditions::in_this_instant(const sys::Formula& formula, Truth wanted) {
  if (is_steady(system_, formula)) return now(formula, false);
  if (is_piece(system_, formula)) return in_recent_steps(formula, wanted);
  return joined(formula, [&](const sys::Formula& operand, bool is_negated) {
    return in_this_instant(operand, is_negated ? !wanted : wanted);
  });
}

/// One step decides: that which makes an event true, or anything else false.
Truth Conditions::in_recent_steps(const sys::Formula& piece, Truth wanted) {
  const Truth deciding = monitor::truth_of(is_event(system_, piece));
  const auto found = followed_.find(&piece);
  const bool has_stepped = found != followed_.end() && found->second.stepped_at == run_.now();
  Truth truth = deciding == Truth::True ? Truth::False : now(piece, has_stepped);
  for (const std::unique_ptr<Step>& step : recent_.at(run_.now())) {
    if (!step->has_event_of(system_, piece) || (deciding == wanted && !step->can_answer(piece))) continue;
    const Truth there = then(piece, *step);
    if (there != wanted) judged_at_[&piece] = step.get();
    if (there == deciding && deciding == wanted) answers_.emplace_back(&piece, step.get());
    if (there == deciding) return there;
    if (there == Truth::Unknown && truth != deciding) truth = there;
  }
  return truth;
}

bool Conditions::has_been(const sys::Expectation& expectation, Truth truth) {
  const sys::Formula& condition = condition_of(expectation);
  bool has_been = false;
  for (const std::unique_ptr<Step>& step : recent_.at(run_.now()))
    for_each_piece(system_, condition, [&](const sys::Formula& piece) {
      has_been = has_been || (step->has_event_of(system_, piece) && then(condition, *step) == truth);
    });
  return has_been;
}

void Conditions::use_up(const sys::Expectation& expectation) {
  if (latest_ == nullptr) return;
  for_each_piece(system_, condition_of(expectation),
                 [&](const sys::Formula& piece) { latest_->answered.push_back(&piece); });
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
        add(fmt::format("{} = {}", text_at(expr.where), monitor::value_text(system_, expr.type, known->second.second)));
      return false;
    });
  });
  for_each_piece(system_, condition_of(expectation), [&](const sys::Formula& piece) {
    const auto step = judged_at_.find(&piece);
    const std::string read = values_read(
        step == judged_at_.end() ? present(monitors_) : monitor::Observation{system_, step->second->observed},
        {.claim = piece}, {});
    if (read != values) add(read);
  });
  return values;
}

} // namespace archec::test
