#include "plots/tracks.hpp"

#include "monitor/quantities.hpp"
#include "system/naming.hpp"
#include "system/operands.hpp"

#include <fmt/core.h>

namespace archec::replay {
namespace {

using sys::Expr;
using sys::Op;
using Seen = sys::Observable::Kind;

constexpr std::size_t most_lanes = 256; ///< Only the most telling of them are shown.

bool has(const Expr& expr, Op op) {
  return contains(expr, [&](const Expr& inner) { return inner.op == op; });
}

const char* sign_of(Op comparison) {
  constexpr std::array signs{"=", "≠", "<", "≤", ">", "≥"};
  return signs.at(static_cast<std::size_t>(comparison) - static_cast<std::size_t>(Op::Equal));
}

class Chooser {
public:
  Chooser(const sys::System& system, const sys::Property& property, Plot& plot)
      : system_(system), property_(property), plot_(plot) {}

  std::vector<Track> choose() {
    if (property_.trigger) add(*property_.trigger, true);
    add(property_.claim, true);
    for (const Expr& capture : property_.captures) ingredients_.push_back(&capture);
    for (const Expr* expr : ingredients_) add_signals_in(*expr);
    return std::move(tracks_);
  }

private:
  const sys::Observable* observable_in(const Expr& expr) const {
    return expr.op == Op::Observed ? &system_.observables[sys::ObservableId(expr.index)] : nullptr;
  }

  /// `knows_captures`: each `trigger()` here is of the property's own trigger.
  void add(const sys::Formula& formula, bool knows_captures) {
    using Kind = sys::Formula::Kind;
    if (formula.kind == Kind::Elapsed) add_age(formula);
    if (formula.kind == Kind::Changes) add_value(as_written(formula.expr));
    if (formula.kind == Kind::Atom && (knows_captures || !has(formula.expr, Op::Captured)))
      add_condition(formula.expr, formula.text);
    else if (formula.kind == Kind::Atom)
      ingredients_.push_back(&formula.expr);
    for (const Expr& capture : formula.captures) ingredients_.push_back(&capture);
    for (const sys::Formula& operand : formula.operands) add(operand, knows_captures && formula.captures.empty());
  }

  void add_age(const sys::Formula& elapsed) {
    const std::string name = observable_in(elapsed.expr) != nullptr ? name_of(elapsed.expr) : "time";
    if (Plot::Lane* lane = lane_of({Track::Kind::Age, {&elapsed.expr}}, sys::types::duration, {name})) {
      lane->kind = Plot::Lane::Kind::Ramp;
      add_limit(system_, sys::types::duration, Value::integer(*elapsed.bound), "limit", *lane);
    }
  }

  void add_condition(const Expr& expr, const std::string& text) {
    if (is_connective(expr.op)) {
      for (const Expr& operand : expr.operands) add_condition(operand, "");
    } else if (is_comparison(expr.op)) {
      add_comparison(expr);
    } else if (expr.op == Op::Cast) {
      add_value(expr.operands[0]);
      ingredients_.push_back(&expr);
    } else if (expr.op == Op::Observed || expr.op == Op::Member || expr.op == Op::Element) {
      add_value(expr);
    } else if (expr.op != Op::Constant) {
      lane_of({Track::Kind::Values, {&expr}}, expr.type, {text.empty() ? name_of(expr) : text});
      if ((expr.op == Op::All || expr.op == Op::Any) && expr.operands.size() == 2)
        add_items(expr.operands[0], expr.operands[1]);
      ingredients_.push_back(&expr);
    }
  }

  void add_comparison(const Expr& expr) {
    const Expr& left = as_written(expr.operands[0]);
    const Expr& right = as_written(expr.operands[1]);
    ingredients_.push_back(&expr);
    if (const auto comparison = monitor::Comparison::in(expr)) {
      const Expr& number = as_written(*comparison->number);
      Plot::Lane* lane = add_value(number);
      if (lane == nullptr || lane->kind > Plot::Lane::Kind::Ramp) return;
      // A DBC file's words make an enum of a number.
      if (comparison->op <= Op::NotEqual && lane->limits.empty() &&
          lane->labels.contains(comparison->limit.as_real()) && lane->unit.empty())
        lane->kind = Plot::Lane::Kind::States;
      else
        add_limit(system_, number.type, comparison->limit, sign_of(comparison->op), *lane);
    } else if (const sys::Type& type = system_.types[left.type];
               type.is_number() || type.kind == sys::Type::Kind::Duration) {
      lane_of({Track::Kind::Values, {&left, &right}}, left.type, {name_of(left), name_of(right)});
    }
  }

