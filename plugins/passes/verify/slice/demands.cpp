#include "slice/demands.hpp"

#include "program/scalars.hpp"
#include "slice/magnitudes.hpp"
#include "system/operands.hpp"

namespace archec::verify {
namespace {

using sys::Op;
using Kind = sys::Observable::Kind;

Node first_of(const prog::Types& types, const Passing& passing, sys::MessageId message, sys::FieldId field) {
  return passing.fields + static_cast<Node>(offset_of(types, types.of(message), field.index()));
}

class Reader {
public:
  Reader(const Flows& flows, Demands& demands)
      : flows_(flows), stage_(flows.stage()), types_(stage_.program.types), demands_(demands) {}

  void read(const sys::Expr& expr) {
    if (const auto selection = selection_in(types_, expr)) return add(*selection, std::nullopt);
    if (is_comparison(expr.op))
      if (const auto test = Test::in(expr, is_fixed(expr.operands[0]), is_fixed(expr.operands[1]));
          test && test->first.constant.kind() < Value::Kind::Text && add_test(expr.operands[test->second], test->first))
        return;
    for (const sys::Expr& operand : expr.operands) read(operand);
  }

private:
  /// False if `tested` is more than one number or its magnitude.
  bool add_test(const sys::Expr& tested, const Test& test) {
    // Up to 2^53 an integer compares the same as a real, and a test compares as the formula does.
    const sys::Expr& number = as_written(tested);
    if (number.op == Op::Abs) {
      // The lowest of 64 bits has no magnitude, which is a run-time error.
      const sys::Type& type = types_[number.operands[0].type];
      const auto tests = type.kind == sys::Type::Kind::Real || (type.kind == sys::Type::Kind::Integer && type.bits < 53)
                             ? tests_inside_abs(test)
                             : std::nullopt;
      return tests && std::ranges::all_of(*tests, [&](const Test& each) { return add_test(number.operands[0], each); });
    }
    const auto selection = selection_in(types_, number);
    if (!selection || selection->count != 1) return false;
    add(*selection, test);
    return true;
  }

  void add(const Selection& selection, const std::optional<Test>& test) {
    const sys::Observable& what = stage_.system.observables[selection.observable];
    if (what.kind == Kind::InState) {
      if (const auto activity = stage_.activity(what.part, what.state)) demands_.add(activity->first);
    } else if (what.kind == Kind::Variable) {
      add_scalars(stage_.part(what.part).variables[what.variable.index()], selection, test);
    } else if (what.message) {
      for (const Passing& passing : passings_of(flows_, what)) add_message(what, passing, selection, test);
      add_turns(what);
    }
  }

  void add_message(const sys::Observable& what, const Passing& passing, const Selection& selection,
                   const std::optional<Test>& test) {
    demands_.add(passing.happens);
    if (!what.field) return;
    demands_.add_presence(flows_, passing, what.message, what.field);
    if (what.kind == Kind::Field || what.kind == Kind::Previous || what.kind == Kind::Raw)
      add_scalars(first_of(types_, passing, what.message, what.field), selection,
                  what.kind == Kind::Raw ? std::nullopt : test);
  }

  /// A step is observed once more for each time that the part has the message, at whichever port.
  void add_turns(const sys::Observable& what) {
    for (const engine::Crossing& crossing : stage_.image.crossings)
      if (crossing.message == what.message && crossing.at.part == what.part && crossing.at.sending)
        demands_.add(flows_.before_faults(crossing).happens);
  }

  void add_scalars(Node first, const Selection& selection, const std::optional<Test>& test) {
    for (std::size_t i = 0; i < selection.count; ++i) {
      const auto node = static_cast<Node>(first + selection.first + i);
      test ? demands_.add(node, *test) : demands_.add(node);
    }
  }

  const Flows& flows_;
  const Stage& stage_;
  const prog::Types& types_;
  Demands& demands_;
};

} // namespace

void Demands::add_every_step(const Flows& flows) {
  const Stage& stage = flows.stage();
  for (MoveId id = 0; id < stage.start; ++id) add(flows.move(id));
  for (const engine::Crossing& crossing : stage.image.crossings)
    if (!crossing.at.sending) add(flows.after_faults(crossing).happens);
}

void Demands::add_states_of(const Stage& stage, sys::PartId id) {
  const engine::Part& part = stage.part(id);
  for (std::size_t i = 0; i < part.unit->variables.size(); ++i)
    if (part.unit->variables[i].role == prog::Variable::Role::State) add(part.variables[i]);
}

void Demands::add_reader(const Flows& flows, const sys::Expr& expr) { Reader(flows, *this).read(expr); }

void Demands::add_reader(const Flows& flows, const sys::Formula& formula) {
  add_reader(flows, formula.expr);
  for (const sys::Formula& operand : formula.operands) add_reader(flows, operand);
}

void Demands::add_presence(const Flows& flows, const Passing& passing, sys::MessageId message, sys::FieldId id) {
  const prog::Types& types = flows.stage().program.types;
  const auto add_ends = [&](sys::FieldId of, std::span<const Range> raw_values) {
    const wire::Signal& signal = flows.stage().system.messages[message].fields[of].signals[0];
    for (const Range& raw : raw_values)
      for (const Value& end : {raw.low, raw.high})
        for (const Op op : {Op::Less, Op::Greater})
          add(first_of(types, passing, message, of), {op, to_value(signal, end)});
  };
  const sys::Field& field = flows.stage().system.messages[message].fields[id];
  if (!field.invalid.empty()) add_ends(id, field.invalid);
  if (!field.when) return;
  add_ends(field.when->selector, field.when->values);
  add_presence(flows, passing, message, field.when->selector);
}

std::vector<Passing> passings_of(const Flows& flows, const sys::Observable& observable) {
  std::vector<Passing> found;
  for (const engine::Crossing& crossing : flows.stage().image.crossings) {
    const bool sending = crossing.at.sending;
    if ((sending || crossing.inlet != none) &&
        hears(observable, sending ? Telling::Sends : Telling::Publishes, crossing))
      found.push_back(flows.before_faults(crossing));
    if ((!sending || crossing.publishes) &&
        hears(observable, sending ? Telling::Publishes : Telling::Receives, crossing))
      found.push_back(flows.after_faults(crossing));
  }
  return found;
}

std::optional<Selection> selection_in(const prog::Types& types, const sys::Expr& expr) {
  if (expr.op == Op::Observed) return Selection{sys::ObservableId(expr.index), 0, types.scalars_in(expr.type)};
  if (expr.op != Op::Member && (expr.op != Op::Element || expr.operands[1].op != Op::Constant)) return std::nullopt;
  const sys::TypeId whole = expr.operands[0].type;
  const std::size_t position = expr.op == Op::Member ? expr.index : expr.operands[1].value.as_bits();
  std::optional<Selection> selection = selection_in(types, expr.operands[0]);
  if (!selection || position >= types.pieces_in(whole)) return std::nullopt;
  selection->first += offset_of(types, whole, position);
  selection->count = types.scalars_in(expr.type);
  return selection;
}

} // namespace archec::verify
