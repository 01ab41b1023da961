#include "meaning/families.hpp"

#include "meaning/spelling.hpp"

#include "base/split_mix.hpp"
#include "eval/evaluator.hpp"
#include "monitor/quantities.hpp"

#include <bit>
#include <cmath>

namespace archec::meaning {
namespace {

using sys::Expr;
using sys::Op;
using Kind = sys::Observable::Kind;
using Ways = std::set<Atoms>;

/// The atoms that ask whether one part is in a state.
using StateTests = std::map<sys::StateId, Atoms>;

/// A machine is in one of a state's inner states, and in all of its regions.
Ways ways_inside(const sys::Machine& machine, sys::StateId id, const StateTests& tests) {
  const auto test = tests.find(id);
  const Atoms own = test != tests.end() ? test->second : 0;
  const std::vector<sys::StateId>& children = machine.states[id].children;
  const bool has_states = !children.empty() && machine.states[children[0]].kind == sys::State::Kind::State;
  Ways ways = has_states ? Ways() : Ways{own};
  for (const sys::StateId child : children) {
    const Ways before = has_states ? Ways{own} : std::exchange(ways, {});
    for (const Atoms inner : ways_inside(machine, child, tests))
      for (const Atoms outer : before) ways.insert(outer | inner);
  }
  return ways;
}

/// Whether it is a field or a variable, or a fixed piece of one.
bool is_place(const sys::System& model, const Expr& expr) {
  if (expr.op == Op::Member) return is_place(model, expr.operands[0]);
  if (expr.op == Op::Element) return expr.operands[1].op == Op::Constant && is_place(model, expr.operands[0]);
  if (expr.op != Op::Observed) return false;
  const Kind kind = model.observables[sys::ObservableId(expr.index)].kind;
  return kind == Kind::Variable || (kind >= Kind::Field && kind <= Kind::Previous);
}

/// False if it reads anything but places that hold one number.
template <class Expression>
bool add_places(const sys::System& model, Expression& expr, std::vector<Expression*>& places) {
  if (is_place(model, expr)) return model.types[places.emplace_back(&expr)->type].is_scalar();
  return expr.op != Op::Observed && expr.op != Op::Captured &&
         std::ranges::all_of(expr.operands, [&](Expression& operand) { return add_places(model, operand, places); });
}

/// Whether it only compares a whole number with constants, so that the values around those stand for all.
bool is_simple(const sys::System& model, const Expr& expr) {
  if (is_range_test(expr)) return is_simple(model, expr.operands[0]) && is_simple(model, expr.operands[1]);
  const std::optional<monitor::Comparison> test = monitor::Comparison::in(expr);
  const Expr& tested = test ? *test->number : expr;
  return is_place(model, tested) && model.types[tested.type].kind != sys::Type::Kind::Real &&
         (!test || test->limit.kind() == Value::Kind::Integer);
}

void add_constants(const Expr& expr, std::vector<Value>& constants) {
  if (expr.value.kind() == Value::Kind::Integer || expr.value.is_real()) constants.push_back(expr.value);
  for (const Expr& operand : expr.operands) add_constants(operand, constants);
}

std::vector<Value> values_to_try(const sys::Type& type, std::span<const Value> constants) {
  if (type.kind == sys::Type::Kind::Bool) return {Value::boolean(false), Value::boolean(true)};
  const bool is_real = type.kind == sys::Type::Kind::Real;
  const Range limits = limits_of(type.bits > 0 ? type : sys::Type{.bits = 64, .is_signed = true});
  std::vector<Value> values{limits.low, limits.high};
  eval::RunError ignored{};
  for (const Value& constant : constants) {
    const double real = constant.as_real();
    const Value whole = constant.is_real() ? Value::integer(std::llround(std::clamp(real, -1e18, 1e18))) : constant;
    for (const int side : {-1, 0, 1}) {
      const Value near = is_real ? Value::real(real + side * std::max(std::abs(real), 1.0) * 1e-6)
                                 : eval::apply(Op::Add, whole, Value::integer(side), ignored);
      if (limits.contains(near) && std::ranges::count(values, near) == 0) values.push_back(near);
    }
  }
  return values;
}

/// Evaluates conditions with values put in their places.
class Trial {
public:
  Trial(const sys::System& model, std::span<const Atom> atoms, Atoms members) : evaluator_(model) {
    std::vector<Value> constants{Value::integer(0)};
    std::vector<Expr*> uses;
    for (std::size_t atom = 0; atom < atoms.size(); ++atom) {
      if ((members & only(atom)) == 0) continue;
      Expr& test = tests_[only(atom)] = atoms[atom].expr;
      add_constants(test, constants);
      add_places(model, test, uses);
    }
    for (Expr* use : uses) {
      const auto known = std::ranges::find_if(places_, [&](const Place& place) { return same(*place.uses[0], *use); });
      if (known != places_.end())
        known->uses.push_back(use);
      else
        places_.push_back({{use}, values_to_try(model.types[use->type], constants)});
    }
  }