  /// For `all r in Scan.ranges: r > 0.3`.
  void add_items(const Expr& list, const Expr& condition) {
    const sys::TypeId item = system_.types[list.type].element;
    if (!item || !system_.types[item].is_number()) return;
    Plot::Lane* lane =
        lane_of({Track::Kind::Extremes, {&list}}, item, {"least of " + name_of(list), "greatest of " + name_of(list)});
    contains(condition, [&](const Expr& inner) {
      if (const auto comparison = monitor::Comparison::in(inner);
          lane != nullptr && comparison && as_written(*comparison->number).op == Op::Local)
        add_limit(system_, item, comparison->limit, sign_of(comparison->op), *lane);
      return false;
    });
  }

  /// The signals that something more is worked out from, where they have no lane yet.
  void add_signals_in(const Expr& expr) {
    const sys::Observable* what = observable_in(whole_of(expr));
    if (what == nullptr || has(expr, Op::Local)) {
      for (const Expr& operand : expr.operands) add_signals_in(operand);
      return;
    }
    const auto shows_it = [&](const Track& track) {
      return std::ranges::any_of(track.exprs, [&](const Expr* shown) { return same(*shown, expr); });
    };
    const bool is_clock = what->kind == Seen::Time || what->kind == Seen::SentAt;
    if (!is_clock && what->kind != Seen::Previous && std::ranges::none_of(tracks_, shows_it)) add_value(expr);
  }

  Plot::Lane* add_value(const Expr& expr) {
    const sys::Observable* what = observable_in(expr);
    if (what != nullptr && what->kind == Seen::InState)
      return lane_of({Track::Kind::States, {&expr}}, sys::types::text, {system_.parts[what->part].name});
    if (what != nullptr && what->is_event()) {
      Plot::Lane* lane = lane_of({Track::Kind::Event, {&expr}}, expr.type, {name_of(*what)});
      if (lane != nullptr) lane->kind = Plot::Lane::Kind::Events;
      return lane;
    }
    const sys::Type& type = system_.types[expr.type];
    if (!type.is_scalar() && type.kind != sys::Type::Kind::Text) return nullptr;
    return lane_of({Track::Kind::Values, {&expr}}, expr.type, {name_of(expr)});
  }

  /// The one that shows this already, or a new one. Null if there is no room.
  Plot::Lane* lane_of(Track track, sys::TypeId type, const std::vector<std::string>& names) {
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
      const bool is_by_name = track.kind == Track::Kind::States || track.kind == Track::Kind::Event;
      if (tracks_[i].kind == track.kind &&
          (is_by_name ? plot_.lanes[i].series[0].name() == names[0]
                      : std::ranges::equal(tracks_[i].exprs, track.exprs,
                                           [](const Expr* a, const Expr* b) { return same(*a, *b); })))
        return &plot_.lanes[i];
    }
    if (tracks_.size() == most_lanes) return nullptr;
    tracks_.push_back(std::move(track));
    return &plot_.lanes.emplace_back(lane_for(system_, type, plot_, names));
  }

  std::string name_of(const Expr& expr) const {
    if (expr.op == Op::Captured) return "trigger(" + name_of(property_.captures[expr.index]) + ")";
    return sys::name_of(system_, expr);
  }

  std::string name_of(const sys::Observable& event) const {
    const std::string& message = system_.messages[event.message].name;
    if (!event.part) return message;
    if (event.port)
      return fmt::format("{} at {}.{}", message, system_.parts[event.part].name,
                         system_.port_at({event.part, event.port}).name);
    return fmt::format("{} {} {}", system_.parts[event.part].name, event.kind == Seen::Sent ? "sends" : "receives",
                       message);
  }

  const sys::System& system_;
  const sys::Property& property_;
  Plot& plot_;
  std::vector<Track> tracks_;
  std::vector<const Expr*> ingredients_;
};

} // namespace

std::vector<Track> tracks_of(const sys::System& system, const sys::Property& property, Plot& plot) {
  return Chooser(system, property, plot).choose();
}

} // namespace archec::replay
