#include "plots/formula_lanes.hpp"

#include "system/logic.hpp"

namespace archec::replay {

FormulaLanes::FormulaLanes(const sys::System& system, const judge::Exhibit& exhibit, Plot& plot)
    : system_(system), exhibit_(exhibit), plot_(plot), tracks_(tracks_of(system, *exhibit.property, plot)),
      since_(tracks_.size()), captured_(exhibit.property->captures.size()) {}

void FormulaLanes::watch(monitor::Engine& engine) {
  engine_ = &engine;
  const std::vector<sys::ObservableId> read = observables_of(*exhibit_.property);
  engine.add(*this, {.reads = read, .follows = read});
}

monitor::Wake FormulaLanes::observe(monitor::Moment moment) {
  if (moment.time > plot_.to) return {};
  for (std::size_t i = 0; i < captured_.size() && moment.time <= exhibit_.triggered_at; ++i) {
    const Value value = engine_->evaluator().evaluate(exhibit_.property->captures[i]);
    captured_[i] = value.kind() < Value::Kind::Text && moment.time == exhibit_.triggered_at ? value : Value();
  }
  for (std::size_t lane = 0; lane < tracks_.size(); ++lane) sample(lane, moment.time);
  engine_->evaluator().take_error(); // The monitors that follow would take it for theirs.
  // A part may move between states that no formula names.
  return {.next_step = std::ranges::count(tracks_, Track::Kind::States, &Track::kind) > 0};
}

void FormulaLanes::sample(std::size_t lane, Nanoseconds now) {
  const Track& track = tracks_[lane];
  Plot::Lane& shown = plot_.lanes[lane];
  const sys::Expr& first = *track.exprs[0];
  const auto value_of = [&](const sys::Expr& expr) { return engine_->evaluator().evaluate(expr, captured_); };
  if (track.kind == Track::Kind::Values) {
    for (std::size_t i = 0; i < track.exprs.size(); ++i)
      shown.series[i].add(now, number_of(system_, track.exprs[i]->type, value_of(*track.exprs[i]), shown));
  } else if (track.kind == Track::Kind::Event) {
    if (value_of(first).is_true()) shown.series[0].add(now, 1);
  } else if (track.kind == Track::Kind::States) {
    const std::string states = engine_->name_states(system_.observables[sys::ObservableId(first.index)].part);
    shown.series[0].add(now,
                        states.empty() ? unknown : number_of(system_, sys::types::text, Value::text(states), shown));
  } else if (track.kind == Track::Kind::Extremes) {
    std::vector<double> numbers;
    if (const Value list = value_of(first); list.kind() == Value::Kind::List)
      for (const Value& item : list.as_list()) numbers.push_back(item.known() ? item.as_real() : unknown);
    add_extremes(numbers, now, shown);
  } else if (const Value since = value_of(first); since.known() && since.as_integer() != since_[lane]) {
    age(lane, now);
    since_[lane] = since.as_integer();
    age(lane, now);
  }
}

void FormulaLanes::age(std::size_t lane, Nanoseconds now) {
  if (now < plot_.from) return;
  Plot::Lane& shown = plot_.lanes[lane];
  const auto add = [&](Nanoseconds time) {
    shown.series[0].add(time, number_of(system_, sys::types::duration, Value::integer(time - since_[lane]), shown));
  };
  if (shown.series[0].samples().empty()) add(plot_.from);
  add(now);
}

void FormulaLanes::finish(Nanoseconds end) {
  for (std::size_t lane = 0; lane < tracks_.size(); ++lane)
    if (tracks_[lane].kind == Track::Kind::Age) age(lane, std::min(end, plot_.to));
}

} // namespace archec::replay