  /// With one place, each of its values; with more, values drawn at random.
  Ways ways() {
    constexpr std::size_t draws = 1000;
    constexpr std::size_t most_work = 1'000'000;
    SplitMix random(0);
    Ways found;
    for (std::size_t i = 0; i < (places_.size() == 1 ? places_[0].values.size() : draws) && work_ < most_work; ++i) {
      for (const Place& place : places_)
        for (const Value value = place.values[places_.size() == 1 ? i : random() % place.values.size()];
             Expr * use : place.uses)
          *use = {.type = use->type, .value = value};
      found.insert(holding());
    }
    return found;
  }

private:
  struct Place {
    std::vector<Expr*> uses;
    std::vector<Value> values;
  };

  Atoms holding() {
    Atoms atoms = 0;
    for (const auto& [atom, test] : tests_) {
      if (evaluator_.evaluate(test).is_true()) atoms |= atom;
      work_ += evaluator_.steps();
    }
    return atoms;
  }

  eval::Evaluator evaluator_;
  std::map<Atoms, Expr> tests_;
  std::vector<Place> places_;
  std::size_t work_ = 0;
};

class Sorter {
public:
  Sorter(const sys::System& model, std::span<const Atom> atoms) : model_(model), atoms_(atoms) {
    for (std::size_t atom = 0; atom < atoms.size(); ++atom) sort(atom);
    for (const auto& [part, tests] : machines_) add_machine(model.component_of(part).machine, tests);
    for (const Atoms members : sharing_) add_values(members);
  }

  std::vector<Family> take() { return std::move(families_); }

private:
  void sort(std::size_t number) {
    const Atom& atom = atoms_[number];
    if (atom.is_event()) return add_free(only(number), false);
    if (atom.expr.op == Op::Observed)
      if (const sys::Observable& what = model_.observables[sys::ObservableId(atom.expr.index)];
          what.kind == Kind::InState) {
        machines_[what.part][what.state] = only(number);
        return;
      }
    std::vector<const Expr*> places;
    if (!add_places(model_, atom.expr, places)) return add_free(only(number), true);
    Atoms members = only(number);
    for (const Expr* place : places)
      for (const auto& [known, reader] : readers_)
        if (same(*known, *place)) members |= reader;
    for (const Expr* place : places) readers_.emplace_back(place, only(number));
    join(members);
    if (is_simple(model_, atom.expr)) simple_ |= only(number);
  }

  void join(Atoms members) {
    for (const Atoms others : sharing_)
      if ((others & members) != 0) members |= others;
    std::erase_if(sharing_, [&](Atoms others) { return (others & members) != 0; });
    sharing_.push_back(members);
  }

  void add_free(Atoms members, bool is_assumed) {
    for (std::size_t atom = 0; atom < atoms_.size(); ++atom)
      if ((members & only(atom)) != 0) families_.push_back({only(atom), {0, only(atom)}, true, is_assumed});
  }

  void add_machine(const sys::Machine& machine, const StateTests& tests) {
    Atoms members = 0;
    for (const auto& [state, atom] : tests) members |= atom;
    const Ways ways = ways_inside(machine, sys::Machine::root, tests);
    families_.push_back({members, {ways.begin(), ways.end()}});
  }

  void add_values(Atoms members) {
    const bool is_complete = (members & ~simple_) == 0;
    if (!is_complete && std::has_single_bit(members)) return add_free(members, false);
    const Ways ways = Trial(model_, atoms_, members).ways();
    Atoms turned = 0;
    for (const Atoms way : ways) turned |= way ^ *ways.begin();
    // A condition that none of the values turned more likely needs other values than it is constant.
    if (!is_complete && turned != members) return add_free(members, true);
    families_.push_back({members, {ways.begin(), ways.end()}, is_complete});
  }

  const sys::System& model_;
  std::span<const Atom> atoms_;
  std::map<sys::PartId, StateTests> machines_;
  std::vector<std::pair<const Expr*, Atoms>> readers_;
  std::vector<Atoms> sharing_;
  Atoms simple_ = 0;
  std::vector<Family> families_;
};

} // namespace

std::vector<Family> families_of(const sys::System& model, std::span<const Atom> atoms) {
  return Sorter(model, atoms).take();
}

} // namespace archec::meaning
