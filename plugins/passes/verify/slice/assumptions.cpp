#include "slice/assumptions.hpp"

#include "monitor/moment.hpp"
#include "system/logic.hpp"
#include "wire/field.hpp"

namespace archec::verify {
namespace {

using monitor::Truth;
using Kind = sys::Observable::Kind;

Truth truth_of(const sys::Formula& formula, eval::Evaluator& evaluator) {
  const auto operand = [&](std::size_t i) { return truth_of(formula.operands[i], evaluator); };
  switch (formula.kind) {
  case sys::Formula::Kind::Atom: return monitor::truth_of(evaluator.evaluate(formula.expr));
  case sys::Formula::Kind::Not: return !operand(0);
  case sys::Formula::Kind::And: return std::min(operand(0), operand(1));
  case sys::Formula::Kind::Or: return std::max(operand(0), operand(1));
  case sys::Formula::Kind::Implies: return std::max(!operand(0), operand(1));
  default: return Truth::Unknown;
  }
}

/// The lowering of an input has already kept it to the others.
bool is_beyond_ranges(const sys::Component& component, const sys::Check& check) {
  const auto is_it = [&](const sys::Clause& clause) {
    return clause.text == check.title &&
           std::ranges::any_of(clause.terms, [](const auto& term) { return !term.comparison; });
  };
  return check.kind == sys::Check::Kind::Assumption && std::ranges::any_of(component.contract, is_it);
}

} // namespace

void Assumption::demand(const Flows& flows, Demands& demands) const {
  demands.add_reader(flows, *property->trigger);
  demands.add_reader(flows, property->claim);
}

std::vector<Assumption> assumptions_of(const Stage& stage) {
  std::vector<Assumption> found;
  for (const engine::Crossing& crossing : stage.image.crossings) {
    const auto input = std::ranges::find_if(stage.moves, [&](const Move& move) {
      return move.kind == Move::Kind::Input && stage.environment.inputs[move.index].at == crossing.at &&
             stage.environment.inputs[move.index].message == crossing.message;
    });
    if (input == stage.moves.end()) continue;
    const auto is_heard = [&](sys::ObservableId id) {
      return hears(stage.system.observables[id], Telling::Receives, crossing);
    };
    for (const sys::Check& check : stage.system.checks) {
      if (!is_beyond_ranges(stage.system.component_of(crossing.at.part), check)) continue;
      for (const sys::Property& property : check.properties)
        if (std::vector<sys::ObservableId> reads = observables_of(property);
            property.trigger && is_timeless(property) && std::ranges::any_of(reads, is_heard))
          found.push_back({static_cast<MoveId>(input - stage.moves.begin()), &crossing, &property, std::move(reads)});
    }
  }
  return found;
}

bool binds_environment(const Stage& stage, const sys::Check& check) {
  const auto is_at_open_port = [&](sys::ObservableId id) {
    const sys::Observable& what = stage.system.observables[id];
    return what.kind != Kind::Sent &&
           std::ranges::count(stage.environment.open_ports, prog::Gate{what.part, what.port}) > 0;
  };
  return check.kind == sys::Check::Kind::Assumption &&
         std::ranges::any_of(check.properties, [&](const sys::Property& property) {
           bool found = false;
           for_each_observable(property.claim, [&](sys::ObservableId id) { found = found || is_at_open_port(id); });
           return found;
         });
}

Doorkeeper::Doorkeeper(const Stage& stage, std::span<const Assumption> assumptions)
    : system_(stage.system), assumptions_(assumptions), observed_(system_.observables.size()),
      evaluator_(system_, observed_) {
  readers_.reserve(assumptions.size());
  for (const Assumption& each : assumptions)
    readers_.emplace_back(stage.image, stage.program.types.of(each.crossing->message));
}

/// Whatever an assumption reads beside this message is unknown here, and so keeps nothing out.
bool Doorkeeper::admits(const engine::Crossing& crossing, const Word* fields) {
  for (std::size_t i = 0; i < assumptions_.size(); ++i) {
    const Assumption& assumption = assumptions_[i];
    if (assumption.crossing != &crossing) continue;
    const sys::Message& message = system_.messages[crossing.message];
    const std::span<const Value> values = readers_[i].read(fields).as_list();
    for (const sys::ObservableId id : assumption.reads) {
      const sys::Observable& what = system_.observables[id];
      const sys::Field* field = what.field && what.message == crossing.message ? &message.fields[what.field] : nullptr;
      const bool is_here =
          hears(what, Telling::Receives, crossing) && (field == nullptr || wire::is_on_page(message, *field, values));
      Value& value = observed_[id.index()] = what.is_event() ? Value::boolean(is_here) : Value();
      if (is_here && what.kind == Kind::Field && field != nullptr &&
          (field->invalid.empty() || !wire::is_invalid(*field, wire::raw_of(*field, values[what.field.index()]))))
        value = values[what.field.index()];
    }
    const sys::Property& property = *assumption.property;
    if (truth_of(*property.trigger, evaluator_) == Truth::True && truth_of(property.claim, evaluator_) == Truth::False)
      return false;
  }
  return true;
}

} // namespace archec::verify
